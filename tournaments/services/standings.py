"""Standings are worked out after the commit, by Celery, from the results alone."""

from typing import Any
from uuid import UUID

from django.db.models import Case, F, When

from scoring.services.locks import writing
from tournaments.formats.standings import Row
from tournaments.models import Tournament
from tournaments.services import queue
from tournaments.stored import Stored


def outdate(tournament: Tournament) -> None:
    same = Tournament.objects.filter(pk=tournament.pk)
    same.update(version=F("version") + 1, **queue.now_stale())
    queue.wake("compute_standings", tournament.pk)


def compute(tournament_id: UUID) -> None:
    """Safe to run late, twice, or beside another: older figures never replace newer."""
    stale = Tournament.objects.filter(pk=tournament_id).exclude(stale_since=None)
    if not (tournament := stale.defer("standings").first()):
        return
    stored = Stored.read(tournament)
    version = stored.tournament.results_version
    rows = [_plain(row) for row in stored.event.standings()]
    caught_up = Case(When(results_version=version, then=None), default=F("stale_since"))
    with writing():
        older = stale.filter(computed_version__lt=version)
        older.update(standings=rows, computed_version=version, stale_since=caught_up)


def _plain(row: Row) -> dict[str, Any]:
    return vars(row) | {"net": round(float(row.net), 2), "buchholz": round(float(row.buchholz), 2)}
