from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from konchinka_site.backups import restoring
from konchinka_site.database import file as database
from konchinka_site.management.base import OperatorCommand, both_languages


class Command(OperatorCommand):
    help = both_languages(_("Bring a backup back, on SQLite or PostgreSQL."))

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
        done = restoring.restore(file, add=add, overwrite=overwrite)
        for label, value in (
            (_("The damaged database is set aside in"), done.damaged_database),
            (_("Replaced or deleted"), ", ".join(done.replaced)),
            (_("A copy of what was here"), done.safety_copy),
            (_("Data folder"), database.path() and settings.DATA_DIR),
        ):
            if value:
                self.say(label, value)
        self.say(_("Clubs restored"), len(done.clubs))
        self.stdout.write(both_languages(restoring.LINKS_ARE_KEPT))
        for warning in done.warnings:
            self.say(_("Warning"), both_languages(warning))
