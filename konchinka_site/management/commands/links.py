from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from konchinka_site.management.base import OperatorCommand, both_languages, require_data
from scoring.common.names import name_key
from scoring.models import Key, Role


class Command(OperatorCommand):
    help = both_languages(_("Print each club's organiser link, for an organiser who has lost it."))

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "club",
            nargs="?",
            default="",
            help=both_languages(_("Part of a club's name, or its id.")),
        )
        parser.add_argument(
            "--url",
            default=settings.PUBLIC_URL or "http://localhost:8000",
            help=both_languages(_("The server's address.")),
        )

    def run(self, *, club: str, url: str, **options: Any) -> None:
        require_data()
        # Only what every release has, since this may be run before any migration.
        live = Key.objects.filter(role=Role.ORGANISER, revoked_at=None).select_related("club")
        live = live.only("secret", "club__name")
        newest = {key.club: key for key in live.order_by("created_at")}.values()
        keys = [key for key in newest if name_key(club) in name_key(f"{key.club} {key.club.pk}")]
        if not keys:
            raise CommandError(both_languages(_("No such club.")))
        for key in keys:
            # Quick games make clubs with no name, which only their players tell apart.
            players = ", ".join(key.club.players.values_list("name", flat=True)[:4])
            link = url.rstrip("/") + reverse("link", args=[key.secret])
            self.stdout.write(f"{key.club} ({players})\n  {link}")
