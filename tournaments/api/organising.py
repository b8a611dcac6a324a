"""The organiser's desk. Every call answers with the tournament."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.access import Access
from scoring.api.base import Endpoint
from scoring.api.sheets import figures
from scoring.api.terms import Input, VoidQuery
from scoring.models import Role
from tournaments.access import table_for, tournament_for
from tournaments.api.tournaments import as_it_stands
from tournaments.models import Tournament
from tournaments.services import organising
from tournaments.shapes import TournamentJson


class RoundInput(Input):
    number = s.IntegerField(min_value=1)


class LengthInput(Input):
    rounds = s.IntegerField(min_value=1)


class EntrantInput(Input):
    player = s.UUIDField()


class SwapInput(Input):
    players = s.ListField(child=s.UUIDField(), min_length=2, max_length=2)


class ForfeitInput(Input):
    absent = s.ListField(child=s.UUIDField(), max_length=4, help_text="Empty: all are here.")


class TotalsInput(Input):
    totals = figures()


class DeskEndpoint(Endpoint):
    def organised(self, tournament_id: UUID) -> tuple[Access, Tournament]:
        return tournament_for(self.ring, tournament_id, Role.ORGANISER)


class RoundsView(DeskEndpoint):
    @extend_schema(request=RoundInput, responses={200: TournamentJson, 201: TournamentJson})
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Draw a round and open it (201). Asking again changes nothing (200)."""
        event = self.organised(tournament_id)
        new = organising.open_round(*event, self.body(RoundInput)["number"])
        return as_it_stands(*event, 201 if new else 200)


class RoundView(DeskEndpoint):
    @extend_schema(responses={200: TournamentJson})
    def delete(self, request: Request, tournament_id: UUID, number: int) -> Response:
        """Take back the latest round, while it has no deal."""
        event = self.organised(tournament_id)
        organising.take_back(*event, number)
        return as_it_stands(*event)


class LengthView(DeskEndpoint):
    @extend_schema(request=LengthInput, responses=TournamentJson)
    def put(self, request: Request, tournament_id: UUID) -> Response:
        """Make a Swiss shorter or longer, before its playoff."""
        event = self.organised(tournament_id)
        organising.set_rounds(*event, **self.body(LengthInput))
        return as_it_stands(*event)


class EntrantsView(DeskEndpoint):
    @extend_schema(request=EntrantInput, responses=TournamentJson)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """A late arrival, or the return of someone who had withdrawn."""
        event = self.organised(tournament_id)
        organising.admit(*event, self.body(EntrantInput)["player"])
        return as_it_stands(*event)


class WithdrawalsView(DeskEndpoint):
    @extend_schema(request=EntrantInput, responses=TournamentJson)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """A match of theirs that has deals is conceded, and one that has none is forfeited."""
        event = self.organised(tournament_id)
        organising.withdraw(*event, self.body(EntrantInput)["player"])
        return as_it_stands(*event)


class SwapsView(DeskEndpoint):
    @extend_schema(request=SwapInput, responses=TournamentJson)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Exchange two players' seats, at tables with no deal."""
        event = self.organised(tournament_id)
        organising.swap(*event, *self.body(SwapInput)["players"])
        return as_it_stands(*event)


class ForfeitView(Endpoint):
    @extend_schema(parameters=[VoidQuery], request=ForfeitInput, responses=TournamentJson)
    def put(self, request: Request, table_id: UUID) -> Response:
        """Say who is absent. The table's match is voided, and two or more start a fresh one."""
        access, table = table_for(self.ring, table_id)
        organising.forfeit(access, table, **self.body(ForfeitInput), **self.query(VoidQuery))
        return as_it_stands(access, table.tournament)


class ReplayView(Endpoint):
    @extend_schema(parameters=[VoidQuery], request=None, responses=TournamentJson)
    def post(self, request: Request, table_id: UUID) -> Response:
        """Void the table's match and open a fresh one."""
        access, table = table_for(self.ring, table_id)
        organising.replay(access, table, **self.query(VoidQuery))
        return as_it_stands(access, table.tournament)


class TotalsView(Endpoint):
    @extend_schema(parameters=[VoidQuery], request=TotalsInput, responses=TournamentJson)
    def put(self, request: Request, table_id: UUID) -> Response:
        """Give the table's match its final totals, and strike out any deals that it has."""
        access, table = table_for(self.ring, table_id)
        organising.enter_result(access, table, **self.body(TotalsInput), **self.query(VoidQuery))
        return as_it_stands(access, table.tournament)
