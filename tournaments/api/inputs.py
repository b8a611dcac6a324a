from dataclasses import fields, replace
from typing import Any, get_args

from rest_framework import serializers as s

from scoring import money
from scoring.api.terms import Input, RulesInput, StakeInput, read_stake
from tournaments.formats.format import MOST_ENTRANTS, Format, Kind
from tournaments.services.drafts import USUAL_RULES, Draft, Seeding


def count(least: int, most: int = MOST_ENTRANTS, **options: Any) -> s.IntegerField:
    return s.IntegerField(
        min_value=least, max_value=most, required=False, allow_null=True, **options
    )


class FormatInput(Input):
    format = s.ChoiceField(get_args(Kind))
    table_size = count(2, 4, help_text="Default: 2.")
    rounds = count(1, help_text="Default: log2 of the entrants, rounded up, and 3 at least.")
    meetings = count(1, 2, help_text="In a round robin at tables of two.")
    groups = count(1, help_text="In a round robin with a playoff.")
    playoff = count(0, help_text="How many go on to a knockout, from all groups together.")
    playoff_table_size = count(2, 4, help_text="Default: `table_size`.")
    third_place = s.BooleanField(required=False, allow_null=True)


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


def read_format(body: dict[str, Any]) -> Format:
    options = {each.name: body[each.name] for each in fields(Format) if body.get(each.name)}
    return Format(body["format"], **options)


def read_draft(body: dict[str, Any], currency: str) -> Draft:
    buy_in = body.get("buy_in")
    return Draft(
        body["name"],
        read_format(body),
        body["entrants"],
        body["seeding"],
        replace(USUAL_RULES, **body.get("rules") or {}),
        read_stake(body.get("stake"), currency),
        money.read(buy_in, currency, money.MOST_STAKE, "buy_in") if buy_in else 0,
        body.get("prizes") or (),
    )
