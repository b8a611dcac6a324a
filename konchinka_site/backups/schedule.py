"""The thread that makes routine copies, in `serve` and in each worker."""

import logging
from threading import Event, Thread
from time import sleep, time

from django.conf import settings
from django.db import Error, close_old_connections

from konchinka_site.backups import copies, folder, workspace
from konchinka_site.database import faults
from scoring.common.problems import Problem
from scoring.models import Club

logger = logging.getLogger(__name__)
CHECK_SECONDS = 2
RETRY_SECONDS = 300
# A small club is copied every minute, and the largest every hour.
SHORTEST_PAUSE = 60
LONGEST_PAUSE = 3600
BYTES_A_SECOND = 2000

is_failing = Event()


def start() -> None:
    if settings.KEEPS_COPIES:
        workspace.clear_abandoned(folder.created().parent)
        Thread(target=_run, name="copies", daemon=True).start()


def finish() -> None:
    """The last copy of a run."""
    if settings.KEEPS_COPIES:
        _attempt(at_once=True)


def copy_if_due(at_once: bool = False) -> None:
    """If anything has been written since the last copy, and that was a while ago."""
    with folder.lock("schedule"):  # or every worker would find the same copy due
        last = folder.latest_good()
        if last and not (at_once or _is_old(last)):
            return
        copied = {club: summary.pulse for club, summary in last.clubs.items()} if last else {}
        now = {str(club): pulse for club, pulse in Club.objects.values_list("pk", "pulse")}
        if now and now != copied:
            copies.make()


def _is_old(copy: folder.Copy) -> bool:
    found = copy.path.stat()
    pause = min(LONGEST_PAUSE, max(SHORTEST_PAUSE, found.st_size / BYTES_A_SECOND))
    return abs(time() - found.st_mtime) > pause  # the clock may have been set back


def _run() -> None:
    while True:
        sleep(RETRY_SECONDS if is_failing.is_set() else CHECK_SECONDS)
        _attempt(at_once=False)


def _attempt(at_once: bool) -> None:
    try:
        close_old_connections()
        copy_if_due(at_once)
        is_failing.clear()
    except (Error, OSError, Problem) as error:
        problem = faults.problem_for(error)
        if not problem or problem.code == "disk_full":  # a database's faults are reported anyway
            logger.warning("No copy could be made: %s", error)
            is_failing.set()
