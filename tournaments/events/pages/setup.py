"""Setting a tournament up."""

from dataclasses import asdict
from functools import cache, partial
from itertools import product
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from scoring.clubs.access import Access, Keyring
from scoring.common import money
from scoring.common.evenings import tonight
from scoring.common.names import name_key
from scoring.common.pages import form_page, posted, show
from scoring.common.problems import Problem
from scoring.models import Role
from scoring.players import roster
from tournaments.common.access import tournament_for
from tournaments.events import drafts
from tournaments.events.pages.draft_form import DraftForm, terms_of
from tournaments.events.refusals import in_desk_terms
from tournaments.events.wording import estimate_in_words
from tournaments.formats.kinds import KINDS
from tournaments.models import Tournament


@form_page
def new_tournament(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id, Role.ORGANISER)
    last = access.club.tournaments.defer("standings").first()
    initial = terms_of(last) | {"rounds": None} if last else asdict(drafts.USUAL_RULES)
    initial["name"] = _("Tournament of %(date)s") % {"date": f"{tonight(access.club):%d.%m.%Y}"}
    form = DraftForm(posted(request), initial=initial)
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
    }
    form = DraftForm(posted(request), initial=terms_of(tournament) | initial)
    return _show(request, access, form, tournament)


def _show(
    request: HttpRequest, access: Access, form: DraftForm, tournament: Tournament | None
) -> HttpResponse:
    if "X-Live" in request.headers:
        form.is_valid()
        return show(request, access, "events/parts/estimates.html", **_estimates(access, form))
    save = partial(drafts.change, tournament) if tournament else partial(drafts.create, access.club)
    if saved := form.submit(lambda data: save(form.draft(access.club))):
        return redirect("tournament", saved.pk)
    context = {
        "known": access.club.players.filter(archived=False),
        "kinds": [(kind, _(each.title), _(each.about)) for kind, each in KINDS.items()],
        "offered": _offered(),
        "sign": money.sign(access.club.currency),
    }
    return show(request, access, "events/setup.html", form=form, tournament=tournament, **context)


@cache
def _offered() -> dict[str, list[str]]:
    """For the page, which hides the other options: by kind, sizes of table, and playoff or none."""
    return {
        f"{kind} {size} {later or ''} {playoff}": sorted(each(size, None, playoff, later).offered())
        for kind, each in KINDS.items()
        for size, later, playoff in product([2, 3, 4], [None, 2, 3, 4], [0, 1])
    }


def _estimates(access: Access, form: DraftForm) -> dict[str, Any]:
    """What each format would take with the players listed so far."""
    typed = getattr(form, "cleaned_data", {}).get("entrants")
    try:
        names = roster.listed(access.club, typed, "entrants") if typed else []
    except Problem as problem:
        return {"problem": problem, "kinds": dict.fromkeys(KINDS, "")}
    known = roster.name_keys(access.club)

    def estimate(kind: str) -> str:
        try:
            with in_desk_terms():
                rules = form.read_format(kind).for_entrants(len(names))
        except Problem as problem:
            return str(problem.detail)
        return estimate_in_words(rules.estimate(len(names)))

    return {
        "names": names,
        "new": [name for name in names if name_key(name) not in known],
        "kinds": {kind: estimate(kind) if names[1:] else "" for kind in KINDS},
    }
