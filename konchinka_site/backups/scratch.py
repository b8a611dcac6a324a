"""A backup is loaded, checked and migrated in a database of its own, before anything changes.

Django documents neither a connection made at run time nor its migration executor and recorder. Its
version is pinned, and every restore tests them.
"""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.utils import ConnectionHandler

from konchinka_site.backups import folder, reading, tables, workspace

DATABASE = "scratch"


@contextmanager
def holding(backup: Path) -> Iterator[None]:
    """While this lasts, the scratch database has the backup in this release's tables."""
    with workspace.inside(folder.created().parent) as temporary:
        own_copy = temporary / "backup"  # it may be a pipe, which has no size
        with backup.open("rb") as source, own_copy.open("wb") as target:
            shutil.copyfileobj(source, target)
        options = {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": temporary / "scratch.sqlite3",
            "OPTIONS": {"init_command": "PRAGMA synchronous=OFF"},
        }
        connections[DATABASE] = ConnectionHandler({"default": {}, DATABASE: options})[DATABASE]
        try:
            _load(own_copy)
            yield
        finally:
            connections[DATABASE].close()
            del connections[DATABASE]


def _load(path: Path) -> None:
    with reading.contents(path) as backup:
        models = tables.models_after(backup.migrations)
        _create_tables(models, backup.migrations)
        by_name = {model._meta.label_lower: model for model in models}
        with transaction.atomic(DATABASE):
            for table, rows in backup.tables:
                tables.insert(by_name[table.name], DATABASE, names=table.columns, values=rows)
        if set(backup.migrations) != set(tables.known_migrations()):
            executor = MigrationExecutor(connections[DATABASE])
            executor.migrate(executor.loader.graph.leaf_nodes())


def _create_tables(models: list[tables.Model], migrations: list[tables.Migration]) -> None:
    """As those migrations left them. To run the migrations would take seconds longer."""
    with connections[DATABASE].schema_editor() as editor:
        for model in models:
            editor.create_model(model)
    recorder = MigrationRecorder(connections[DATABASE])
    for app, name in migrations:
        recorder.record_applied(app, name)
