from typing import TypedDict
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.api.base import Endpoint
from scoring.api.schema import PAGE
from scoring.api.terms import Input
from scoring.models import Role
from scoring.shapes import PlayerJson, player_json
from tournaments.models import Rating
from tournaments.profiles import Profile
from tournaments.services import ladder, merging


class MergeInput(Input):
    into = s.UUIDField(help_text="The player who stays.")


class RatingJson(TypedDict):
    player: UUID
    name: str
    rating: int
    settled: bool
    played: int
    won: int


class LadderJson(TypedDict):
    current: bool
    results: list[RatingJson]
    next: str | None


class RivalryJson(TypedDict):
    player: UUID
    ahead: int
    behind: int


class PlacingJson(TypedDict):
    tournament: UUID
    place: int
    among: int


class ProfileJson(RatingJson):
    curve: list[int]
    deals: int
    konchinkas: int
    most_clubs: int
    head_to_head: list[RivalryJson]
    tournaments: list[PlacingJson]


def rating_json(rating: Rating) -> RatingJson:
    return RatingJson(
        player=rating.player_id,
        name=rating.player.name,
        rating=rating.figure,
        settled=rating.is_settled,
        played=rating.tally.get("played", 0),
        won=rating.tally.get("won", 0),
    )


class LadderView(Endpoint):
    @extend_schema(parameters=[PAGE], responses=LadderJson)
    def get(self, request: Request, club_id: UUID) -> Response:
        """Best first. `current` is false while Celery has yet to catch up."""
        club = self.ring.club(club_id).club
        current = ladder.is_current(club)
        response = self.paged(ladder.ranked(club), lambda rows: map(rating_json, rows))
        response.data["current"] = current
        return response


class ProfileView(Endpoint):
    @extend_schema(responses=ProfileJson)
    def get(self, request: Request, player_id: UUID) -> Response:
        """`deals` counts those that were entered as awards or counts, which say who took what."""
        profile = Profile.of(self.ring.player(player_id, Role.VIEWER)[1])
        tally = profile.rating.tally
        return Response(
            ProfileJson(
                **rating_json(profile.rating),
                curve=profile.curve,
                deals=tally.get("deals", 0),
                konchinkas=tally.get("konchinkas", 0),
                most_clubs=tally.get("clubs", 0),
                head_to_head=[
                    RivalryJson(player=rival.pk, ahead=ahead, behind=behind)
                    for rival, ahead, behind in profile.rivalries
                ],
                tournaments=[
                    PlacingJson(tournament=tournament.pk, place=place, among=among)
                    for tournament, place, among in profile.placings
                ],
            )
        )


class MergeView(Endpoint):
    @extend_schema(request=MergeInput, responses=PlayerJson)
    def post(self, request: Request, player_id: UUID) -> Response:
        """Give this player's history and debts to another, and remove this one."""
        _, double = self.ring.player(player_id, Role.ORGANISER)
        return Response(player_json(merging.merge(double, **self.body(MergeInput))))
