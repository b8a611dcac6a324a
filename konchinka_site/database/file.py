"""The embedded database as a file: whether it is there and sound, and setting it aside."""

import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.db import OperationalError, connections
from django.utils import timezone

Identity = tuple[int, int] | None
DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}


@dataclass
class State:
    must_exist: bool = False
    """Once it is being served, an empty one is not made in place of one that has gone."""
    damaged: Identity = None
    was_full: bool = False


state = State()


class Lost(OperationalError):
    pass


def path() -> Path | None:
    """None, on PostgreSQL."""
    is_ours = connections["default"].vendor == "sqlite"
    return Path(settings.DATABASES["default"]["NAME"]) if is_ours else None


def identity(file: Path) -> Identity:
    with suppress(OSError):
        return (found := file.stat()).st_dev, found.st_ino
    return None


def is_damaged(file: Path) -> bool:
    return bool(state.damaged) and state.damaged == identity(file)


def require_sound(file: Path) -> None:
    if is_damaged(file) or (state.must_exist and not file.exists()):
        raise Lost("the database file is missing or damaged")


def is_sound(file: Path) -> bool:
    """Reads every page, and remembers the answer. A file that is missing is left missing."""
    if not file.exists():
        return False
    try:
        with closing(sqlite3.connect(file, timeout=20)) as database:
            found = database.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF not in DAMAGE:
            raise OperationalError(error) from error
        found = None
    state.damaged = None if found == ("ok",) else identity(file)
    return not state.damaged


def set_aside(file: Path) -> Path | None:
    """Leaves an empty file in its place. Gives the folder that any remains were moved to."""
    connections["default"].close()
    remains = [each for end in ("", "-wal", "-shm") if (each := Path(f"{file}{end}")).exists()]
    folder = file.with_name(f"damaged-{timezone.now():%Y-%m-%d-%H%M%S}")
    for each in remains:
        folder.mkdir(exist_ok=True)
        each.rename(folder / each.name)
    file.touch(mode=0o600)
    state.damaged = None
    return folder if remains else None
