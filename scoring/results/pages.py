from datetime import date
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_safe

from scoring.clubs.access import Keyring
from scoring.common import problems
from scoring.common.evenings import tonight
from scoring.common.pages import show
from scoring.players.avatars import ShortNames
from scoring.results import periods
from scoring.results.table import Results

SPANS = {
    "evening": pgettext_lazy("period", "Evening"),
    "month": _("Month"),
    "year": _("Year"),
    "all": _("All time"),
}


class Asked(forms.Form):
    span = forms.ChoiceField(choices=SPANS, required=False)
    day = forms.DateField(input_formats=["%Y-%m-%d"], required=False)


@require_safe
def results_page(request: HttpRequest, club_id: UUID) -> HttpResponse:
    """`?span=month&day=2025-03-15` is that March. With no `day` it is the latest with a result."""
    access = Keyring(request).club(club_id)
    club, asked = access.club, Asked(request.GET)
    if not asked.is_valid():
        raise problems.not_found()
    if not request.GET and not club.monthly_sums.exists():
        return redirect("roster", club_id)  # a new club comes to this tab to add its players
    span: periods.Span = asked.cleaned_data["span"] or "evening"
    day: date = min(asked.cleaned_data["day"] or periods.latest_evening(club), tonight(club))
    period = periods.around(club, span, day)
    results = Results.of(access, period)
    return show(
        request,
        access,
        "results/results.html",
        results=results,
        names=ShortNames(row.player for row in results.rows),
        title=periods.in_words(period),
        spans=SPANS,
        span=span,
        day=asked.cleaned_data["day"],
        earlier=periods.evening_before(period),
        later=periods.evening_after(period),
        dates=f"since={period.since}&until={period.until}",
    )
