"""The form that states a tournament."""

import re
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring import money
from scoring.models import Club
from scoring.pages.terms import AmountField, TermsForm
from scoring.problems import Problem
from scoring.services import players
from tournaments import wording
from tournaments.formats.format import Format, Kind
from tournaments.models import Tournament
from tournaments.services import drafts

SIZES = [(size, str(size)) for size in (2, 3, 4)]


def count(label: Any, help_text: Any = "") -> forms.IntegerField:
    return forms.IntegerField(label=label, help_text=help_text, min_value=0, required=False)


class DraftForm(TermsForm):
    partners = None  # type: ignore[assignment]
    name = forms.CharField(label=_("Tournament name"))
    entrants = forms.CharField(
        label=_("Players, one on each line"),
        help_text=_("Type the names, or paste a list from a chat."),
        widget=forms.Textarea({"rows": 8, "data-list": ""}),
    )
    seeding = forms.ChoiceField(
        label=_("Seeding"),
        choices=[
            ("lot", _("by lot")),
            ("rating", _("by rating")),
            ("listed", _("as listed, strongest first")),
        ],
    )
    format = forms.ChoiceField(choices=list(wording.KINDS.items()), initial="swiss")
    table_size = forms.TypedChoiceField(label=_("Players at a table"), choices=SIZES, coerce=int)
    rounds = count(_("Rounds"), _("Leave empty for the usual number."))
    playoff = count(_("Players in the playoff"), _("Leave empty for no playoff."))
    playoff_table_size = forms.TypedChoiceField(
        label=_("Players at a playoff table"),
        choices=[("", _("the same")), *SIZES],
        coerce=int,
        required=False,
    )
    groups = count(_("Groups"))
    meetings = forms.BooleanField(label=_("Everyone meets twice"), required=False)
    third_place = forms.BooleanField(label=_("A match for third place"), required=False)
    buy_in = AmountField(label=_("Buy-in, if any"), required=False)
    prizes = forms.CharField(
        label=_("Prizes by place, %"),
        required=False,
        help_text=_("Such as 50 30 20. Empty: the winner takes all."),
    )

    def read_format(self, kind: Kind) -> Format:
        """The page hides the options that a kind does not have, so they are left out here."""
        asked = self.cleaned_data
        rules = Format(kind, 2 if kind == "double_knockout" else asked.get("table_size") or 2)
        if not rules.is_bracket:
            rules = replace(
                rules,
                rounds=None if rules.all_play_all else asked.get("rounds") or None,
                meetings=2 if rules.all_play_all and asked["meetings"] else 1,
                groups=(kind == "round_robin" and asked.get("groups")) or 1,
                playoff=asked.get("playoff") or 0,
                playoff_table_size=asked.get("playoff_table_size") or None,
            )
        return replace(rules, third_place=asked["third_place"] and rules.may_play_for_third)

    def draft(self, club: Club) -> drafts.Draft:
        asked = self.cleaned_data
        entered = players.arrived(club, players.listed(club, asked["entrants"], "entrants"))
        buy_in = asked["buy_in"] not in {"", "0"} and asked["buy_in"]
        return drafts.Draft(
            asked["name"],
            self.read_format(asked["format"]),
            [player.pk for player in entered],
            asked["seeding"],
            self.house_rules(),
            self.read_stake(club.currency),
            money.read(buy_in, club.currency, money.MOST_STAKE, "buy_in") if buy_in else 0,
            _percentages(asked["prizes"]),
        )


def _percentages(typed: str) -> list[int]:
    parts = [part for part in re.split(r"[\s,;/%+\-–—]+", typed) if part]
    if not all(part.isdecimal() and len(part) < 4 for part in parts):
        detail = _("Type whole percentages, first place first: 50 30 20.")
        raise Problem("bad_prizes", detail, field="prizes")
    return list(map(int, parts))


def terms_of(tournament: Tournament) -> dict[str, Any]:
    rules, currency = tournament.format, tournament.club.currency
    return TermsForm.initial_for(tournament.house_rules, tournament.stake, currency) | {
        "format": rules.kind,
        "table_size": rules.table_size,
        "playoff": rules.playoff or None,
        "playoff_table_size": rules.playoff_table_size,
        "groups": rules.groups,
        "meetings": rules.meetings > 1,
        "third_place": rules.third_place,
        "buy_in": (tournament.buy_in and money.editable(tournament.buy_in, currency)) or "",
        "prizes": " ".join(map(str, tournament.prizes)) if tournament.prizes[1:] else "",
    }
