"""The part of a form that states a stake and house rules."""

from dataclasses import asdict, fields
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from engine.payout import Stake
from engine.rules import MAX_TARGET, MIN_TARGET, HouseRules
from scoring.common import money
from scoring.common.pages import AmountField, Form
from scoring.models import Club

RULES = [rule.name for rule in fields(HouseRules)]


class TermsForm(Form):
    stake = AmountField(label=_("Stake, if any"), required=False)
    stake_kind = forms.ChoiceField(
        label=_("Paid for"),
        choices=[("per_point", _("a point")), ("flat", _("a match"))],
        initial="per_point",
    )
    target = forms.IntegerField(
        label=_("Play to"), min_value=MIN_TARGET, max_value=MAX_TARGET, initial=15
    )
    partners = forms.BooleanField(label=_("Partners: 1 and 3 against 2 and 4"), required=False)
    cards_tie = forms.ChoiceField(
        label=_("Two sides level on cards"),
        choices=[("nobody", _("nobody scores")), ("split", _("a point each"))],
    )
    early_finish = forms.ChoiceField(
        label=_("Early finish"),
        choices=[
            ("any_lead", _("whenever you lead")),
            ("count_out", _("only on reaching the target")),
            ("off", _("not allowed")),
        ],
    )
    court_cards = forms.ChoiceField(
        label=_("Court cards"),
        choices=[
            ("jack_sweeps", _("the jack takes the whole table")),
            ("own_rank", _("a jack takes only a jack")),
            ("numbered", _("jack 11, queen 12, king 13")),
        ],
    )

    @staticmethod
    def initial_for(rules: HouseRules, stake: Stake, club: Club) -> dict[str, Any]:
        if stake.kind == "none":
            return asdict(rules)
        typed = money.editable(stake.amount, club)
        return {**asdict(rules), "stake": typed, "stake_kind": stake.kind}

    @property
    def rule_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in RULES if name in self.fields]

    def house_rules(self) -> HouseRules:
        return HouseRules(
            **{field.name: self.cleaned_data[field.name] for field in self.rule_fields}
        )

    def read_stake(self, club: Club) -> Stake:
        typed = self.cleaned_data["stake"]
        if typed in {"", "0"}:
            return Stake()
        amount = money.read(typed, club, money.MOST_STAKE, "stake")
        return Stake(self.cleaned_data["stake_kind"], amount)
