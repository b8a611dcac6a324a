from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.api.base import Endpoint
from scoring.api.schema import PAGE, page_of
from scoring.api.terms import Input
from scoring.models import Role
from scoring.services import players
from scoring.shapes import PlayerJson, player_json


class PlayerInput(Input):
    name = s.CharField()


class PlayerChange(Input):
    name = s.CharField(required=False)
    archived = s.BooleanField(required=False)


class PlayersView(Endpoint):
    @extend_schema(parameters=[PAGE], responses=page_of(PlayerJson))
    def get(self, request: Request, club_id: UUID) -> Response:
        club = self.ring.club(club_id).club
        return self.paged(club.players.all(), lambda rows: map(player_json, rows))

    @extend_schema(request=PlayerInput, responses={201: PlayerJson})
    def post(self, request: Request, club_id: UUID) -> Response:
        club = self.ring.club(club_id, Role.MEMBER).club
        return Response(player_json(players.add(club, **self.body(PlayerInput))), 201)


class PlayerView(Endpoint):
    @extend_schema(request=PlayerChange, responses=PlayerJson)
    def patch(self, request: Request, player_id: UUID) -> Response:
        """Rename or archive. History and debts stay the player's."""
        _, player = self.ring.player(player_id, Role.ORGANISER)
        return Response(player_json(players.change(player, **self.body(PlayerChange))))
