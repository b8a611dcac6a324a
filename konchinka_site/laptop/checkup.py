"""What `serve` finds wrong with its data folder, before it changes anything there."""

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from konchinka_site import command
from konchinka_site.backups import copies, tables
from konchinka_site.database import file


def warnings() -> list[StrOrPromise]:
    if not (path := file.path()):
        return []
    found: list[StrOrPromise] = []
    is_there = path.exists()
    if is_there and path.stat().st_size and not file.is_sound(path):
        found.append(_("The database is damaged. Nothing is recorded until a copy is restored."))
    elif not (is_there and tables.applied("default")):
        if is_there or copies.listed():
            found.append(
                _("The database was missing or empty, so this is a new one with no clubs.")
            )
    elif command.made_a_key:
        return [_("The secret-key file was lost. Links still work, but must be opened again.")]
    if found and (copy := copies.latest_good()):
        sentence = _("The latest good copy can be restored on this computer's page: {}")
        found.append(format_lazy(sentence, copy.path))
    return found
