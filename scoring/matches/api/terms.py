"""House rules and stakes, as a request states them."""

from typing import Any, get_args

from django.utils.translation import gettext as _
from rest_framework import serializers as s

from engine import rules
from engine.payout import Stake, StakeKind
from engine.rules import HouseRules
from scoring.common import money
from scoring.common.api import Input
from scoring.common.problems import Problem
from scoring.models import Club, columns


class RulesInput(Input):
    target = s.IntegerField(min_value=rules.MIN_TARGET, max_value=rules.MAX_TARGET, required=False)
    partners = s.BooleanField(required=False)
    cards_tie = s.ChoiceField(get_args(rules.CardsTie), required=False)
    early_finish = s.ChoiceField(get_args(rules.EarlyFinish), required=False)
    court_cards = s.ChoiceField(get_args(rules.CourtCards), required=False)

    def to_internal_value(self, data: Any) -> Any:
        known = super().to_internal_value(data)
        # A misspelt rule would otherwise be played as its default, with money on it.
        if unknown := data.keys() - self.fields.keys():
            name = ascii(min(unknown))[1:-1][:40]
            raise s.ValidationError({name: [_("There is no such house rule.")]})
        return known


class StakeInput(Input):
    kind = s.ChoiceField(get_args(StakeKind))
    amount = s.CharField(max_length=100, required=False, allow_null=True)


def read_stake(stated: dict[str, Any] | None, club: Club) -> Stake:
    if not stated or stated["kind"] == "none":
        return Stake()
    if not stated.get("amount"):
        raise Problem("bad_amount", _("Say how much the stake is."), field="stake.amount")
    amount = money.read(stated["amount"], club, money.MOST_STAKE, "stake.amount")
    return Stake(stated["kind"], amount)


def stated_rules(stated: dict[str, Any] | None, usual: HouseRules) -> HouseRules:
    return columns.read_rules(columns.of_rules(usual) | (stated or {}))
