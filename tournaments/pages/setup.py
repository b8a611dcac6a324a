"""Setting a tournament up."""

import re
from dataclasses import asdict, replace
from typing import Any, cast
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from scoring import money
from scoring.access import Access, Keyring
from scoring.evenings import tonight
from scoring.models import Club, Role
from scoring.names import name_key
from scoring.pages.base import form_page, posted, show
from scoring.pages.terms import AmountField, TermsForm
from scoring.problems import Problem
from scoring.services import players
from scoring.services.locks import writing
from tournaments import wording
from tournaments.access import tournament_for
from tournaments.formats.format import Format, Kind
from tournaments.models import Tournament
from tournaments.refusals import worded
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
        buy_in = asked["buy_in"] not in {"", "0"} and asked["buy_in"]
        return drafts.Draft(
            asked["name"],
            self.read_format(asked["format"]),
            [
                each.pk
                for each in players.arrived(
                    club, players.listed(club, asked["entrants"], "entrants")
                )
            ],
            asked["seeding"],
            self.house_rules(),
            self.read_stake(club.currency),
            money.read(buy_in, club.currency, money.MOST_STAKE, "buy_in") if buy_in else 0,
            _percentages(asked["prizes"]) if buy_in or asked["prizes"] != "100" else (),
        )


def _percentages(typed: str) -> list[int]:
    parts = [part for part in re.split(r"[\s,;/%+\-–—]+", typed) if part]
    if not all(part.isdecimal() and len(part) < 4 for part in parts):
        detail = _("Type whole percentages, first place first: 50 30 20.")
        raise Problem("bad_prizes", detail, field="prizes")
    return list(map(int, parts))


@form_page
def new_tournament(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id, Role.ORGANISER)
    last = access.club.tournaments.defer("standings").first()
    initial = _terms_of(last) if last else asdict(drafts.USUAL_RULES)
    initial["name"] = _("Tournament of %(date)s") % {"date": f"{tonight(access.club):%d.%m.%Y}"}
    form = DraftForm(posted(request), initial=initial)
    if "X-Live" not in request.headers:
        create = writing()(lambda data: drafts.create(access.club, form.draft(access.club)))
        if tournament := form.submit(create):
            return redirect("tournament", tournament.pk)
    return _show(request, access, form, None)


@form_page
def edit(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    access, tournament = tournament_for(Keyring(request), tournament_id, Role.ORGANISER)
    if "delete" in request.POST:
        drafts.delete(tournament)
        return redirect("tournaments", access.club.pk)
    names = tournament.entrants.values_list("player__name", flat=True)
    initial = {
        "name": tournament.name,
        "entrants": "\n".join(names),
        "seeding": "listed",
        "rounds": tournament.format.rounds,
    }
    form = DraftForm(posted(request), initial=_terms_of(tournament) | initial)
    if "X-Live" not in request.headers:
        change = writing()(lambda data: drafts.change(tournament, form.draft(access.club)))
        if form.submit(change):
            return redirect("tournament", tournament.pk)
    return _show(request, access, form, tournament)


def _terms_of(tournament: Tournament) -> dict[str, Any]:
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
        "prizes": " ".join(map(str, tournament.prizes)),
    }


def _show(
    request: HttpRequest, access: Access, form: DraftForm, tournament: Tournament | None
) -> HttpResponse:
    if "X-Live" in request.headers:
        form.is_valid()
        return show(request, access, "tournaments/parts/estimates.html", **_estimates(access, form))
    context = {
        "known": access.club.players.filter(archived=False),
        "kinds": [(kind, name, wording.ABOUT[kind]) for kind, name in wording.KINDS.items()],
        "sign": money.sign(access.club.currency),
    }
    return show(
        request, access, "tournaments/setup.html", form=form, tournament=tournament, **context
    )


def _estimates(access: Access, form: DraftForm) -> dict[str, Any]:
    """What each format would take with the players listed so far."""
    typed = getattr(form, "cleaned_data", {}).get("entrants")
    try:
        names = players.listed(access.club, typed, "entrants") if typed else []
    except Problem as problem:
        return {"problem": problem, "kinds": dict.fromkeys(wording.KINDS, "")}
    known = players.name_keys(access.club)

    def estimate(kind: Kind) -> str:
        try:
            with worded():
                rules = form.read_format(kind).for_entrants(len(names))
        except Problem as problem:
            return str(problem.detail)
        return wording.estimate_in_words(rules.estimate(len(names)))

    return {
        "names": names,
        "new": [name for name in names if name_key(name) not in known],
        "kinds": {kind: estimate(cast(Kind, kind)) if names[1:] else "" for kind in wording.KINDS},
    }
