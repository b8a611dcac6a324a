from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from scoring.clubs.endpoints import ClubEndpoint
from scoring.common.openapi import PAGE, described
from scoring.models import Player, Role
from tournaments.ladder import ladder
from tournaments.ladder.profiles import Profile
from tournaments.ladder.schemas import (
    HeadToHeadJson,
    LadderJson,
    PlacingJson,
    ProfileJson,
    rating_json,
)


class LadderView(ClubEndpoint):
    @described(parameters=[PAGE], responses=LadderJson)
    def get(self, request: Request, club_id: UUID) -> Response:
        """Best first. `current` is false while Celery has yet to catch up."""
        club = self.ring.club(club_id).club
        current = ladder.state(club).is_current
        rungs = ladder.Rungs.of(club)
        everyone = [*rungs.regulars, *rungs.provisional, *rungs.away]
        everyone.sort(key=lambda each: (each.is_provisional, -each.mu, each.player.name_key))
        response = self.paged(everyone, lambda rows: map(rating_json, rows))
        response.data["current"] = current
        return response


class ProfileView(ClubEndpoint):
    @described(responses=ProfileJson)
    def get(self, request: Request, player_id: UUID) -> Response:
        """`deals` counts those that say who took what: awards, counts and early finishes."""
        access, player = self.ring.owned(Player, player_id, Role.VIEWER)
        current = ladder.state(access.club).is_current
        profile = Profile.of(player)
        tally = profile.rating.tally
        return Response(
            ProfileJson(
                **rating_json(profile.rating),
                curve=profile.curve,
                current=current,
                deals=tally.get("deals", 0),
                konchinkas=tally.get("konchinkas", 0),
                most_clubs=tally.get("clubs", 0),
                head_to_head=[
                    HeadToHeadJson(player=opponent.pk, ahead=ahead, behind=behind)
                    for opponent, ahead, behind in profile.head_to_head
                ],
                tournaments=[
                    PlacingJson(tournament=tournament.pk, place=place, among=among)
                    for tournament, place, among in profile.placings
                ],
            )
        )
