"""What is copied when a link is revoked, a club is deleted, or the database is migrated."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from konchinka_site.backups import copies, folder, links, losses, tables
from konchinka_site.backups.folder import Reason
from konchinka_site.database import faults
from scoring.clubs import founding, keys
from scoring.common.problems import Problem
from scoring.models import Club


def connect() -> None:
    keys.revoked.connect(_on_revoked)
    founding.deleting.connect(_on_deleting)


@contextmanager
def migrating() -> Iterator[Path | None]:
    """Gives the copy that it made first.

    A killed migration leaves its marker behind, which says where it started. If the database has
    moved on from there it is half migrated, and the copy to go back to is the one already made.
    """
    marker = folder.created().with_name("migration-started")
    applied = json.dumps(tables.applied_migrations())
    started_from = applied
    with suppress(FileNotFoundError):
        started_from = marker.read_text() or applied
    copy = None
    if started_from == applied:
        copy = copies.make(Reason.MIGRATION)
        marker.write_text(applied)
    yield copy
    marker.unlink()


def _on_revoked(club: Club, **arguments: object) -> None:
    def save_links() -> None:
        links.save(club)

    if settings.KEEPS_COPIES:
        transaction.on_commit(save_links, robust=True)  # a full disk must not keep a link alive


def _on_deleting(club: Club, **arguments: object) -> None:
    if not settings.KEEPS_COPIES:
        return
    try:
        if club.players.exists():
            copies.make_before_deleting(club.pk)
        links.save(club)  # an older copy of it may yet be restored
        losses.note_deleted(club.pk)
    except OSError as error:
        detail = _("The server could not save a copy first, so nothing has been deleted.")
        raise faults.problem_for(error) or Problem("try_again", detail, 503) from error
