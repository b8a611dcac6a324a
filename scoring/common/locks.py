from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from threading import RLock
from uuid import UUID

from django.db import connection, transaction
from django.db.models import F

from scoring.common import problems
from scoring.models import Club

_turn = RLock()
_held: ContextVar[frozenset[UUID]] = ContextVar("held", default=frozenset())


@contextmanager
def writing() -> Iterator[None]:
    """A transaction. SQLite's waiting writers poll, and some starve, so ours queue beforehand.

    Every write begins here: one that took SQLite's lock first would deadlock with the queue.
    """
    with _turn if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield


@contextmanager
def locked(club: Club) -> Iterator[Club]:
    """A transaction in which nobody else writes to this club, and the club as it now stands.

    One deal can reach the ledger and other tables of a tournament. A single lock for all of
    them has no order to get wrong, and a full hall writes about once a second.
    """
    with writing():
        same = Club.objects.filter(pk=club.pk)
        if not same.update(pulse=F("pulse") + 1):  # the update is what locks the row
            raise problems.not_found()
        fresh = same.get()
        outer = _held.set(_held.get() | {fresh.pk})
        try:
            yield fresh
        finally:
            _held.reset(outer)


def require_lock(club_id: UUID) -> None:
    """For code that is right only inside `locked`. SQLite would hide a caller that forgot."""
    assert club_id in _held.get(), "the caller must hold the club's lock"


@contextmanager
def snapshot() -> Iterator[None]:
    """Reads that all see one moment.

    Not `atomic`, which takes SQLite's write lock, and on PostgreSQL sees others' commits.
    """
    if connection.in_atomic_block:
        yield
        return
    isolation = "" if connection.vendor == "sqlite" else "ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN {isolation}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
