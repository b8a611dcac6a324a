from uuid import UUID

from django.http import HttpResponseBase
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from engine.rotation import FEWEST, MOST
from scoring.clubs.endpoints import ClubEndpoint
from scoring.clubs.senders import find_player
from scoring.common import problems
from scoring.common.api import Input
from scoring.common.etags import ETag, etag_for, versions_of
from scoring.common.openapi import UNCHANGED, described
from scoring.evening import attendance, etags
from scoring.evening.schemas import EveningJson, TurnsJson, evening_json, turns_json
from scoring.evening.tonight import Tonight
from scoring.models import Attendance, Role


class SizeQuery(Input):
    size = s.IntegerField(min_value=FEWEST, max_value=MOST, default=MOST)


class StateInput(Input):
    state = s.ChoiceField(Attendance.State.values)


class EveningView(ClubEndpoint):
    @described(parameters=[SizeQuery], responses={200: EveningJson, 304: UNCHANGED})
    def get(self, request: Request, club_id: UUID) -> HttpResponseBase:
        """Who is here, and the friendly matches in play.

        `next` is a body for `POST /clubs/{id}/matches`, or null if fewer than `size` are free.
        """
        evening = Tonight(self.ring.club(club_id).club)
        size = self.query(SizeQuery)["size"]
        return self.unless_unchanged(_etag(evening), lambda: evening_json(evening, size))


class TurnsView(ClubEndpoint):
    @described(responses={200: TurnsJson, 304: UNCHANGED})
    def get(self, request: Request, club_id: UUID) -> HttpResponseBase:
        """What the suggestions are made from: who came when, and who has played with whom."""
        evening = Tonight(self.ring.club(club_id).club)
        return self.unless_unchanged(etags.for_phones(evening.club), lambda: turns_json(evening))


class AttendanceView(ClubEndpoint):
    @described(request=StateInput, responses=EveningJson)
    def put(self, request: Request, club_id: UUID, player_id: UUID) -> Response:
        """It holds until the evening ends, or the player sits down to a match."""
        access = self.ring.club(club_id, Role.MEMBER)
        if not find_player(access.club, player_id):
            raise problems.not_found()
        attendance.set_state(access, [player_id], self.body(StateInput)["state"])
        return Response(evening_json(Tonight(access.club), MOST))


def _etag(evening: Tonight) -> ETag:
    club = evening.club
    return etag_for(club, versions_of(club, "pulse"), evening.day, until=evening.period.end)
