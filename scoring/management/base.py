from argparse import ArgumentParser
from collections.abc import Callable

from django.conf import settings
from django.core.management import BaseCommand
from django.utils import translation


def both_languages(sentence: Callable[[], str]) -> str:
    """A terminal does not say which language its reader knows."""
    return " / ".join(translation.override(code)(sentence)() for code, _ in settings.LANGUAGES)


class OperatorCommand(BaseCommand):
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        # Listed for --help. The `konchinka` command itself takes the value.
        parser.add_argument("--data-dir", help="Default: KONCHINKA_DATA_DIR, then the user's own.")

    def say(self, label: Callable[[], str], value: object) -> None:
        self.stdout.write(f"{both_languages(label)}: {value}")
