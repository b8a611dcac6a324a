from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from konchinka_site.backups import tables
from konchinka_site.database import faults, file
from scoring.common.problems import Problem


def both_languages(sentence: StrOrPromise) -> str:
    """A terminal does not say which language its reader knows."""
    worded = []
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            worded.append(str(sentence))
    return " / ".join(dict.fromkeys(worded))


class OperatorCommand(BaseCommand):
    requires_system_checks = []
    run: Callable[..., None]

    def add_arguments(self, parser: ArgumentParser) -> None:
        # Listed for --help. The `konchinka` command itself takes the value.
        parser.add_argument(
            "--data-dir",
            help=both_languages(_("Default: KONCHINKA_DATA_DIR, then the user's own.")),
        )

    def handle(self, *args: Any, **options: Any) -> None:
        with in_one_line():
            self.run(**options)

    def say(self, label: StrOrPromise, value: object) -> None:
        self.stdout.write(f"{both_languages(label)}: {value}")
        self.stdout.flush()


@contextmanager
def in_one_line() -> Iterator[None]:
    """Whatever the operator can put right ends in one line, and not in a traceback."""
    try:
        yield
    except Problem as problem:
        raise CommandError(both_languages(problem.detail)) from problem
    except (DatabaseError, OSError) as error:
        raise CommandError(_line_for(error)) from error


def _line_for(error: Exception) -> str:
    problem = faults.problem_for(error)
    if problem and problem.code != "try_again":
        return both_languages(problem.detail)
    is_a_file = isinstance(error, OSError)
    line = _("Cannot use this file.") if is_a_file else _("Cannot open the database.")
    return f"{both_languages(line)} {error}".splitlines()[0]


def require_data() -> None:
    path = file.path()
    if (path and not path.exists()) or not tables.applied_migrations():
        raise Problem("no_data", _("There is no data here. Check --data-dir."))
