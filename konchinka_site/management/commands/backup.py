import os
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.db import connection
from django.utils.translation import gettext_lazy as _

from konchinka_site.backups import tables, writing
from konchinka_site.management.base import OperatorCommand, both_languages
from scoring.common.problems import Problem


class Command(OperatorCommand):
    help = both_languages(_("Write every club to one file. It is safe to run while serving."))

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path)

    def run(self, *, file: Path, **options: Any) -> None:
        if not tables.applied("default"):
            raise Problem("no_data", _("There is no data here. Check --data-dir."))
        if file.resolve() == Path(connection.settings_dict["NAME"]).resolve():
            raise Problem("bad_file", _("That file is the database itself. Choose another name."))
        # An earlier backup of that name is replaced only by a whole one.
        with TemporaryDirectory(dir=file.parent) as folder:
            part = Path(folder) / file.name
            part.touch(mode=0o600)  # it holds every key
            with part.open("wb") as opened:
                writing.write(opened)
                opened.flush()
                os.fsync(opened.fileno())
            part.replace(file)
        self.say(_("Backup written"), file)
