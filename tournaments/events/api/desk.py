"""The organiser's desk. Every change answers with the tournament."""

from typing import Any, TypedDict, get_args
from uuid import UUID

from django.utils.translation import gettext as _
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.clubs import keys
from scoring.clubs.access import Access
from scoring.clubs.endpoints import ClubEndpoint
from scoring.common import money
from scoring.common.api import Input, new_id
from scoring.common.openapi import ANSWERS, described
from scoring.models import Role
from scoring.players import roster
from tournaments.board.schemas import TournamentJson
from tournaments.common.access import adjustment_for, at_the_door, tournament_for
from tournaments.common.stored import Stored
from tournaments.events import ending, entering, organising
from tournaments.events.api.setup import tournament_response
from tournaments.formats.event import Ending
from tournaments.models import Adjustment, Tournament
from tournaments.seasons import seasons


class RoundInput(Input):
    number = s.IntegerField(min_value=1)


class LengthInput(Input):
    rounds = s.IntegerField(min_value=1)


class EntrantInput(Input):
    """Exactly one of `player` and `name`."""

    player = s.UUIDField(required=False)
    name = s.CharField(required=False, help_text="Entering adds them to the club, if they are new.")
    partner = s.UUIDField(required=False, help_text="Only a pair that is new needs it.")
    partner_name = s.CharField(required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("player" in attrs) == ("name" in attrs):
            raise s.ValidationError({"player": [_("Give exactly one of: %s.") % "player, name"]})
        partner = attrs.get("partner") or attrs.get("partner_name")
        people = [attrs.get("player") or attrs["name"], partner]
        return {"people": [each for each in people if each]}


class TimeInput(Input):
    minutes = s.IntegerField(min_value=0, max_value=organising.MOST_MINUTES)
    seen_round = s.IntegerField(required=False, help_text="Refused if another has opened since.")


class EndInput(Input):
    prizes = s.ChoiceField(get_args(Ending))
    seen_results = s.IntegerField(
        required=False, help_text="The preview's `results_version`. Refused if it has risen since."
    )


class PlaceJson(TypedDict):
    player: UUID
    place: int
    prize: str | None


class EndPreviewJson(TypedDict):
    results_version: int
    places: list[PlaceJson]
    unfinished_round: int | None
    voids: list[UUID]


class AdjustmentInput(Input):
    id = new_id()
    player = s.UUIDField(source="player_id")
    points = s.IntegerField(min_value=-organising.MOST_POINTS, max_value=organising.MOST_POINTS)
    note = s.CharField()


class SwapInput(Input):
    id = new_id()
    players = s.ListField(child=s.UUIDField(), min_length=2, max_length=2)


class InSeasonInput(Input):
    season = s.UUIDField(allow_null=True)
    final = s.BooleanField(required=False, help_text="Whether it is the season's final.")


class DeskEndpoint(ClubEndpoint):
    def organised(self, tournament_id: UUID) -> tuple[Access, Tournament]:
        return tournament_for(self.ring, tournament_id, Role.HELPER)


class RoundsView(DeskEndpoint):
    @described(
        parameters=ANSWERS,
        request=RoundInput,
        responses={200: TournamentJson, 201: TournamentJson},
    )
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Draw a round and open it (201). Asking again changes nothing (200).

        If check-in leaves anyone out of round 1, `not_arrived` names them first.
        """
        access, tournament = self.organised(tournament_id)
        new = organising.open_round(access, tournament, self.body(RoundInput)["number"])
        return tournament_response(access, tournament, 201 if new else 200)


class RoundView(DeskEndpoint):
    @described(responses={200: TournamentJson})
    def delete(self, request: Request, tournament_id: UUID, number: int) -> Response:
        """Take back the latest round, while it has no deal."""
        access, tournament = self.organised(tournament_id)
        organising.take_back(access, tournament, number, tournament.seating_version)
        return tournament_response(access, tournament)


class LengthView(DeskEndpoint):
    @described(parameters=ANSWERS, request=LengthInput, responses=TournamentJson)
    def put(self, request: Request, tournament_id: UUID) -> Response:
        """Make a Swiss shorter or longer, before its playoff."""
        access, tournament = self.organised(tournament_id)
        organising.set_rounds(access, tournament, **self.body(LengthInput))
        return tournament_response(access, tournament)


class EntrantsView(ClubEndpoint):
    @described(parameters=ANSWERS, request=EntrantInput, responses=TournamentJson)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """A sign-up, a late arrival, or the return of someone who had withdrawn.

        If withdrawing conceded their match, and play has not moved on, it goes on with its deals.
        """
        access, tournament = at_the_door(self.ring, tournament_id)
        entering.admit(access, tournament, *self.body(EntrantInput)["people"])
        return tournament_response(access, tournament)


class WithdrawalsView(ClubEndpoint):
    @described(parameters=ANSWERS, request=EntrantInput, responses=TournamentJson)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Their match is forfeited, or if it has deals conceded, after `concedes_match`."""
        access, tournament = at_the_door(self.ring, tournament_id)
        leaver = self.body(EntrantInput)["people"][0]
        if isinstance(leaver, str):
            leaver = roster.as_they_would_be(access.club, [leaver])[0].pk
        entering.withdraw(access, tournament, leaver)
        return tournament_response(access, tournament)


class SwapsView(DeskEndpoint):
    @described(parameters=ANSWERS, request=SwapInput, responses=TournamentJson)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Exchange two players' seats, at tables with no deal."""
        access, tournament = self.organised(tournament_id)
        body = self.body(SwapInput)
        one, other = body["players"]
        entering.swap(access, tournament, one, other, request_id=body.get("id"))
        return tournament_response(access, tournament)


class GuestKeyView(DeskEndpoint):
    @described(request=None, responses=TournamentJson)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Revoke the guests' key and issue another. Its tables' keys change too."""
        access, tournament = self.organised(tournament_id)
        keys.replace_for_guests(access, tournament.pk, tournament.name)
        return tournament_response(access, tournament)


class TimeView(DeskEndpoint):
    @described(request=TimeInput, responses=TournamentJson)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """The tables in play end that long from now. 0 calls time."""
        access, tournament = self.organised(tournament_id)
        body = self.body(TimeInput)
        seen_round = body.get("seen_round", tournament.opened)
        organising.set_time(access, tournament, body["minutes"], seen_round)
        return tournament_response(access, tournament)


class InSeasonView(DeskEndpoint):
    @described(request=InSeasonInput, responses=TournamentJson)
    def put(self, request: Request, tournament_id: UUID) -> Response:
        """Put it in a season, or take it out, even when it is over."""
        access, tournament = self.organised(tournament_id)
        body = self.body(InSeasonInput)
        seasons.move(access, tournament, body["season"], is_final=body.get("final"))
        return tournament_response(access, tournament)


class EndView(DeskEndpoint):
    @described(responses=EndPreviewJson)
    def get(self, request: Request, tournament_id: UUID) -> Response:
        """What ending it now would give. An `unfinished_round` counts for nobody."""
        access, tournament = self.organised(tournament_id)
        stored = Stored.read(tournament)
        preview = ending.preview(stored)
        places = [
            PlaceJson(
                player=stored.entrants[row["player"]].player_id,
                place=row["place"],
                prize=money.plain(row["prize"], access.club) if row["prize"] else None,
            )
            for row in preview.places
        ]
        return Response(
            EndPreviewJson(
                results_version=stored.tournament.results_version,
                places=places,
                unfinished_round=preview.unfinished_round,
                voids=stored.matches_of(preview.voided),
            )
        )

    @described(parameters=ANSWERS, request=EndInput, responses=TournamentJson)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """End it by the standings as they are, or cancel it. Tables in play are voided."""
        access, tournament = self.organised(tournament_id)
        body = self.body(EndInput)
        seen_results = body.get("seen_results", tournament.results_version)
        organising.end(access, tournament, body["prizes"], seen_results)
        return tournament_response(access, tournament)

    @described(parameters=ANSWERS, responses={200: TournamentJson})
    def delete(self, request: Request, tournament_id: UUID) -> Response:
        """Go on after all. The tables that were voided start afresh."""
        access, tournament = self.organised(tournament_id)
        organising.resume(access, tournament)
        return tournament_response(access, tournament)


class AdjustmentsView(DeskEndpoint):
    @described(parameters=ANSWERS, request=AdjustmentInput, responses=TournamentJson)
    def post(self, request: Request, tournament_id: UUID) -> Response:
        """Add or take away place points, in a Swiss or a round robin."""
        access, tournament = self.organised(tournament_id)
        adjustment = Adjustment(tournament=tournament, **self.body(AdjustmentInput))
        organising.adjust(access, adjustment)
        return tournament_response(access, tournament)


class AdjustmentView(ClubEndpoint):
    @described(parameters=ANSWERS, responses={200: TournamentJson})
    def delete(self, request: Request, adjustment_id: UUID) -> Response:
        access, adjustment = adjustment_for(self.ring, adjustment_id)
        organising.remove_adjustment(access, adjustment)
        return tournament_response(access, adjustment.tournament)
