"""A club is lost if a copy has it, the database has not, and nobody deleted it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from uuid import UUID

from django.db import Error

from konchinka_site.backups import folder
from konchinka_site.backups.folder import Copy, Reason
from scoring.models import Club


class Loss(NamedTuple):
    copy: Copy
    """The latest that has these clubs."""
    clubs: list[str]

    @property
    def names(self) -> list[str]:
        return [str(self.copy.clubs[club]) for club in self.clubs]


def found() -> list[Loss]:
    """The latest first. While the database cannot be read, every club is lost."""
    here: set[str] = set()
    with suppress(Error):
        here = clubs_here()
    return list(beside(here))


def clubs_here() -> set[str]:
    return {str(club) for club in Club.objects.values_list("pk", flat=True)}


def beside(here: Iterable[str]) -> Iterator[Loss]:
    """What is lost if the database has just these clubs."""
    accounted_for = set(here)
    latest = folder.latest_good()
    for copy in folder.listed():
        if copy == latest or copy.reason == Reason.LOSS:
            missing = [club for club in copy.clubs if club not in accounted_for]
            accounted_for.update(missing)
            if lost := [club for club in missing if not _deletion_marker(club).exists()]:
                yield Loss(copy, lost)


def note_deleted(club_id: UUID | str) -> None:
    marker = _deletion_marker(club_id)
    marker.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    marker.touch()


def note_restored(club_id: UUID) -> None:
    _deletion_marker(club_id).unlink(missing_ok=True)


def _deletion_marker(club_id: UUID | str) -> Path:
    return folder.path().with_name("deleted-clubs") / str(club_id)
