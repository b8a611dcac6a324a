"""Last night's matches on one screen."""

from datetime import timedelta
from typing import Any
from uuid import UUID, uuid4

from django import forms
from django.contrib import messages
from django.forms import BoundField
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from engine.payout import Stake
from engine.rules import MAX_PLAYERS, HouseRules
from scoring.clubs.access import Access, Keyring
from scoring.common import money
from scoring.common.evenings import tonight
from scoring.common.pages import Form, NewId, form_page, posted, show
from scoring.common.problems import Problem
from scoring.evening.tonight import Tonight
from scoring.imports import paper
from scoring.matches.pages.terms import TermsForm
from scoring.models import Club, Role

SEATS = range(MAX_PLAYERS)


class EveningForm(TermsForm):
    row_id = NewId()
    date = forms.DateField(
        label=_("The evening of"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )


class MatchForm(Form):
    stopped = forms.BooleanField(label=_("Stopped at this score"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for seat in SEATS:
            name = {"list": "names", "autocomplete": "off", "autocapitalize": "words"}
            name |= {"placeholder": str(_("Name")), "aria-label": f"{_('Player')} {seat + 1}"}
            total = {"inputmode": "numeric", "aria-label": f"{_('Points')} {seat + 1}"}
            total["placeholder"] = str(_("Points"))
            self.fields[f"name{seat}"] = forms.CharField(
                widget=forms.TextInput(name), required=False
            )
            self.fields[f"total{seat}"] = forms.IntegerField(
                widget=forms.TextInput(total), min_value=0, max_value=999, required=False
            )

    def seats(self) -> list[tuple[BoundField, BoundField]]:
        return [(self[f"name{seat}"], self[f"total{seat}"]) for seat in SEATS]

    def typed(self, number: int, rules: HouseRules) -> paper.Typed | None:
        """None, if it has no points: the names may only have been copied from the one above."""
        sent = self.cleaned_data
        seats = [(sent.get(f"name{seat}"), sent.get(f"total{seat}")) for seat in SEATS]
        if all(total is None for _name, total in seats):
            return None
        names = [name for name, _total in seats if name]
        totals = [total for name, total in seats if name and total is not None]
        has_stray_total = any(not name and total is not None for name, total in seats)
        if rules.partners and totals[2:] in ([], totals[:2]):
            totals = totals[:2]  # partners share them
        elif len(totals) < len(names):
            has_stray_total = True
        if has_stray_total:
            raise Problem(
                "invalid", _("Each player needs a name and a number of points."), match=number
            )
        return paper.Typed(number, names, totals, sent["stopped"])


MatchForms = forms.formset_factory(
    MatchForm, max_num=paper.MOST_MATCHES, absolute_max=paper.MOST_MATCHES, validate_max=True
)


@form_page
def paper_page(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id, Role.MEMBER)
    club = access.club
    form = EveningForm(posted(request), initial=_as_usual(club))
    matches = MatchForms(posted(request))
    if form.is_bound and not matches.is_valid():
        form.add_error(None, _("Check what is marked below."))
    if form.submit(lambda data: _record(access, form, matches.forms)):
        messages.success(request, _("Saved."))
        return redirect("matches", club_id)
    return show(
        request,
        access,
        "imports/paper.html",
        form=form,
        matches=matches,
        names=club.players.filter(archived=False).values_list("name", flat=True),
        sign=money.sign(club.currency),
    )


def _as_usual(club: Club) -> dict[str, Any]:
    like = Tonight(club).match_for_forms
    rules, stake = (like.house_rules, like.stake) if like else (HouseRules(), Stake())
    # Partners would be folded out of sight, and then refuse every match of two or three.
    own = {"date": tonight(club) - timedelta(days=1), "partners": False}
    return TermsForm.initial_for(rules, stake, club) | own


def _record(access: Access, form: EveningForm, matches: list[MatchForm]) -> bool:
    rules = form.house_rules()
    try:
        typed = [each.typed(number, rules) for number, each in enumerate(matches)]
        if not any(typed):
            raise Problem("invalid", _("Type the players and points of at least one match."))
        paper.record(
            access,
            list(filter(None, typed)),
            evening=form.cleaned_data["date"],
            rules=rules,
            stake=form.read_stake(access.club),
            request_id=form.cleaned_data["row_id"] or uuid4(),
        )
    except Problem as problem:
        if "match" not in problem.extra:
            raise
        matches[problem.extra["match"]].add_error(None, problem.detail)
        raise Problem("invalid", _("Check what is marked below.")) from problem
    return True
