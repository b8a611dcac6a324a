"""The organiser's desk. Every call answers with the tournament."""

from uuid import UUID

from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.clubs.access import Access
from scoring.clubs.endpoints import ClubEndpoint
from scoring.common.api import Input
from scoring.common.schema import described
from scoring.matches.api.entries import TotalsInput
from scoring.matches.api.terms import VoidQuery
from scoring.models import Role
from tournaments.board.shapes import TournamentJson
from tournaments.common.access import table_for, tournament_for
from tournaments.events import organising
from tournaments.events.api.setup import as_it_stands
from tournaments.models import Tournament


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


class DeskEndpoint(ClubEndpoint):
    def organised(self, tournament_id: UUID) -> tuple[Access, Tournament]:
        return tournament_for(self.ring, tournament_id, Role.ORGANISER)


class RoundsView(DeskEndpoint):
    @described(request=RoundInput, responses={200: TournamentJson, 201: TournamentJson})
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Draw a round and open it (201). Asking again changes nothing (200)."""
        event = self.organised(tournament_id)
        new = organising.open_round(*event, self.body(RoundInput)["number"])
        return as_it_stands(*event, 201 if new else 200)


class RoundView(DeskEndpoint):
    @described(responses={200: TournamentJson})
    def delete(self, request: Request, tournament_id: UUID, number: int) -> Response:
        """Take back the latest round, while it has no deal."""
        event = self.organised(tournament_id)
        organising.take_back(*event, number)
        return as_it_stands(*event)


class LengthView(DeskEndpoint):
    @described(request=LengthInput, responses=TournamentJson)
    def put(self, request: Request, tournament_id: UUID) -> Response:
        """Make a Swiss shorter or longer, before its playoff."""
        event = self.organised(tournament_id)
        organising.set_rounds(*event, **self.body(LengthInput))
        return as_it_stands(*event)


class EntrantsView(DeskEndpoint):
    @described(request=EntrantInput, responses=TournamentJson)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """A late arrival, or the return of someone who had withdrawn."""
        event = self.organised(tournament_id)
        organising.admit(*event, self.body(EntrantInput)["player"])
        return as_it_stands(*event)


class WithdrawalsView(DeskEndpoint):
    @described(request=EntrantInput, responses=TournamentJson)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """A match of theirs that has deals is conceded, and one that has none is forfeited."""
        event = self.organised(tournament_id)
        organising.withdraw(*event, self.body(EntrantInput)["player"])
        return as_it_stands(*event)


class SwapsView(DeskEndpoint):
    @described(request=SwapInput, responses=TournamentJson)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Exchange two players' seats, at tables with no deal."""
        event = self.organised(tournament_id)
        organising.swap(*event, *self.body(SwapInput)["players"])
        return as_it_stands(*event)


class ForfeitView(ClubEndpoint):
    @described(parameters=[VoidQuery], request=ForfeitInput, responses=TournamentJson)
    def put(self, request: Request, table_id: UUID) -> Response:
        """Say who is absent. The table's match is voided, and two or more start a fresh one."""
        access, table = table_for(self.ring, table_id)
        organising.forfeit(access, table, **self.body(ForfeitInput), **self.query(VoidQuery))
        return as_it_stands(access, table.tournament)


class ReplayView(ClubEndpoint):
    @described(parameters=[VoidQuery], request=None, responses=TournamentJson)
    def post(self, request: Request, table_id: UUID) -> Response:
        """Void the table's match and open a fresh one."""
        access, table = table_for(self.ring, table_id)
        organising.replay(access, table, **self.query(VoidQuery))
        return as_it_stands(access, table.tournament)


class TotalsView(ClubEndpoint):
    @described(parameters=[VoidQuery], request=TotalsInput, responses=TournamentJson)
    def put(self, request: Request, table_id: UUID) -> Response:
        """Give the table's match its final totals, and strike out any deals that it has."""
        access, table = table_for(self.ring, table_id)
        organising.enter_result(access, table, **self.body(TotalsInput), **self.query(VoidQuery))
        return as_it_stands(access, table.tournament)
