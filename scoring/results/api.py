from typing import TypedDict
from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from scoring.clubs.endpoints import ClubEndpoint
from scoring.common import money
from scoring.common.api import PeriodQuery
from scoring.common.evenings import Period
from scoring.common.openapi import described
from scoring.results.table import Results


class ResultsRowJson(TypedDict):
    player: UUID
    place: int
    matches: int
    wins: int
    won: str | None


class ResultsJson(TypedDict):
    rows: list[ResultsRowJson]


class ResultsView(ClubEndpoint):
    @described(parameters=[PeriodQuery], responses=ResultsJson)
    def get(self, request: Request, club_id: UUID) -> Response:
        """Tonight's, unless dates are given. By wins, and then by fewer matches."""
        access = self.ring.club(club_id)
        results = Results.of(access, Period.asked(access.club, **self.query(PeriodQuery)))
        rows = [
            ResultsRowJson(
                player=row.player.pk,
                place=row.place,
                matches=row.matches,
                wins=row.wins,
                won=None if row.won is None else money.plain(row.won, access.club),
            )
            for row in results.rows
        ]
        return Response(ResultsJson(rows=rows))
