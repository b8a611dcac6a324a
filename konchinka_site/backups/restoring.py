"""A backup is first loaded, checked and migrated in a scratch database, and only then copied in."""

import gzip
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.exceptions import ValidationError
from django.db import DatabaseError, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.utils import ConnectionHandler
from django.utils.translation import gettext_lazy as _

from konchinka_site.backups import tables
from scoring.common import versions
from scoring.common.locks import writing
from scoring.common.problems import Problem
from scoring.models import Club

SCRATCH = "scratch"
LONGEST_LINE = 16 * 1024 * 1024
DAMAGE = (
    gzip.BadGzipFile,
    EOFError,
    zlib.error,
    ValueError,
    LookupError,
    TypeError,
    ValidationError,
    DatabaseError,
    RecursionError,
)


@contextmanager
def opened(path: Path) -> Iterator[None]:
    """While this lasts, the scratch database holds the backup in this release's shape."""
    with TemporaryDirectory() as folder:
        scratch = {"ENGINE": "django.db.backends.sqlite3", "NAME": Path(folder) / "scratch.sqlite3"}
        connections[SCRATCH] = ConnectionHandler({"default": {}, SCRATCH: scratch})[SCRATCH]
        try:
            try:
                _load(path)
            except DAMAGE as error:
                detail = _("This file is cut off, damaged, or not a Konchinka backup.")
                raise Problem("bad_backup", detail) from error
            _migrate(sorted(tables.known()))
            yield
        finally:
            connections[SCRATCH].close()
            del connections[SCRATCH]


@writing()
def copy_in(add: bool, overwrite: bool) -> int:
    """Gives the number of clubs restored. With `add`, the clubs that are not in the backup stay."""
    arriving = list(Club.objects.using(SCRATCH).values_list("pk", flat=True))
    in_the_way = Club.objects.filter(pk__in=arriving) if add else Club.objects.all()
    if in_the_way.exists() and not overwrite:
        detail = _("There are clubs here already. --overwrite replaces them, and --add keeps them.")
        raise Problem(
            "not_empty", _("That club is here already. --overwrite replaces it.") if add else detail
        )
    for club in in_the_way:
        club.delete()
    for model in tables.models_after(sorted(tables.known())):
        tables.insert(model, "default", tables.columns(model), tables.rows(model, SCRATCH))
    versions.start_afresh(Club.objects.filter(pk__in=arriving))
    return len(arriving)


def _load(path: Path) -> None:
    with gzip.open(path, "rt", encoding="utf-8-sig") as text:
        lines = map(json.loads, iter(lambda: text.readline(LONGEST_LINE), ""))
        migrations = _migrations_in(next(lines, {}))
        _migrate(migrations)
        models = {model._meta.label_lower: model for model in tables.models_after(migrations)}
        with transaction.atomic(SCRATCH):
            heading: dict[str, Any] = {}
            for is_rows, group in groupby(lines, lambda line: isinstance(line, list)):
                if is_rows:
                    tables.insert(models[heading["table"]], SCRATCH, heading["columns"], group)
                else:
                    *_empty_tables, heading = group
        loaded = sum(model._default_manager.using(SCRATCH).count() for model in models.values())
        if heading["rows"] != loaded:
            raise ValueError("rows are missing")


def _migrations_in(heading: dict[str, Any]) -> list[tables.Migration]:
    is_ours = heading["konchinka"] <= tables.FORMAT
    migrations = [(app, name) for app, name in heading["migrations"]] if is_ours else []
    if not is_ours or not tables.known().issuperset(migrations):
        detail = _("This backup is from a newer release. Update Konchinka first.")
        raise Problem("newer_backup", detail)
    return migrations


def _migrate(targets: list[tables.Migration]) -> None:
    latest = dict(sorted(targets))
    MigrationExecutor(connections[SCRATCH]).migrate(list(latest.items()))
