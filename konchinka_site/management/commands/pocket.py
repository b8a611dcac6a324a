from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext_lazy as _

from konchinka_site import pocket
from konchinka_site.management.base import OperatorCommand, both_languages


class Command(OperatorCommand):
    help = both_languages(_("Write the score sheet as a static site, which needs no server."))

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("folder", type=Path)

    def run(self, *, folder: Path, **options: Any) -> None:
        pocket.write(folder)
        self.say(_("Put this folder on any HTTPS host"), folder)
