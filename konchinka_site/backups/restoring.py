"""A backup is first loaded, checked and migrated in a scratch database, and only then copied in."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from django.core.management import call_command
from django.db import connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import QuerySet
from django.db.utils import ConnectionHandler
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from konchinka_site.backups import copies, reading, tables
from konchinka_site.database import file
from scoring.common import versions
from scoring.common.locks import writing
from scoring.common.problems import Problem
from scoring.models import Club

SCRATCH = "scratch"


class Restored(NamedTuple):
    clubs: int
    replaced: list[str]
    safety_copy: Path | None
    damaged: Path | None


def restore(backup: Path, add: bool, overwrite: bool) -> Restored:
    """With `add`, the clubs that are not in the backup stay."""
    with _in_scratch(backup):
        path = file.path()
        damaged = file.set_aside(path) if path and not file.is_sound(path) else None
        call_command("migrate", verbosity=0)
        with writing():
            arriving = list(Club.objects.using(SCRATCH).values_list("pk", flat=True))
            in_the_way = Club.objects.filter(pk__in=arriving) if add else Club.objects.all()
            replaced = list(map(str, in_the_way.select_for_update()))
            if replaced and not overwrite:
                raise _not_empty(
                    Club.objects.filter(pk__in=arriving), Club.objects.exclude(pk__in=arriving)
                )
            safety_copy = copies.make("before-restore") if replaced else None
            _copy_in(in_the_way)
            versions.start_afresh(Club.objects.filter(pk__in=arriving))
    return Restored(len(arriving), replaced, safety_copy, damaged)


def _copy_in(in_the_way: QuerySet[Club]) -> None:
    for club in in_the_way:
        club.delete()
    for model in tables.models_after(sorted(tables.known())):
        tables.insert(model, "default", tables.columns(model), tables.rows(model, SCRATCH))


def _not_empty(same: QuerySet[Club], others: QuerySet[Club]) -> Problem:
    """Its advice never costs a club that is not in the file."""
    advice = []
    if same:
        sentence = _("Here already: {}. --add --overwrite puts the file's state in place of that.")
        advice.append(format_lazy(sentence, ", ".join(map(str, same[:10]))))
    if others:
        sentence = _("Not in the file: {}. --add keeps those, and --overwrite alone deletes them.")
        advice.append(format_lazy(sentence, ", ".join(map(str, others[:10]))))
    return Problem("not_empty", format_lazy(" ".join(["{}"] * len(advice)), *advice))


@contextmanager
def _in_scratch(path: Path) -> Iterator[None]:
    """While this lasts, the scratch database holds the backup in this release's shape."""
    with TemporaryDirectory() as folder:
        scratch = {"ENGINE": "django.db.backends.sqlite3", "NAME": Path(folder) / "scratch.sqlite3"}
        scratch["OPTIONS"] = {"init_command": "PRAGMA synchronous=OFF"}
        connections[SCRATCH] = ConnectionHandler({"default": {}, SCRATCH: scratch})[SCRATCH]
        try:
            _load(path)
            yield
        finally:
            connections[SCRATCH].close()
            del connections[SCRATCH]


def _load(path: Path) -> None:
    with reading.opened(path) as (migrations, found):
        _migrate(migrations)
        models = {model._meta.label_lower: model for model in tables.models_after(migrations)}
        with transaction.atomic(SCRATCH):
            for table, columns, rows in found:
                tables.insert(models[table], SCRATCH, columns, rows)
        _migrate(sorted(tables.known()))


def _migrate(targets: list[tables.Migration]) -> None:
    latest = dict(sorted(targets))
    MigrationExecutor(connections[SCRATCH]).migrate(list(latest.items()))
