from uuid import UUID

from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.clubs.endpoints import ClubEndpoint
from scoring.common.api import Input
from scoring.common.schema import PAGE, described, paged
from scoring.models import Player, Role
from scoring.players import roster
from scoring.players.lists import cells, doubles, names
from scoring.players.shapes import (
    ImportJson,
    PlayerJson,
    import_json,
    player_for,
    player_json,
)


class PlayerInput(Input):
    name = s.CharField()


class PlayerChange(Input):
    name = s.CharField(required=False)
    archived = s.BooleanField(required=False)
    pay_to = s.CharField(
        required=False,
        allow_blank=True,
        help_text="Where to pay them. A member may fill it in, once.",
    )


class ImportQuery(Input):
    column = s.RegexField(
        r"^[0-9]{1,2}(,[0-9]{1,2})?$",
        required=False,
        help_text="After a 400 `unclear_column`: one of its `columns`, or two to be joined.",
    )
    preview = s.BooleanField(default=False, help_text="Add nobody. New players have no `id`.")


class ImportView(ClubEndpoint):
    @described(
        parameters=[ImportQuery], request={"application/octet-stream": bytes}, responses=ImportJson
    )
    def post(self, request: Request, club_id: UUID) -> Response:
        """Add the players in a CSV, XLSX or plain list. Those already known stay as they are."""
        club, asked = self.ring.club(club_id, Role.MEMBER).club, self.query(ImportQuery)
        known = {player.name_key: player for player in club.players.all()}
        sheets = cells.from_file(request._request.read(cells.MOST_BYTES + 1), known)
        columns = [int(each) for each in asked.get("column", "").split(",") if each]
        reading = names.read(sheets, columns, known)
        found = (roster.as_they_would_be if asked["preview"] else roster.named)(club, reading.names)
        alike = doubles.similar(
            (each for each in found if each.name_key not in known), known.values()
        )
        return Response(import_json(reading, found, alike))


class PlayersView(ClubEndpoint):
    @described(parameters=[PAGE], responses=paged(PlayerJson))
    def get(self, request: Request, club_id: UUID) -> Response:
        access = self.ring.club(club_id)
        return self.paged(
            access.club.players.all(), lambda rows: (player_for(access, each) for each in rows)
        )

    @described(request=PlayerInput, responses={201: PlayerJson})
    def post(self, request: Request, club_id: UUID) -> Response:
        club = self.ring.club(club_id, Role.MEMBER).club
        return Response(player_json(roster.add(club, **self.body(PlayerInput))), 201)


class PlayerView(ClubEndpoint):
    @described(request=PlayerChange, responses=PlayerJson)
    def patch(self, request: Request, player_id: UUID) -> Response:
        """Rename, archive, or say where to pay them. History and debts stay the player's."""
        access, player = self.ring.owned(Player, player_id, Role.MEMBER)
        return Response(
            player_for(access, roster.change(access, player, **self.body(PlayerChange)))
        )

    @described(responses={204: None})
    def delete(self, request: Request, player_id: UUID) -> Response:
        """Only one with no history. Otherwise 409 `player_has_history`."""
        roster.delete(self.ring.owned(Player, player_id, Role.ORGANISER)[1])
        return Response(status=204)
