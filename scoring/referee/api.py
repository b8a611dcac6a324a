from typing import TypedDict, get_args

from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from engine.rules import CourtCards, HouseRules
from scoring.common.api import Endpoint, Input
from scoring.common.openapi import described
from scoring.referee import verdicts


class RefereeQuery(Input):
    table = s.CharField(default="", allow_blank=True, help_text="Such as `7S,3D,10C`.")
    card = s.CharField(default="", allow_blank=True, help_text="None: check an opening four.")
    court_cards = s.ChoiceField(get_args(CourtCards), default="jack_sweeps")


class PickJson(TypedDict):
    take: int
    of: list[str]


class VerdictJson(TypedDict):
    detail: str
    captures: list[list[PickJson]]
    replace: list[str]


class RefereeView(Endpoint):
    @described(parameters=[RefereeQuery], responses=VerdictJson)
    def get(self, request: Request) -> Response:
        """Every legal capture, with those that differ only in suits as one. Needs no key."""
        asked = self.query(RefereeQuery)
        table, played = (verdicts.read_cards(asked[field], field) for field in ("table", "card"))
        verdict = verdicts.judge(table, played, HouseRules(court_cards=asked["court_cards"]))
        ways = [
            [PickJson(take=size, of=list(map(str, among))) for size, among in way]
            for way in verdict.ways
        ]
        replace = list(map(str, verdict.replace))
        return Response(VerdictJson(detail=verdict.detail, captures=ways, replace=replace))
