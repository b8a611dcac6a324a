"""The form that states a tournament."""

import re
from dataclasses import replace
from typing import Any, cast
from uuid import UUID

from django import forms
from django.utils.translation import gettext_lazy as _

from engine.rules import HouseRules
from scoring.common import money
from scoring.common.pages import AmountField, NamesField, NewId
from scoring.common.problems import Problem
from scoring.matches.pages.terms import TermsForm
from scoring.models import Club
from tournaments.events import drafts
from tournaments.events.organising import MOST_MINUTES
from tournaments.formats import prizes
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
    id = NewId()
    seen = forms.CharField(required=False, widget=forms.HiddenInput)
    partners = forms.BooleanField(
        label=_("In pairs"),
        help_text=_("Each two that you choose in turn are a pair."),
        required=False,
    )
    sign_up = forms.BooleanField(label=_("Let them sign up"), required=False)
    starts_at = forms.DateTimeField(
        label=_("Date and time"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )
    place = forms.CharField(label=_("Where"), required=False)
    seats = forms.IntegerField(
        label=_("Number of seats"),
        help_text=_("Whoever signs up past the last one waits in turn. A pair takes one."),
        min_value=2,
        max_value=MOST_ENTRANTS,
        required=False,
    )
    minutes = forms.IntegerField(
        label=_("Minutes for a table"),
        help_text=_("Leave empty for no clock."),
        min_value=1,
        max_value=MOST_MINUTES,
        required=False,
    )
    buy_in_cash = forms.BooleanField(
        label=_("Taken in cash at the door"),
        help_text=_("Then neither it nor the prizes go into Settle up."),
        required=False,
    )
    season = forms.TypedChoiceField(
        label=_("Season"), coerce=UUID, empty_value=None, required=False
    )
    is_final = forms.BooleanField(
        label=_("The season's final"),
        help_text=_("It gives no season points, and its winner is the champion."),
        required=False,
    )
    name = forms.CharField(label=_("Tournament name"))
    entrants = NamesField(label=_("Players, one on each line"), required=False)
    seeding = forms.ChoiceField(
        label=_("Seeding"),
        choices=[
            ("lot", _("by lot")),
            ("rating", _("by rating")),
            ("season", _("by the season's table")),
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

    def __init__(self, club: Club, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields |= {name: _field(name, option) for name, option in OPTIONS.items()}
        seasons = list(club.seasons.values_list("pk", "name"))
        cast(Any, self.fields["season"]).choices = [*seasons, ("", _("outside any season"))]
        self.has_seasons = bool(seasons)
        seeding = cast(Any, self.fields["seeding"])
        seeding.choices = [each for each in seeding.choices if seasons or each[0] != "season"]

    @property
    def rule_fields(self) -> list[forms.BoundField]:
        return [each for each in super().rule_fields if each.name != "partners"]

    def house_rules(self) -> HouseRules:
        return replace(super().house_rules(), partners=self.cleaned_data["partners"])

    @property
    def option_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in OPTIONS]

    def read_format(self, kind: str) -> Format:
        """The page hides the options that a kind does not offer, so they are left out here."""
        asked = self.cleaned_data
        ticked = {n: o.most if asked[n] else o.least for n, o in OPTIONS.items() if _is_a_tick(o)}
        sizes = {"table_size": 2, "playoff_table_size": None} if asked["partners"] else {}
        return KINDS[kind].of(asked | ticked | sizes).only_offered()

    def draft(self, club: Club, kind: str = "") -> drafts.Draft:
        asked = self.cleaned_data
        buy_in = asked["buy_in"] not in {"", "0"} and asked["buy_in"]
        draft = drafts.Draft(
            name=asked["name"],
            format=self.read_format(kind or asked["format"]),
            entrants=asked["entrants"],
            seeding=asked["seeding"],
            rules=self.house_rules(),
            stake=self.read_stake(club),
            buy_in=money.read(buy_in, club, money.MOST_STAKE, "buy_in") if buy_in else 0,
            prizes=_percentages(asked["prizes"]),
            buy_in_cash=asked["buy_in_cash"],
            minutes=asked["minutes"],
            sign_up=asked["sign_up"],
            # A form that was opened before the club's first season has no such field.
            season=asked["season"] if "season" in self.data else "latest",
            is_final=asked["is_final"],
            starts_at=asked["starts_at"],
            place=asked["place"],
            seats=asked["seats"],
        )
        is_inherited = asked["prizes"] == self.initial.get("prizes")
        return _with_prizes_for_its_field(draft) if is_inherited else draft

    def clean_seen(self) -> list[UUID]:
        return [forms.UUIDField().clean(each) for each in self.cleaned_data["seen"].split()]


def _with_prizes_for_its_field(draft: drafts.Draft) -> drafts.Draft:
    """Prizes that were left as they came may be for more places than there are this time."""
    if draft.is_filling or not 0 < draft.count < len(draft.prizes):
        return draft
    return replace(draft, prizes=prizes.share(100, draft.prizes, range(1, draft.count + 1)))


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
        "place": tournament.place,
        **{name: getattr(tournament, name) for name in ("minutes", "buy_in_cash", "seeding")},
        **{name: _initial(OPTIONS[name], value) for name, value in rules.options.items()},
        "buy_in": (tournament.buy_in and money.editable(tournament.buy_in, club)) or "",
        "prizes": " ".join(map(str, tournament.prizes)) if tournament.prizes[1:] else "",
    }
