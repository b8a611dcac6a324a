from argparse import ArgumentParser
from collections.abc import Set
from pathlib import Path
from typing import Any

from django.db import connection
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from konchinka_site.backups import copies, writing
from konchinka_site.management.base import OperatorCommand, both_languages, require_data
from scoring.common.problems import Problem


class Command(OperatorCommand):
    help = both_languages(_("Write every club to one file. It is safe to run while serving."))

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path)

    def run(self, *, file: Path, **options: Any) -> None:
        require_data()
        if file.resolve() == Path(connection.settings_dict["NAME"]).resolve():
            raise Problem("bad_file", _("That file is the database itself. Choose another name."))
        with writing.verified(file.parent) as (part, clubs):
            self.spare(file, clubs.keys())
            part.replace(file)
        self.say(_("Backup written"), file)

    def spare(self, file: Path, clubs: Set[str]) -> None:
        """An earlier backup of that name may be the last that holds some club."""
        earlier = copies.clubs_of(file) if file.is_file() else {}
        if not (lost := [str(earlier[each]) for each in earlier.keys() - clubs]):
            return
        if not clubs:
            detail = _("There are no clubs here, and that file has some: {}. It is left as it is.")
            raise Problem("nothing_to_save", format_lazy(detail, ", ".join(lost)))
        kept = file.replace(file.with_name(f"{timezone.now():{copies.STAMP}}-{file.name}"))
        self.say(_("The earlier file has clubs that are not here, and is kept"), kept)
