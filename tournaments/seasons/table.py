"""A season's table is worked out after the commit, by Celery, from the places that were given."""

from typing import Any
from uuid import UUID

from scoring.common.locks import snapshot
from tournaments.common import staleness
from tournaments.formats import season as rules
from tournaments.models import EntrantRow, Season, columns


def outdate(season_id: UUID | None) -> None:
    if season := season_id and Season.objects.defer("table").filter(pk=season_id).first():
        staleness.outdate(season)


def compute(season_id: UUID) -> None:
    """Safe to run late, twice, or beside another: older figures never replace newer."""
    if season := Season.objects.filter(pk=season_id).exclude(stale_since=None).first():
        staleness.caught_up(season, table=_worked_out(season))


def up_to_date(season: Season) -> dict[str, Any]:
    """For a draw or an export, which must not go by figures that lag."""
    return season.table if season.is_current else _worked_out(season)


def points(season_id: UUID | None) -> dict[UUID, float]:
    season = Season.objects.filter(pk=season_id).first() if season_id else None
    rows = up_to_date(season).get("rows", ()) if season else ()
    return {UUID(row["player"]): row["halves"] / 2 for row in rows}


def _worked_out(season: Season) -> dict[str, Any]:
    finished = season.tournaments.filter(status="finished").order_by("finished_at", "created_at")
    with snapshot():
        tournaments = list(finished.only("season", "is_final", "standings"))
        entrants = EntrantRow.objects.filter(tournament__in=tournaments)
        people = {
            str(entrant): [str(player) for player in players if player]
            for entrant, *players in entrants.values_list("pk", "player", "partner")
        }
    evenings = {}
    final: dict[str, Any] = {}
    for tournament in tournaments:
        places = {row["player"]: row["place"] for row in tournament.standings if row["has_played"]}
        if tournament.is_final:
            winners = [row["player"] for row in tournament.standings if row["place"] == 1]
            champions = [player for entrant in winners for player in people[entrant]]
            final = {"final": str(tournament.pk), "champions": champions}
        else:
            evenings[str(tournament.pk)] = {
                player: halves
                for entrant, halves in rules.earned(places).items()
                for player in people[entrant]
            }
    rows = rules.table(list(evenings.values()), season.best)
    return {"evenings": list(evenings), "rows": list(map(columns.of_season_row, rows)), **final}
