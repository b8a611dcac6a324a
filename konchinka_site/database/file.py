"""The embedded database as a file: whether it is there and sound, and setting it aside."""

import gc
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import get_ident
from time import monotonic, sleep
from weakref import WeakSet

from django.conf import settings
from django.db import OperationalError, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from scoring.common.problems import Problem

Identity = tuple[int, int] | None
DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}
RELEASE_SECONDS = 10


@dataclass
class State:
    must_exist: bool = False
    """Once it is being served, an empty one is not made in place of one that has gone."""
    damaged: Identity = None
    was_full: bool = False
    restoring_thread: int | None = None
    holders: WeakSet[BaseDatabaseWrapper] = field(default_factory=WeakSet)
    """Every thread's connection."""


state = State()


class Lost(OperationalError):
    pass


def path() -> Path | None:
    """None, on PostgreSQL."""
    is_ours = connections["default"].vendor == "sqlite"
    return Path(settings.DATABASES["default"]["NAME"]) if is_ours else None


def identity(file: Path) -> Identity:
    with suppress(OSError):
        found = file.stat()
        return found.st_dev, found.st_ino
    return None


def means_damage(error: BaseException | None) -> bool:
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return primary_code in DAMAGE


def is_damaged(file: Path) -> bool:
    return bool(state.damaged) and state.damaged == identity(file)


def require_sound(file: Path) -> None:
    is_being_restored = state.restoring_thread not in {None, get_ident()}
    if is_being_restored or is_damaged(file) or (state.must_exist and not file.exists()):
        raise Lost("the database file is missing or damaged")


def is_sound(file: Path) -> bool:
    """Reads every page, and remembers the answer. A file that is missing is left missing."""
    if not file.exists():
        return False
    try:
        with closing(sqlite3.connect(file, timeout=20)) as database:
            found = database.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        if not means_damage(error):
            raise OperationalError(error) from error
        found = None
    state.damaged = None if found == ("ok",) else identity(file)
    return not state.damaged


def let_go() -> None:
    """Of a damaged file, in every thread: Windows cannot move a file that anyone has open.

    To close another thread's connection could crash that thread in the middle of a query. So
    each is only forgotten, and closes when its last query ends. One that is in a transaction is
    closed by its own thread, as the request ends.
    """
    for holder in list(state.holders):
        if not holder.in_atomic_block:
            holder.connection = None
    gc.unfreeze()  # or one that was opened before the server froze its objects would stay
    gc.collect()  # a connection refers to itself, through its cache of statements


@contextmanager
def replaced_if_lost() -> Iterator[Path | None]:
    """Gives the folder that any remains were moved to.

    To other threads it stays lost until the block has filled it: empty, it would refuse every link.
    """
    file = path()
    if not file or is_sound(file):
        yield None
        return
    state.restoring_thread = get_ident()
    try:
        yield _set_aside(file)
    finally:
        state.restoring_thread = None


def _set_aside(file: Path) -> Path | None:
    """Leaves an empty file in its place."""
    connections["default"].close()
    folder = file.with_name(f"damaged-{timezone.now():%Y-%m-%d-%H%M%S}")
    for ending in "", "-wal", "-shm":
        part = Path(f"{file}{ending}")
        if part.exists():
            _move_when_free(part, folder)
    file.touch(mode=0o600)
    state.damaged = None
    return folder if folder.exists() else None


def _move_when_free(file: Path, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    deadline = monotonic() + RELEASE_SECONDS
    while monotonic() < deadline:
        with suppress(PermissionError):
            file.rename(folder / file.name)
            return
        let_go()
        sleep(0.2)
    with suppress(OSError):
        folder.rmdir()
    detail = _("Another program has the database open. Close it, or Konchinka, and try again.")
    raise Problem("database_in_use", detail, 409)
