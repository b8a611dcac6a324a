"""The organiser's hand at one table. Every call answers with the tournament."""

from uuid import UUID

from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.clubs.endpoints import ClubEndpoint
from scoring.common.api import Input
from scoring.common.schema import described
from scoring.matches.api.entries import TotalsInput, figures
from scoring.matches.api.terms import VoidQuery
from tournaments.board.shapes import TournamentJson
from tournaments.common.access import table_for
from tournaments.events import rulings
from tournaments.events.api.setup import as_it_stands
from tournaments.events.rulings import Paper


class ForfeitInput(Input):
    absent = s.ListField(child=s.UUIDField(), max_length=4, help_text="Empty: all are here.")
    totals = figures(required=False, help_text="If those present have already played.")


class ForfeitView(ClubEndpoint):
    @described(parameters=[VoidQuery], request=ForfeitInput, responses=TournamentJson)
    def put(self, request: Request, table_id: UUID) -> Response:
        """Say who is absent. The table's match is voided, and two or more start a fresh one."""
        access, table = table_for(self.ring, table_id)
        body = self.body(ForfeitInput)
        paper = Paper(body["totals"]) if "totals" in body else None
        rulings.forfeit(access, table, body["absent"], paper=paper, **self.query(VoidQuery))
        return as_it_stands(access, table.tournament)


class ReplayView(ClubEndpoint):
    @described(parameters=[VoidQuery], request=None, responses=TournamentJson)
    def post(self, request: Request, table_id: UUID) -> Response:
        """Void the table's match and open a fresh one."""
        access, table = table_for(self.ring, table_id)
        rulings.replay(access, table, **self.query(VoidQuery))
        return as_it_stands(access, table.tournament)


class TotalsView(ClubEndpoint):
    @described(parameters=[VoidQuery], request=TotalsInput, responses=TournamentJson)
    def put(self, request: Request, table_id: UUID) -> Response:
        """Give the table's match its final totals, and strike out any deals that it has.

        A total for every seat also takes back any absence at the table.
        """
        access, table = table_for(self.ring, table_id)
        rulings.enter_result(
            access, table, Paper(**self.body(TotalsInput)), **self.query(VoidQuery)
        )
        return as_it_stands(access, table.tournament)
