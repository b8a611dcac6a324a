from typing import Any, get_args

from rest_framework import serializers as s

from scoring.common import money
from scoring.common.api import Input
from scoring.matches.api.terms import RulesInput, StakeInput, read_stake, stated_rules
from scoring.models import Club
from tournaments.events.drafts import USUAL_RULES, Draft, Seeding
from tournaments.formats.kinds import KINDS
from tournaments.formats.options import OPTIONS, Option


class FormatInput(Input):
    format = s.ChoiceField(list(KINDS))

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {name: _field(option) for name, option in OPTIONS.items()}


def _field(option: Option) -> Any:
    optional: dict[str, Any] = {"required": False, "allow_null": True, "help_text": option.note}
    if option.most is True:
        return s.BooleanField(**optional)
    return s.IntegerField(min_value=option.least, max_value=option.most, **optional)


class EstimateQuery(FormatInput):
    entrants = s.IntegerField()


class TournamentInput(FormatInput):
    name = s.CharField()
    entrants = s.ListField(child=s.UUIDField(), help_text="Best seed first.")
    seeding = s.ChoiceField(get_args(Seeding), default="listed")
    rules = RulesInput(required=False, allow_null=True)
    stake = StakeInput(required=False, allow_null=True)
    buy_in = s.CharField(max_length=100, required=False, allow_null=True)
    prizes = s.ListField(
        child=s.IntegerField(min_value=1, max_value=100),
        required=False,
        allow_null=True,
        help_text="Percentages by place. Default: all to the winner.",
    )


def read_draft(body: dict[str, Any], club: Club) -> Draft:
    buy_in = body.get("buy_in")
    return Draft(
        body["name"],
        KINDS[body["format"]].of(body),
        body["entrants"],
        body["seeding"],
        stated_rules(body.get("rules"), USUAL_RULES),
        read_stake(body.get("stake"), club),
        money.read(buy_in, club, money.MOST_STAKE, "buy_in") if buy_in else 0,
        body.get("prizes") or (),
    )
