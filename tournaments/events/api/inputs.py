from typing import Any, get_args

from django.utils.translation import gettext as _
from rest_framework import serializers as s

from scoring.common import money
from scoring.common.api import Input
from scoring.common.problems import Problem
from scoring.matches.api.terms import RulesInput, StakeInput, read_stake, stated_rules
from scoring.models import Club
from tournaments.events.drafts import USUAL_RULES, Draft
from tournaments.events.organising import MOST_MINUTES
from tournaments.events.seeding import Seeding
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
    """`entrants`, or `pairs` with `rules.partners`. With `sign_up`, they may be left out."""

    id = s.UUIDField(required=False, help_text="Choose it, and sending again is safe.")
    name = s.CharField()
    entrants = s.ListField(child=s.UUIDField(), required=False, help_text="Best seed first.")
    pairs = s.ListField(
        child=s.ListField(child=s.UUIDField(), min_length=2, max_length=2), required=False
    )
    sign_up = s.BooleanField(default=False, help_text="Until round 1, members come and go.")
    minutes = s.IntegerField(min_value=1, max_value=MOST_MINUTES, required=False, allow_null=True)
    buy_in_cash = s.BooleanField(
        default=False, help_text="It and the prizes stay out of the ledger."
    )
    season = s.UUIDField(required=False, allow_null=True, help_text="Default: the club's latest.")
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

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not (attrs.keys() & {"entrants", "pairs"} or attrs["sign_up"]):
            raise s.ValidationError({"entrants": [s.Field.default_error_messages["required"]]})
        return attrs


def read_draft(body: dict[str, Any], club: Club) -> Draft:
    buy_in, rules = body.get("buy_in"), stated_rules(body.get("rules"), USUAL_RULES)
    if body.get("entrants" if rules.partners else "pairs"):
        detail = _("Give “pairs” if the rules say “partners”, and “entrants” if they do not.")
        raise Problem("no_partners", detail, field="rules.partners")
    return Draft(
        body["name"],
        KINDS[body["format"]].of(body),
        body.get("entrants") or [player for pair in body.get("pairs", ()) for player in pair],
        body["seeding"],
        rules,
        read_stake(body.get("stake"), club),
        money.read(buy_in, club, money.MOST_STAKE, "buy_in") if buy_in else 0,
        body.get("prizes") or (),
        body["buy_in_cash"],
        body.get("minutes"),
        body["sign_up"],
        body.get("season", "latest"),
    )
