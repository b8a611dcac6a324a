"""The organiser's hand at one table. Every call answers with the tournament."""

from uuid import UUID

from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.clubs.endpoints import ClubEndpoint
from scoring.common.api import Input, new_id
from scoring.common.openapi import ANSWERS, described
from scoring.matches.api import entries
from tournaments.board.schemas import TournamentJson
from tournaments.common.access import table_for
from tournaments.common.stored import fingerprint
from tournaments.events import rulings
from tournaments.events.api.setup import tournament_response
from tournaments.events.rulings import Paper


class SeenInput(Input):
    seen = s.CharField(
        required=False, help_text="The table's `fingerprint`. Refused if it has changed since."
    )


class ReplayInput(SeenInput):
    id = new_id()


class TotalsInput(SeenInput, entries.TotalsInput):
    pass


class ForfeitInput(SeenInput):
    absent = s.ListField(child=s.UUIDField(), max_length=4, help_text="Empty: all are here.")
    totals = entries.figures(required=False, help_text="If those present have already played.")


class ForfeitView(ClubEndpoint):
    @described(parameters=ANSWERS, request=ForfeitInput, responses=TournamentJson)
    def put(self, request: Request, table_id: UUID) -> Response:
        """Say who is absent. The table's match is voided, and two or more start a fresh one."""
        access, table = table_for(self.ring, table_id)
        body = self.body(ForfeitInput)
        paper = Paper(body["totals"]) if "totals" in body else None
        rulings.forfeit(
            access, table, body["absent"], paper, seen=body.get("seen", fingerprint(table))
        )
        return tournament_response(access, table.tournament)


class ReplayView(ClubEndpoint):
    @described(parameters=ANSWERS, request=ReplayInput, responses=TournamentJson)
    def post(self, request: Request, table_id: UUID) -> Response:
        """Void the table's match and open a fresh one. With no `id`, deals are asked about."""
        access, table = table_for(self.ring, table_id)
        body = self.body(ReplayInput)
        rulings.replay(access, table, body.get("id"), seen=body.get("seen", fingerprint(table)))
        return tournament_response(access, table.tournament)


class TotalsView(ClubEndpoint):
    @described(parameters=ANSWERS, request=TotalsInput, responses=TournamentJson)
    def put(self, request: Request, table_id: UUID) -> Response:
        """Give the table's match its final totals, and strike out any deals that it has.

        A total for every seat also takes back any absence at the table.
        """
        access, table = table_for(self.ring, table_id)
        body = self.body(TotalsInput)
        seen = body.pop("seen", fingerprint(table))
        rulings.enter_result(access, table, Paper(**body), seen)
        return tournament_response(access, table.tournament)
