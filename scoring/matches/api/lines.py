from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.utils.translation import gettext as _
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.clubs.access import Access
from scoring.clubs.endpoints import ClubEndpoint
from scoring.common.api import Input
from scoring.common.openapi import ANSWERS, described
from scoring.common.problems import Problem
from scoring.matches import sheets
from scoring.matches.api.entries import DealInput, LineInput, ResultInput, when_played
from scoring.matches.schemas import MatchJson, match_json
from scoring.models import PAPER, Match, Role
from scoring.models.record import Record


class StrikeQuery(Input):
    entry_id = s.UUIDField(help_text="The line's present `entry_id`.")
    played_at = when_played()


class SheetEndpoint(ClubEndpoint):
    def write(self, match_id: UUID, number: int, shape: type[LineInput]) -> Response:
        with self.scoring(match_id) as (access, match):
            body = self.body(shape)
            entry = shape.as_entry(number, body)
            record, new = sheets.write(access, match, entry, revives=body["revives"])
        return Response(match_json(access, record), 201 if new and number != PAPER else 200)

    def strike(self, match_id: UUID, number: int) -> Response:
        with self.scoring(match_id) as (access, match):
            record = sheets.strike(access, match, number, **self.query(StrikeQuery))
        return Response(match_json(access, record))

    @contextmanager
    def scoring(self, match_id: UUID) -> Iterator[tuple[Access, Match]]:
        """A conflict comes with the match as it stands, for a person to decide on."""
        access, match = self.ring.match(match_id, Role.TABLE)
        try:
            yield access, match
        except Problem as problem:
            if problem.status == 409:
                match.refresh_from_db()
                problem.extra["match"] = match_json(access, Record.of(match))
            raise


class DealView(SheetEndpoint):
    @described(parameters=ANSWERS, request=DealInput, responses={200: MatchJson, 201: MatchJson})
    def put(self, request: Request, match_id: UUID, number: int) -> Response:
        """Fill the next line (201), correct a line or send an entry again (200)."""
        return self.write(match_id, _deal_line(number), DealInput)

    @described(parameters=[StrikeQuery, *ANSWERS], responses={200: MatchJson})
    def delete(self, request: Request, match_id: UUID, number: int) -> Response:
        """Strike a line out. It keeps its number, and a correction brings it back."""
        return self.strike(match_id, _deal_line(number))


class ResultView(SheetEndpoint):
    @described(parameters=ANSWERS, request=ResultInput, responses=MatchJson)
    def put(self, request: Request, match_id: UUID) -> Response:
        """Give a match with no deals its final totals, from paper."""
        return self.write(match_id, PAPER, ResultInput)

    @described(parameters=[StrikeQuery, *ANSWERS], responses={200: MatchJson})
    def delete(self, request: Request, match_id: UUID) -> Response:
        return self.strike(match_id, PAPER)


class VoidView(ClubEndpoint):
    @described(request=None, responses=MatchJson)
    def put(self, request: Request, match_id: UUID) -> Response:
        """Void a friendly match: it stays on record and counts for nothing."""
        return self.set_void(match_id, True)

    @described(responses={200: MatchJson})
    def delete(self, request: Request, match_id: UUID) -> Response:
        """Restore it."""
        return self.set_void(match_id, False)

    def set_void(self, match_id: UUID, void: bool) -> Response:
        access, match = self.ring.match(match_id, Role.MEMBER)
        return Response(match_json(access, sheets.set_void(access, match, void)))


def _deal_line(number: int) -> int:
    if number == PAPER:
        raise Problem("bad_line", _("Deals are numbered from 1."))
    return number
