"""Wakes a worker. Nobody waits for that, and a call that is lost is made up for by the sweep."""

import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from celery import current_app
from django.db import transaction
from django.db.models import Case, F, When
from django.utils import timezone
from kombu.exceptions import OperationalError

from scoring.common.locks import locked
from scoring.common.problems import Problem
from scoring.common.versions import changed
from scoring.models import Club
from tournaments.models import Season, Tournament
from tournaments.models.computed import Computed

logger = logging.getLogger(__name__)
_sender = ThreadPoolExecutor(1, "wake")
_unsent: set[tuple[str, str]] = set()


def outdate(row: Computed, task: str | None, *counters: str, **fields: Any) -> None:
    """As `changed`, for a row whose figures `task`, or else the sweep, must work out again."""
    since = row.stale_since or timezone.now()
    changed(row, "results_version", *counters, stale_since=since, **fields)
    if task:
        transaction.on_commit(lambda: _hand_over((task, str(row.pk))))


def caught_up(row: Tournament | Season, **figures: Any) -> None:
    """Stores what was worked out from the row as it was read, unless something newer is there."""
    version = row.results_version
    since = Case(When(results_version=version, then=None), default=F("stale_since"))
    with suppress(Problem), locked(Club(pk=row.club_id)):  # the club may have been deleted
        older = type(row)._default_manager.filter(pk=row.pk, computed_version__lt=version)
        older.update(**figures, computed_version=version, stale_since=since)


def _hand_over(call: tuple[str, str]) -> None:
    if call not in _unsent:  # so that a broker that is down has no pile of calls to come back to
        _unsent.add(call)
        _sender.submit(_send, call)


def _send(call: tuple[str, str]) -> None:
    _unsent.discard(call)
    try:
        current_app.send_task(f"tournaments.tasks.{call[0]}", [call[1]], ignore_result=True)
    except OperationalError as error:
        logger.warning("The broker is not answering, so the sweep will do this: %s", error)
