import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import connections
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from konchinka_site.backups import tables
from konchinka_site.management.base import both_languages


class Command(migrate.Command):
    """Django's own, which first copies an embedded database that it is about to change."""

    def handle(self, *args: Any, **options: Any) -> None:
        connection, applied = (
            connections[options["database"]],
            set(tables.applied(options["database"])),
        )
        if applied - tables.known():
            raise CommandError(
                both_languages(_("This data is from a newer release. Update Konchinka first."))
            )
        changes = applied != tables.known() or options["migration_name"]
        if applied and changes and connection.vendor == "sqlite":
            name = f"before-migration-{timezone.now():%Y-%m-%d-%H%M%S}.sqlite3"
            with closing(
                sqlite3.connect(Path(connection.settings_dict["NAME"]).with_name(name))
            ) as copy:
                connection.connection.backup(copy)
        super().handle(*args, **options)
