"""What `serve` finds wrong with its data folder, before it changes anything there."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from konchinka_site import data_folder
from konchinka_site.backups import folder, tables
from konchinka_site.database import file


def warning() -> StrOrPromise | None:
    path = file.path()
    if not path:
        return None
    was_there = path.exists()
    if was_there and path.stat().st_size and not file.is_sound(path):
        return _("The database is damaged. Nothing is recorded until a copy is restored.")
    if was_there and tables.applied_migrations():
        if data_folder.key_is_new:
            return _("The secret-key file was lost. Links still work, but must be opened again.")
    elif was_there or folder.listed():
        return _("The database was missing or empty, so this is a new one with no clubs.")
    return None
