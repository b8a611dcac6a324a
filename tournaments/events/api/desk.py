"""The organiser's desk. Every call answers with the tournament."""

from typing import get_args
from uuid import UUID

from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.clubs.access import Access
from scoring.clubs.endpoints import ClubEndpoint
from scoring.common.api import Input
from scoring.common.schema import described
from scoring.matches.api.terms import VoidQuery
from scoring.models import Role
from tournaments.board.shapes import TournamentJson
from tournaments.common.access import adjustment_for, at_the_door, tournament_for
from tournaments.events import entering, organising
from tournaments.events.api.setup import as_it_stands
from tournaments.formats.event import Ending
from tournaments.models import Adjustment, Tournament
from tournaments.seasons import seasons


class RoundInput(Input):
    number = s.IntegerField(min_value=1)


class LengthInput(Input):
    rounds = s.IntegerField(min_value=1)


class EntrantInput(Input):
    player = s.UUIDField()
    partner = s.UUIDField(required=False, help_text="Only a pair that is new needs it.")


class TimeInput(Input):
    minutes = s.IntegerField(min_value=0, max_value=organising.MOST_MINUTES)


class EndInput(Input):
    prizes = s.ChoiceField(get_args(Ending))


class AdjustmentInput(Input):
    id = s.UUIDField(required=False, help_text="Choose it, and sending again is safe.")
    player = s.UUIDField(source="player_id")
    points = s.IntegerField(min_value=-organising.MOST_POINTS, max_value=organising.MOST_POINTS)
    note = s.CharField()


class SwapInput(Input):
    players = s.ListField(child=s.UUIDField(), min_length=2, max_length=2)


class InSeasonInput(Input):
    season = s.UUIDField(allow_null=True)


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


class EntrantsView(ClubEndpoint):
    @described(request=EntrantInput, responses=TournamentJson)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """A sign-up, a late arrival, or the return of someone who had withdrawn."""
        event = at_the_door(self.ring, tournament_id)
        entering.admit(*event, *self.body(EntrantInput).values())
        return as_it_stands(*event)


class WithdrawalsView(ClubEndpoint):
    @described(request=EntrantInput, responses=TournamentJson)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """A match of theirs that has deals is conceded, and one that has none is forfeited."""
        event = at_the_door(self.ring, tournament_id)
        entering.withdraw(*event, self.body(EntrantInput)["player"])
        return as_it_stands(*event)


class SwapsView(DeskEndpoint):
    @described(request=SwapInput, responses=TournamentJson)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Exchange two players' seats, at tables with no deal."""
        event = self.organised(tournament_id)
        entering.swap(*event, *self.body(SwapInput)["players"])
        return as_it_stands(*event)


class TimeView(DeskEndpoint):
    @described(request=TimeInput, responses=TournamentJson)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """The tables in play end that long from now. 0 calls time."""
        access, tournament = self.organised(tournament_id)
        organising.set_time(tournament, **self.body(TimeInput))
        return as_it_stands(access, tournament)


class InSeasonView(DeskEndpoint):
    @described(request=InSeasonInput, responses=TournamentJson)
    def put(self, request: Request, tournament_id: UUID) -> Response:
        """Put it in a season, or take it out, even when it is over."""
        access, tournament = self.organised(tournament_id)
        seasons.move(tournament, **self.body(InSeasonInput))
        return as_it_stands(access, tournament)


class EndView(DeskEndpoint):
    @described(parameters=[VoidQuery], request=EndInput, responses=TournamentJson)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """End it by the standings as they are, or cancel it. Tables in play are voided."""
        event, consent = self.organised(tournament_id), self.query(VoidQuery)["consent"]
        organising.end(*event, self.body(EndInput)["prizes"], consent)
        return as_it_stands(*event)

    @described(responses={200: TournamentJson})
    def delete(self, request: Request, tournament_id: UUID) -> Response:
        """Go on after all. The tables that were voided start afresh."""
        event = self.organised(tournament_id)
        organising.resume(*event)
        return as_it_stands(*event)


class AdjustmentsView(DeskEndpoint):
    @described(parameters=[VoidQuery], request=AdjustmentInput, responses=TournamentJson)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Add or take away place points, in a Swiss or a round robin."""
        access, tournament = self.organised(tournament_id)
        adjustment = Adjustment(tournament=tournament, **self.body(AdjustmentInput))
        organising.adjust(access, adjustment, **self.query(VoidQuery))
        return as_it_stands(access, tournament)


class AdjustmentView(ClubEndpoint):
    @described(parameters=[VoidQuery], responses={200: TournamentJson})
    def delete(self, request: Request, adjustment_id: UUID) -> Response:
        access, adjustment = adjustment_for(self.ring, adjustment_id)
        organising.remove_adjustment(access, adjustment, **self.query(VoidQuery))
        return as_it_stands(access, adjustment.tournament)
