from typing import Any
from uuid import UUID

from django.http import HttpResponseBase
from django.utils.translation import gettext as _
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from engine.rules import HouseRules
from scoring.clubs import keys
from scoring.clubs.access import Access
from scoring.clubs.endpoints import ClubEndpoint
from scoring.common.api import Input, new_id
from scoring.common.openapi import PAGE, UNCHANGED, described, paged
from scoring.matches import starting
from scoring.matches.api.entries import when_played
from scoring.matches.api.terms import RulesInput, StakeInput, read_stake, stated_rules
from scoring.matches.home import HomeJson, home_json
from scoring.matches.schemas import EntryJson, MatchJson, entry_json, match_etag, match_json
from scoring.models import Match, Role
from scoring.models.record import Record, with_records
from scoring.players.avatars import COLOURS
from scoring.players.roster import Guest


class SeatInput(Input):
    name = s.CharField(help_text="The club's player of this name, who is added if there is none.")
    id = s.UUIDField(required=False, help_text="Goes before the name, if the club knows it.")
    colour = s.IntegerField(
        min_value=0,
        max_value=COLOURS - 1,
        required=False,
        help_text="For a player who is added, if nobody in the club has it.",
    )


class MatchInput(Input):
    """Exactly one of `players` and `seats`."""

    id = new_id()
    players = s.ListField(child=s.UUIDField(), required=False, help_text="In seat order.")
    seats = s.ListField(child=SeatInput(), max_length=8, required=False)
    first_dealer = s.IntegerField(min_value=0, default=0, help_text="A seat, from 0.")
    rules = RulesInput(required=False, allow_null=True)
    stake = StakeInput(required=False, allow_null=True)
    follows = s.UUIDField(required=False, help_text="The match that this one is a rematch of.")
    started_at = when_played()

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("players" in attrs) == ("seats" in attrs):
            raise s.ValidationError({"players": [_("Give exactly one of: %s.") % "players, seats"]})
        return attrs


def start_as_stated(access: Access, body: dict[str, Any]) -> tuple[Match, bool]:
    return starting.start(
        access,
        body.get("players") or [Guest(**seat) for seat in body.get("seats", ())],
        rules=stated_rules(body.get("rules"), HouseRules()),
        stake=read_stake(body.get("stake"), access.club),
        match_id=body.get("id"),
        follows=body.get("follows"),
        first_dealer=body["first_dealer"],
        started_at=body.get("started_at"),
    )


class MatchFilter(Input):
    status = s.ChoiceField(Match.Status.values, required=False)


class MatchesView(ClubEndpoint):
    @described(parameters=[MatchFilter, PAGE], responses=paged(MatchJson))
    def get(self, request: Request, club_id: UUID) -> Response:
        """The club's matches, newest first, without their `dues`."""
        access = self.ring.club(club_id)
        found = access.club.matches.filter(**self.query(MatchFilter)).order_by("-started_at")
        return self.paged(
            with_records(found).prefetch_related("rematches"),
            lambda rows: (
                match_json(access, record, in_a_list=True) for record in Record.of_each(rows)
            ),
        )

    @described(request=MatchInput, responses={200: MatchJson, 201: MatchJson})
    def post(self, request: Request, club_id: UUID) -> Response:
        access = self.ring.club(club_id, Role.MEMBER)
        match, new = start_as_stated(access, self.body(MatchInput))
        return Response(match_json(access, Record.of(match)), 201 if new else 200)


class MatchView(ClubEndpoint):
    @described(responses={200: MatchJson, 304: UNCHANGED})
    def get(self, request: Request, match_id: UUID) -> HttpResponseBase:
        if "If-None-Match" not in request.headers:
            self.ring.follow(match_id)
        access, match = self.ring.match(match_id)
        shown = match_etag(access, match)
        return self.unless_unchanged(shown, lambda: match_json(access, Record.of(match)))


class HistoryView(ClubEndpoint):
    @described(parameters=[PAGE], responses=paged(EntryJson))
    def get(self, request: Request, match_id: UUID) -> Response:
        """Every version of every line, oldest first. Totals from paper are line 0."""
        _, match = self.ring.match(match_id)
        return self.paged(match.entries.select_related("key"), lambda rows: map(entry_json, rows))


class TableKeyView(ClubEndpoint):
    @described(request=None, responses=MatchJson)
    def post(self, request: Request, match_id: UUID) -> Response:
        """Revoke the match's table key and issue another."""
        access, match = self.ring.match(match_id, Role.HELPER)
        keys.renew_table_key(access, match)
        return Response(match_json(access, Record.of(match)))


class HomeView(ClubEndpoint):
    @described(responses=HomeJson)
    def get(self, request: Request) -> Response:
        """The caller's clubs, and what a phone keeps to start a match with no server."""
        return Response(home_json(self.ring))
