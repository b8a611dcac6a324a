import sqlite3
from contextlib import closing, nullcontext
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import connections
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from filelock import FileLock

from konchinka_site.backups import tables
from konchinka_site.database import file
from konchinka_site.management.base import both_languages


class Command(migrate.Command):
    """Django's own, which first copies an embedded database that it is about to change."""

    def handle(self, *args: Any, **options: Any) -> None:
        path = file.path()
        is_shared = path and not connections["default"].is_in_memory_db()  # type: ignore[attr-defined]
        with FileLock(f"{path}.migrating") if is_shared else nullcontext():
            self.copy_first(path, bool(options["migration_name"]))
            super().handle(*args, **options)

    def copy_first(self, path: Path | None, has_target: bool) -> None:
        applied = set(tables.applied("default"))
        if applied - tables.known():
            raise CommandError(
                both_languages(_("This data is from a newer release. Update Konchinka first."))
            )
        if path and applied and (applied != tables.known() or has_target):
            name = f"before-migration-{timezone.now():%Y-%m-%d-%H%M%S}.sqlite3"
            with closing(sqlite3.connect(path.with_name(name))) as copy:
                connections["default"].connection.backup(copy)
