from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.core.management.commands import migrate
from django.utils.translation import gettext_lazy as _

from konchinka_site.backups import folder, safeguards, tables
from konchinka_site.management.base import both_languages, in_one_line


class Command(migrate.Command):
    """Django's own, which first copies a database that it is about to change."""

    def handle(self, *args: Any, **options: Any) -> None:
        with ExitStack() as stack:
            with in_one_line():
                if settings.KEEPS_COPIES:
                    stack.enter_context(folder.lock("migrating"))
                if _changes_stored_data(options) and settings.KEEPS_COPIES:
                    self.report(stack.enter_context(safeguards.migrating()))
            super().handle(*args, **options)

    def report(self, copy: object) -> None:
        if copy:
            self.stdout.write(f"{both_languages(_('A copy of what was here'))}: {copy}")


def _changes_stored_data(options: dict[str, Any]) -> bool:
    applied = set(tables.applied_migrations())
    known = set(tables.known_migrations())
    if applied - known:
        detail = _("This data is from a newer release. Update Konchinka first.")
        raise CommandError(both_languages(detail))
    if options["plan"] or options["check_unapplied"] or not applied:
        return False
    return applied != known or bool(options["migration_name"])
