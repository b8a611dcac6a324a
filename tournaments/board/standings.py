"""Standings are worked out after the commit, by Celery, from the results alone."""

from typing import Any
from uuid import UUID

from tournaments.common import queue
from tournaments.common.stored import Stored
from tournaments.models import Tournament, columns


def outdate(tournament: Tournament, can_wait: bool = False, **fields: Any) -> None:
    queue.outdate(tournament, None if can_wait else "compute_standings", "version", **fields)


def compute(tournament_id: UUID) -> None:
    """Safe to run late, twice, or beside another: older figures never replace newer."""
    stale = Tournament.objects.filter(pk=tournament_id).exclude(stale_since=None)
    if not (tournament := stale.defer("standings").first()):
        return
    stored = Stored.read(tournament)
    rows = [columns.of_standing(row) for row in stored.event.standings()]
    queue.caught_up(stored.tournament, standings=rows)
