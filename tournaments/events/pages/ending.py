"""Ending a tournament early, or cancelling it, once the organiser has seen what follows."""

from contextlib import suppress
from typing import Any, get_args
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from engine.errors import Refused
from scoring.clubs.access import Keyring
from scoring.common.pages import form_page, posted, show
from scoring.matches.hosts import Consent
from scoring.models import Role
from tournaments.common.access import tournament_for
from tournaments.common.prizes import won
from tournaments.common.stored import Stored
from tournaments.events import organising
from tournaments.events.pages.asking import AskingForm
from tournaments.formats import desk
from tournaments.formats.event import Ending

ON_SHOW = 8


class EndForm(AskingForm):
    prizes = forms.ChoiceField(choices=[(each, each) for each in get_args(Ending)])
    seen = forms.IntegerField()


@form_page
def end(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    access, tournament = tournament_for(Keyring(request), tournament_id, Role.ORGANISER)
    form = EndForm(posted(request))

    def act(consent: Consent) -> None:
        asked = form.cleaned_data
        organising.end(access, tournament, asked["prizes"], Consent(consent.void), asked["seen"])

    if form.is_agreed(act):
        return redirect("tournament", tournament_id)
    stored = Stored.read(tournament)
    lost = desk.unseated(stored.event, desk.end(stored.event, "refund"))
    context = {
        "lost": stored.in_words(lost),
        "void": stored.matches_of(lost),
        "rows": _rows(stored),
    }
    return show(
        request, access, "events/end.html", tournament=stored.tournament, form=form, **context
    )


def _rows(stored: Stored) -> list[dict[str, Any]]:
    """The top places and every prize, were it to end now."""
    if stored.event.status != "running":
        return []
    with suppress(Refused):
        prizes = won(stored, ended := desk.end(stored.event, "standings"))
        rows = ((row.place, stored.entrants[row.player]) for row in ended.standings())
        return [
            {"place": place, "entrant": entrant, "prize": prizes.get(entrant)}
            for at, (place, entrant) in enumerate(rows)
            if at < ON_SHOW or prizes.get(entrant)
        ]
    return []
