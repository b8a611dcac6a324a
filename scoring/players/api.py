from uuid import UUID

from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.clubs.endpoints import ClubEndpoint
from scoring.common.api import Input
from scoring.common.grids.rows import LONGEST_CELL, MOST_BYTES
from scoring.common.openapi import PAGE, described, paged
from scoring.models import Player, Role
from scoring.players import roster
from scoring.players.lists import doubles, names
from scoring.players.lists.columns import Chosen
from scoring.players.schemas import (
    DoublesJson,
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
        help_text="A member may fill it in. Its owner confirms it by sending the same.",
    )


class ImportQuery(Input):
    column = s.RegexField(
        r"^(all|[0-9]{1,3}(,[0-9]{1,3})?)$",
        required=False,
        help_text="After a 400 `unclear_column`: one of its `columns`, two to be joined, "
        "or `all` if every cell is a name.",
    )
    preview = s.BooleanField(default=False, help_text="Add nobody. New players have no `id`.")


class ImportView(ClubEndpoint):
    @described(
        parameters=[ImportQuery], request={"application/octet-stream": bytes}, responses=ImportJson
    )
    def post(self, request: Request, club_id: UUID) -> Response:
        """Add the players in a CSV, XLSX or plain list. Any in the archive are brought back."""
        access, asked = self.ring.club(club_id, Role.MEMBER), self.query(ImportQuery)
        club = access.club
        known = {player.name_key: player for player in club.players.all()}
        data = self.http_request.read(MOST_BYTES + 1)
        reading = names.read(data, known=known, chosen=_chosen(asked.get("column", "")))
        if asked["preview"]:
            found = roster.as_they_would_be(club, reading.names)
        else:
            found = roster.add_all(access, reading.names)
        return Response(import_json(reading, found, known.values()))


def _chosen(column: str) -> Chosen:
    return "all" if column == "all" else [int(each) for each in column.split(",") if each]


class DoublesInput(Input):
    names = s.ListField(child=s.CharField(max_length=LONGEST_CELL), max_length=names.MOST_NAMES)


class DoublesView(ClubEndpoint):
    @described(request=DoublesInput, responses=DoublesJson)
    def post(self, request: Request, club_id: UUID) -> Response:
        """Which new names are like a player's, or like an earlier one. It changes nothing."""
        club = self.ring.club(club_id, Role.MEMBER).club
        known = club.players.values_list("name", flat=True)
        found = doubles.similar(self.body(DoublesInput)["names"], known)
        return Response({"doubles": [{"name": name, "similar": found[name]} for name in found]})


class PlayersView(ClubEndpoint):
    @described(parameters=[PAGE], responses=paged(PlayerJson))
    def get(self, request: Request, club_id: UUID) -> Response:
        access = self.ring.club(club_id)
        return self.paged(
            access.club.players.all(), lambda rows: (player_for(access, each) for each in rows)
        )

    @described(request=PlayerInput, responses={201: PlayerJson})
    def post(self, request: Request, club_id: UUID) -> Response:
        access = self.ring.club(club_id, Role.MEMBER)
        return Response(player_json(roster.add(access, **self.body(PlayerInput))), 201)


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
        roster.delete(*self.ring.owned(Player, player_id, Role.HELPER))
        return Response(status=204)
