from typing import Any

from django.core.management import call_command
from django.utils.translation import gettext_lazy as _

from konchinka_site.management.base import OperatorCommand, both_languages, require_data
from konchinka_site.rebuilding import rebuild
from scoring.models import Club


class Command(OperatorCommand):
    help = both_languages(_("Work out all totals, balances, standings and ratings again."))

    def run(self, **options: Any) -> None:
        require_data()
        call_command("migrate", verbosity=0)
        mended = 0
        for club in Club.objects.order_by("created_at"):
            for name, count in rebuild(club):
                self.stdout.write(f"{club} · {both_languages(name)}: {count}")
                mended += count
        self.say(_("Differences found and put right"), mended)
