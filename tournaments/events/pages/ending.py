"""Ending a tournament early, or cancelling it, once the organiser has seen what follows."""

from typing import get_args
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from scoring.clubs.access import Keyring
from scoring.common.pages import Form, form_page, posted, show
from scoring.models import Role
from tournaments.common.access import tournament_for
from tournaments.common.stored import Stored
from tournaments.events import ending, organising
from tournaments.formats.event import Ending

ON_SHOW = 8


class EndForm(Form):
    prizes = forms.ChoiceField(choices=[(each, each) for each in get_args(Ending)])
    seen = forms.IntegerField()


@form_page
def end(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    access, tournament = tournament_for(Keyring(request), tournament_id, Role.HELPER)
    form = EndForm(posted(request))
    form.submit(lambda data: organising.end(access, tournament, data["prizes"], data["seen"]))
    if form.succeeded:
        return redirect("tournament", tournament_id)
    stored = Stored.read(tournament)
    preview = ending.preview(stored)
    rows = [
        row | {"entrant": stored.entrants[row["player"]]}
        for at, row in enumerate(preview.places)
        if at < ON_SHOW or row["prize"]
    ]
    return show(
        request,
        access,
        "events/end.html",
        tournament=stored.tournament,
        form=form,
        rows=rows,
        unfinished_round=preview.unfinished_round,
        lost=stored.in_words(preview.voided),
        void=stored.matches_of(preview.voided),
    )
