"""What is wrong with the disk or the database, in words that say what to do."""

import errno
import shutil
import sqlite3

from django.db import DatabaseError, InterfaceError, OperationalError
from django.utils.translation import gettext_lazy as _

from konchinka_site.database import file
from scoring.common.problems import Problem

LEAST_ROOM = 1024 * 1024
NO_ROOM = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
POSTGRES_DISK_FULL = "53100"


def disk_full() -> Problem:
    detail = _("The disk is full. Free some space on the computer that runs Konchinka.")
    return Problem("disk_full", detail, 503, headers={"Retry-After": "5"})


def data_lost() -> Problem:
    detail = _(
        "The database is missing or damaged. Restore a copy on the computer that runs Konchinka."
    )
    return Problem("data_lost", detail, 503, headers={"Retry-After": "5"})


def is_disk_full(error: BaseException) -> bool:
    """Where the cause was a quota, SQLite says only that a write failed."""
    cause = error.__cause__ or error
    codes = {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE}
    return (
        getattr(cause, "sqlite_errorcode", None) in codes
        or getattr(cause, "sqlstate", None) == POSTGRES_DISK_FULL
        or getattr(cause, "errno", None) in NO_ROOM
    )


def problem_for(error: BaseException) -> Problem | None:
    """None, if neither the disk nor the database is the cause."""
    if is_disk_full(error):
        if isinstance(error, DatabaseError) and file.path():
            file.state.was_full = True
        return disk_full()
    if isinstance(error, file.Lost):
        return data_lost()
    if file.means_damage(error.__cause__) and (path := file.path()):
        file.state.damaged = file.identity(path)  # writing on would only spread it
        return data_lost()
    if isinstance(error, OperationalError | InterfaceError):
        detail = _("The database is not answering. Try again in a moment.")
        return Problem("try_again", detail, 503, headers={"Retry-After": "1"})
    return None


def require_room() -> None:
    path = file.path()
    if file.state.was_full or (path and shutil.disk_usage(path.parent).free < LEAST_ROOM):
        raise disk_full()
