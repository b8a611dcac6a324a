from argparse import ArgumentParser
from collections.abc import Set
from pathlib import Path
from typing import Any

from django.db import connection
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from konchinka_site.backups import folder, reading, writing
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
        if file.exists() and not file.is_file():
            raise Problem("bad_file", _("That is not an ordinary file. Choose another name."))
        with writing.verified(file.parent) as (written, clubs):
            if file.exists() and file.stat().st_size:
                self.spare(file, clubs.keys())
            written.replace(file)
        self.say(_("Backup written"), file)

    def spare(self, file: Path, clubs: Set[str]) -> None:
        """A file of that name goes only if it is known to hold no club that would then be lost."""
        try:
            earlier = reading.clubs_in(file)
        except (OSError, Problem):
            self.say(_("The earlier file cannot be read, and is kept"), _moved_aside(file))
            return
        lost = [str(earlier[club]) for club in earlier.keys() - clubs]
        if lost and not clubs:
            detail = _("There are no clubs here, and that file has some: {}. It is left as it is.")
            raise Problem("nothing_to_save", format_lazy(detail, ", ".join(lost)))
        if lost:
            label = _("The earlier file has clubs that are not here, and is kept")
            self.say(label, _moved_aside(file))


def _moved_aside(file: Path) -> Path:
    return file.rename(file.with_name(f"{timezone.now():{folder.STAMP}-%f}-{file.name}"))
