"""A season's table is worked out after the commit, by Celery, from the results alone."""

from typing import Any
from uuid import UUID

from tournaments.common import queue
from tournaments.common.stored import Stored
from tournaments.formats import season as rules
from tournaments.models import Season, columns


def outdate(season_id: UUID | None) -> None:
    if season := season_id and Season.objects.defer("table").filter(pk=season_id).first():
        queue.outdate(season, "compute_season")


def compute(season_id: UUID) -> None:
    """Safe to run late, twice, or beside another: older figures never replace newer."""
    if season := Season.objects.filter(pk=season_id).exclude(stale_since=None).first():
        queue.caught_up(season, table=_worked_out(season))


def up_to_date(season: Season) -> dict[str, Any]:
    """For a draw or an export, which must not go by figures that lag."""
    return season.table if season.is_current else _worked_out(season)


def points(season_id: UUID | None) -> dict[UUID, float]:
    season = Season.objects.filter(pk=season_id).first() if season_id else None
    rows = up_to_date(season).get("rows", ()) if season else ()
    return {UUID(row["player"]): row["halves"] / 2 for row in rows}


def _worked_out(season: Season) -> dict[str, Any]:
    finished = season.tournaments.filter(status="finished").defer("standings")
    evenings = {}
    for tournament in finished.order_by("finished_at", "created_at"):
        stored = Stored.read(tournament)
        evenings[str(tournament.pk)] = {
            str(player.pk): halves
            for entrant, halves in rules.earned(stored.event).items()
            for player in stored.entrants[entrant].people
        }
    rows = rules.table(list(evenings.values()), season.best)
    return {"evenings": list(evenings), "rows": list(map(columns.of_season_row, rows))}
