"""Standings are worked out after the commit, by Celery, from the results alone."""

from typing import Any
from uuid import UUID

from django.db.models import Case, F, When

from scoring.common.locks import writing
from tournaments.common import queue
from tournaments.common.stored import Stored
from tournaments.models import Tournament, columns


def outdate(tournament: Tournament, **fields: Any) -> None:
    queue.outdate(tournament, "compute_standings", "version", **fields)


def compute(tournament_id: UUID) -> None:
    """Safe to run late, twice, or beside another: older figures never replace newer."""
    stale = Tournament.objects.filter(pk=tournament_id).exclude(stale_since=None)
    if not (tournament := stale.defer("standings").first()):
        return
    stored = Stored.read(tournament)
    version = stored.tournament.results_version
    rows = [columns.of_standing(row) for row in stored.event.standings()]
    caught_up = Case(When(results_version=version, then=None), default=F("stale_since"))
    with writing():
        older = stale.filter(computed_version__lt=version)
        older.update(standings=rows, computed_version=version, stale_since=caught_up)
