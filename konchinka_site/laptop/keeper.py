"""The thread that looks after a running laptop: its address and its copies."""

import logging
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from threading import Thread
from time import sleep

from django.conf import settings
from django.db import Error, close_old_connections

from konchinka_site.backups import copies
from konchinka_site.database import troubles
from konchinka_site.laptop.run import Run
from scoring.clubs import founding
from scoring.common.locks import locked
from scoring.common.problems import Problem
from scoring.common.versions import changed
from scoring.models import Club

logger = logging.getLogger(__name__)
BEAT_SECONDS, BEATS_AFTER_A_FAILURE = 2, 150


def start(run: Run, on_moving: Callable[[], None]) -> None:
    founding.deleting.connect(_copy_first)
    Thread(target=_keep, args=[run, on_moving], name="keeper", daemon=True).start()


def save(run: Run, at_once: bool = False) -> None:
    try:
        close_old_connections()
        copies.keep_up(at_once)
        run.copy_failed = False
    except (Error, OSError, Problem) as error:
        problem = troubles.of(error)
        run.copy_failed = not problem or problem.code == "disk_full"
        if run.copy_failed:
            logger.warning("No copy could be made: %s", error)


def follow_address(run: Run) -> bool:
    """Says whether it has changed. Every page that shows a code is then drawn again."""
    if settings.PROXIES or (address := run.addresses()[0]) == settings.PUBLIC_URL:
        return False
    settings.PUBLIC_URL = address
    with suppress(Error, Problem):
        for each in Club.objects.all():
            with locked(each) as club:
                changed(club)
    return True


def _keep(run: Run, on_moving: Callable[[], None]) -> None:
    for beat in count():
        sleep(BEAT_SECONDS)
        with suppress(OSError):
            if follow_address(run):
                on_moving()
        if not run.copy_failed or not beat % BEATS_AFTER_A_FAILURE:
            save(run)


def _copy_first(**arguments: object) -> None:
    copies.make("before-deletion")
