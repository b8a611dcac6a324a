from argparse import ArgumentParser
from typing import Any

from django.core.management import call_command
from django.utils.translation import gettext_lazy as _

from konchinka_site.management.base import OperatorCommand, both_languages
from scoring.clubs import founding


class Command(OperatorCommand):
    help = both_languages(
        _("Make a club and print its organiser's link, even where club creation is closed.")
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("name")
        parser.add_argument("--currency", default="RUB")

    def run(self, *, name: str, currency: str, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        call_command("links", str(founding.found(name, currency).pk), stdout=self.stdout)
