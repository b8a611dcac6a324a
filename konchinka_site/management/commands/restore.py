from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.utils.translation import gettext_lazy as _

from konchinka_site.backups import restoring
from konchinka_site.management.base import OperatorCommand, both_languages


class Command(OperatorCommand):
    help = both_languages(
        _("Bring a backup back, on SQLite or PostgreSQL. Its links work as before.")
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--add",
            action="store_true",
            help=both_languages(_("Keep the other clubs that are here.")),
        )
        parser.add_argument(
            "--overwrite", action="store_true", help=both_languages(_("Delete what is in the way."))
        )

    def run(self, *, file: Path, add: bool, overwrite: bool, **options: Any) -> None:
        with restoring.opened(file):
            call_command("migrate", verbosity=0)
            count = restoring.copy_in(add, overwrite)
        self.say(_("Clubs restored"), count)
