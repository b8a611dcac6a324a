from uuid import UUID

from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from konchinka_site.merging.players import merge
from scoring.clubs.endpoints import ClubEndpoint
from scoring.common.api import Input
from scoring.common.openapi import described
from scoring.models import Player, Role
from scoring.players.schemas import PlayerJson, player_json


class MergeInput(Input):
    into = s.UUIDField(help_text="The player who stays.")


class MergeView(ClubEndpoint):
    @described(request=MergeInput, responses=PlayerJson)
    def post(self, request: Request, player_id: UUID) -> Response:
        """Give this player's history and debts to another, and remove this one."""
        access, double = self.ring.owned(Player, player_id, Role.HELPER)
        return Response(player_json(merge(access, double, **self.body(MergeInput))))
