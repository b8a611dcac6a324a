"""Check-in, fixed tables and keeping apart. Every call answers with the tournament."""

from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.common.api import Input
from scoring.common.openapi import described
from tournaments.board.schemas import TournamentJson
from tournaments.events import entering, requesting
from tournaments.events.api.desk import DeskEndpoint
from tournaments.events.api.inputs import groups_apart
from tournaments.events.api.setup import tournament_response


class EntrantStateInput(Input):
    """Exactly one of these."""

    arrived = s.BooleanField(required=False, help_text="Until round 1.")
    fixed_table = s.IntegerField(
        min_value=1,
        max_value=requesting.HIGHEST_TABLE,
        required=False,
        allow_null=True,
        help_text="From the next table that they are seated at.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if len(attrs) != 1:
            detail = _("Give exactly one of: %s.") % "arrived, fixed_table"
            raise s.ValidationError({"arrived": [detail]})
        return attrs


class EntrantView(DeskEndpoint):
    @described(request=EntrantStateInput, responses=TournamentJson)
    def put(self, request: Request, tournament_id: UUID, player_id: UUID) -> Response:
        """Check someone in, or fix their table. After any check-in, only those checked in play."""
        access, tournament = self.organised(tournament_id)
        body = self.body(EntrantStateInput)
        if "arrived" in body:
            entering.check_in(access, tournament, player_id, body["arrived"])
        else:
            requesting.fix_table(access, tournament, player_id, body["fixed_table"])
        return tournament_response(access, tournament)


class ApartInput(Input):
    apart = groups_apart(help_text="Groups of players, in place of those that it has.")


class ApartView(DeskEndpoint):
    @described(request=ApartInput, responses=TournamentJson)
    def put(self, request: Request, tournament_id: UUID) -> Response:
        """Say who is kept apart, from the next draw on."""
        access, tournament = self.organised(tournament_id)
        requesting.set_apart(access, tournament, self.body(ApartInput)["apart"])
        return tournament_response(access, tournament)
