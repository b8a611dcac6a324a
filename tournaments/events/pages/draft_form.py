"""The form that states a tournament."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.common import money
from scoring.common.pages import AmountField
from scoring.common.problems import Problem
from scoring.matches.pages.terms import TermsForm
from scoring.models import Club
from scoring.players import roster
from tournaments.events import drafts
from tournaments.formats.format import Format
from tournaments.formats.kinds import KINDS
from tournaments.formats.options import MOST_ENTRANTS, OPTIONS, Option, Options
from tournaments.models import Tournament


def _field(name: str, option: Option) -> forms.Field:
    said: dict[str, Any] = {"label": _(option.label), "help_text": option.hint and _(option.hint)}
    if _is_a_tick(option):
        return forms.BooleanField(required=False, **said)
    if option.most == MOST_ENTRANTS:
        return forms.IntegerField(min_value=0, required=False, **said)
    blank = [] if Options().options[name] else [("", _("the same"))]
    each = [(size, str(size)) for size in range(option.least, option.most + 1)]
    return forms.TypedChoiceField(choices=[*blank, *each], coerce=int, required=not blank, **said)


def _is_a_tick(option: Option) -> bool:
    return option.most == option.least + 1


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
    format = forms.ChoiceField(choices=[(kind, kind) for kind in KINDS], initial="swiss")
    buy_in = AmountField(label=_("Buy-in, if any"), required=False)
    prizes = forms.CharField(
        label=_("Prizes by place, %"),
        required=False,
        help_text=_("Such as 50 30 20. Empty: the winner takes all."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields |= {name: _field(name, option) for name, option in OPTIONS.items()}

    @property
    def option_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in OPTIONS]

    def read_format(self, kind: str) -> Format:
        """The page hides the options that a kind does not offer, so they are left out here."""
        asked = self.cleaned_data
        ticked = {n: o.most if asked[n] else o.least for n, o in OPTIONS.items() if _is_a_tick(o)}
        return KINDS[kind].of(asked | ticked).only_offered()

    def draft(self, club: Club) -> drafts.Draft:
        asked = self.cleaned_data
        buy_in = asked["buy_in"] not in {"", "0"} and asked["buy_in"]
        return drafts.Draft(
            asked["name"],
            self.read_format(asked["format"]),
            roster.listed(club, asked["entrants"], "entrants"),
            asked["seeding"],
            self.house_rules(),
            self.read_stake(club),
            money.read(buy_in, club, money.MOST_STAKE, "buy_in") if buy_in else 0,
            _percentages(asked["prizes"]),
        )


def _percentages(typed: str) -> list[int]:
    parts = [part for part in re.split(r"[\s,;/%+\-–—]+", typed) if part]
    if not all(part.isdecimal() and len(part) < 4 for part in parts):
        detail = _("Type whole percentages, first place first: 50 30 20.")
        raise Problem("bad_prizes", detail, field="prizes")
    return list(map(int, parts))


def _initial(option: Option, value: int | None) -> int | None:
    return value == option.most if _is_a_tick(option) else value or None


def terms_of(tournament: Tournament) -> dict[str, Any]:
    rules, club = tournament.format, tournament.club
    return TermsForm.initial_for(tournament.house_rules, tournament.stake, club) | {
        "format": rules.kind,
        **{name: _initial(OPTIONS[name], value) for name, value in rules.options.items()},
        "buy_in": (tournament.buy_in and money.editable(tournament.buy_in, club)) or "",
        "prizes": " ".join(map(str, tournament.prizes)) if tournament.prizes[1:] else "",
    }
