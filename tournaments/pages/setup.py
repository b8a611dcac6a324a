"""Setting a tournament up."""

from dataclasses import asdict
from typing import Any, cast
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from scoring import money
from scoring.access import Access, Keyring
from scoring.evenings import tonight
from scoring.models import Role
from scoring.names import name_key
from scoring.pages.base import form_page, posted, show
from scoring.problems import Problem
from scoring.services import players
from scoring.services.locks import writing
from tournaments import wording
from tournaments.access import tournament_for
from tournaments.formats.format import Kind
from tournaments.models import Tournament
from tournaments.pages.draft_form import DraftForm, terms_of
from tournaments.refusals import worded
from tournaments.services import drafts


@form_page
def new_tournament(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id, Role.ORGANISER)
    last = access.club.tournaments.defer("standings").first()
    initial = terms_of(last) if last else asdict(drafts.USUAL_RULES)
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
    form = DraftForm(posted(request), initial=terms_of(tournament) | initial)
    if "X-Live" not in request.headers:
        change = writing()(lambda data: drafts.change(tournament, form.draft(access.club)))
        if form.submit(change):
            return redirect("tournament", tournament.pk)
    return _show(request, access, form, tournament)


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
