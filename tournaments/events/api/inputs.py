from typing import Any, get_args
from uuid import UUID

from django.utils.translation import gettext as _
from rest_framework import serializers as s

from scoring.common import money
from scoring.common.api import Input, new_id
from scoring.common.problems import Problem
from scoring.matches.api.terms import RulesInput, StakeInput, read_stake, stated_rules
from scoring.models import Club
from tournaments.events.drafts import USUAL_RULES, Draft
from tournaments.events.organising import MOST_MINUTES
from tournaments.events.requesting import HIGHEST_TABLE, MOST_APART
from tournaments.events.seeding import Seeding
from tournaments.formats.kinds import KINDS
from tournaments.formats.options import MOST_ENTRANTS, OPTIONS, Option


def groups_apart(**options: Any) -> s.ListField:
    group = s.ListField(child=s.UUIDField(), max_length=MOST_APART)
    return s.ListField(child=group, max_length=MOST_APART, **options)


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
    """`entrants`, or `pairs` with `rules.partners`. `sign_up` or `starts_at` may do for now."""

    id = new_id()
    name = s.CharField()
    entrants = s.ListField(child=s.UUIDField(), required=False, help_text="Best seed first.")
    pairs = s.ListField(
        child=s.ListField(child=s.UUIDField(), min_length=2, max_length=2), required=False
    )
    sign_up = s.BooleanField(default=False, help_text="Until round 1, members come and go.")
    starts_at = s.DateTimeField(
        required=False, allow_null=True, help_text="With no offset, in the club's time zone."
    )
    place = s.CharField(required=False, allow_null=True, allow_blank=True)
    seats = s.IntegerField(
        min_value=2,
        max_value=MOST_ENTRANTS,
        required=False,
        allow_null=True,
        help_text="A pair takes one. Those past the last seat wait, in order.",
    )
    fixed_tables = s.DictField(
        child=s.IntegerField(min_value=1, max_value=HIGHEST_TABLE),
        required=False,
        allow_null=True,
        help_text="By player. In editing, left as it is unless it is given.",
    )
    apart = groups_apart(
        required=False,
        allow_null=True,
        help_text="Groups of players. In editing, left as it is unless it is given.",
    )
    minutes = s.IntegerField(min_value=1, max_value=MOST_MINUTES, required=False, allow_null=True)
    buy_in_cash = s.BooleanField(
        default=False, help_text="It and the prizes stay out of the ledger."
    )
    season = s.UUIDField(required=False, allow_null=True, help_text="Default: the club's latest.")
    final = s.BooleanField(
        default=False, help_text="Of its season: it gives no points, and names the champion."
    )
    seen_players = s.ListField(
        child=s.UUIDField(),
        required=False,
        help_text="In editing: those it had when you read it. Later comings and goings stay.",
    )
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

    def validate_fixed_tables(self, tables: dict[str, int] | None) -> list[tuple[UUID, int]] | None:
        if tables is None:
            return None
        return sorted((s.UUIDField().run_validation(key), table) for key, table in tables.items())

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not (attrs.keys() & {"entrants", "pairs"} or attrs["sign_up"] or attrs.get("starts_at")):
            raise s.ValidationError({"entrants": [s.Field.default_error_messages["required"]]})
        return attrs


def read_draft(body: dict[str, Any], club: Club) -> Draft:
    buy_in = body.get("buy_in")
    rules = stated_rules(body.get("rules"), USUAL_RULES)
    if body.get("entrants" if rules.partners else "pairs"):
        detail = _("Give “pairs” if the rules say “partners”, and “entrants” if they do not.")
        raise Problem("no_partners", detail, field="rules.partners")
    paired = [player for pair in body.get("pairs", ()) for player in pair]
    return Draft(
        name=body["name"],
        format=KINDS[body["format"]].of(body),
        entrants=body.get("entrants") or paired,
        seeding=body["seeding"],
        rules=rules,
        stake=read_stake(body.get("stake"), club),
        buy_in=money.read(buy_in, club, money.MOST_STAKE, "buy_in") if buy_in else 0,
        prizes=body.get("prizes") or (),
        buy_in_cash=body["buy_in_cash"],
        minutes=body.get("minutes"),
        sign_up=body["sign_up"],
        season=body.get("season", "latest"),
        is_final=body["final"],
        starts_at=body.get("starts_at"),
        place=body.get("place") or "",
        seats=body.get("seats"),
        fixed_tables=body.get("fixed_tables"),
        apart=body.get("apart"),
    )
