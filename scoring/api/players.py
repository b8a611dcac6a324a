from typing import TypedDict
from uuid import UUID

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.api.base import Endpoint
from scoring.api.schema import PAGE, page_of
from scoring.api.terms import Input
from scoring.models import Role
from scoring.roster import cells
from scoring.roster.names import names_in
from scoring.services import players
from scoring.services.locks import writing
from scoring.shapes import PlayerJson, player_json


class PlayerInput(Input):
    name = s.CharField()


class PlayerChange(Input):
    name = s.CharField(required=False)
    archived = s.BooleanField(required=False)


class ImportQuery(Input):
    column = s.RegexField(
        r"^[0-9]{1,2}(,[0-9]{1,2})?$",
        required=False,
        help_text="After a 400 `unclear_column`: one of its `columns`, or two to be joined.",
    )
    preview = s.BooleanField(default=False, help_text="Add nobody. New players have no `id`.")


class ImportedJson(TypedDict):
    id: UUID | None
    name: str


class ImportJson(TypedDict):
    players: list[ImportedJson]


class ImportView(Endpoint):
    @extend_schema(
        parameters=[ImportQuery], request={"application/octet-stream": bytes}, responses=ImportJson
    )
    def post(self, request: Request, club_id: UUID) -> Response:
        """Add the players in a CSV, XLSX or plain list. Those already known stay as they are."""
        club, asked = self.ring.club(club_id, Role.MEMBER).club, self.query(ImportQuery)
        rows = cells.from_file(request._request.read(cells.MOST_BYTES + 1))
        columns = [int(each) for each in asked.get("column", "").split(",") if each]
        names = names_in(rows, columns, players.name_keys(club))
        with writing():
            known, found = players.name_keys(club), players.named(club, names)
            transaction.set_rollback(asked["preview"])
        shown = [
            ImportedJson(
                id=each.pk if each.name_key in known or not asked["preview"] else None,
                name=each.name,
            )
            for each in found
        ]
        return Response(ImportJson(players=shown))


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
