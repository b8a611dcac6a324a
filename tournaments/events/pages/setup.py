"""Setting a tournament up."""

from dataclasses import asdict
from functools import cache
from itertools import count, product
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from scoring.clubs.access import Access, Keyring
from scoring.common import money
from scoring.common.evenings import tonight
from scoring.common.pages import Form, confirmed, form_page, posted, show
from scoring.common.problems import Problem
from scoring.models import Club, Role
from scoring.models.clubs import LONGEST_NAME
from tournaments.common.access import tournament_for
from tournaments.common.stored import by_name
from tournaments.events import drafts, organising, wording
from tournaments.events.pages.draft_form import DraftForm, terms_of
from tournaments.events.refusals import in_desk_terms
from tournaments.formats.kinds import KINDS
from tournaments.formats.options import MOST_ENTRANTS
from tournaments.models import Tournament
from tournaments.seasons import table


class FinalQuery(Form):
    season = forms.UUIDField()
    top = forms.IntegerField(min_value=2)


@form_page
def new_tournament(request: HttpRequest, club_id: UUID) -> HttpResponse:
    """It opens as the last one was, so a club that has played before has only to say yes."""
    club = (access := Keyring(request).club(club_id, Role.ORGANISER)).club
    last = club.tournaments.defer("standings").exclude(opened=0).first()
    initial = terms_of(last) | {"rounds": None} if last else asdict(drafts.USUAL_RULES)
    initial["name"] = _unused_name(club)
    initial["season"] = club.seasons.values_list("pk", flat=True).first()
    if initial.get("seeding") != "rating":
        initial["seeding"] = "lot"
    sets = {_("As last time"): _names(last)} if last else {}
    if final := _final_of(request, club):
        sets, initial = {_("The season's best"): final.pop("names")}, initial | final
    initial["entrants"] = "\n".join(next(iter(sets.values()), []))
    return _show(request, access, DraftForm(club, posted(request), initial=initial), None, sets)


@form_page
def edit(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    access, tournament = tournament_for(Keyring(request), tournament_id, Role.ORGANISER)
    initial = terms_of(tournament) | {
        "name": tournament.name,
        "entrants": "\n".join(_names(tournament)),
        "seen": " ".join(map(str, tournament.entrants.values_list("pk", flat=True))),
        "sign_up": tournament.sign_up,
        "season": tournament.season_id or "",
    }
    form = DraftForm(access.club, posted(request), initial=initial)
    return _show(request, access, form, tournament, {})


@form_page
def delete(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    access, tournament = tournament_for(Keyring(request), tournament_id, Role.ORGANISER)
    return confirmed(
        request,
        access,
        lambda: drafts.delete(tournament),
        back=reverse("tournament", args=[tournament_id]),
        then=reverse("tournaments", args=[access.club.pk]),
        heading=_("Delete “%(name)s”?") % {"name": tournament},
        about=_("Its list of players and its settings are lost. The players stay in the club."),
        yes=_("Delete this tournament"),
    )


def _names(tournament: Tournament) -> list[str]:
    sides = (each.people for each in by_name(tournament.entrants.all()).values())
    return [player.name for side in sides if not any(p.archived for p in side) for player in side]


def _final_of(request: HttpRequest, club: Club) -> dict[str, Any]:
    """A season's page asks for its top few."""
    asked = FinalQuery(request.GET).submit(dict)
    if not asked or not (season := club.seasons.filter(pk=asked["season"]).first()):
        return {}
    points = table.points(season.pk)
    leaders = sorted(
        club.players.filter(pk__in=points, archived=False), key=lambda p: -points[p.pk]
    )
    name = _("Final: %(season)s") % {"season": season}
    said = {"name": name[:LONGEST_NAME], "season": season.pk, "seeding": "season", "playoff": None}
    return said | {
        "names": [each.name for each in leaders[: asked["top"]]],
        "format": "knockout",
        "partners": False,
    }


def _show(
    request: HttpRequest,
    access: Access,
    form: DraftForm,
    tournament: Tournament | None,
    sets: dict[str, list[str]],
) -> HttpResponse:
    if "X-Live" in request.headers:
        shown = form.submit(lambda data: _estimates(access.club, form)) or {}
        return render(request, "events/parts/estimates.html", shown)
    if saved := form.submit(lambda data: _save(access, form, tournament, "start" in request.POST)):
        return redirect("tournament", saved.pk)
    everyone = list(access.club.players.filter(archived=False).values_list("name", flat=True))
    context = {
        "sets": sets | ({_("Everyone"): everyone} if 1 < len(everyone) <= MOST_ENTRANTS else {}),
        "kinds": [(kind, _(each.title), _(each.about)) for kind, each in KINDS.items()],
        "offered": _offered(),
        "sign": money.sign(access.club.currency),
    }
    return show(request, access, "events/setup.html", form=form, tournament=tournament, **context)


def _unused_name(club: Club) -> str:
    first = _("Tournament of %(date)s") % {"date": f"{tonight(club):%d.%m.%Y}"}
    used = set(club.tournaments.filter(name__startswith=first).values_list("name", flat=True))
    names = (first if number == 1 else f"{first} ({number})" for number in count(1))
    return next(name for name in names if name not in used)


def _save(
    access: Access, form: DraftForm, tournament: Tournament | None, start: bool
) -> Tournament:
    draft, asked = form.draft(access.club), form.cleaned_data
    if tournament:
        return drafts.change(
            tournament, draft, asked["seen"].split() if tournament.sign_up else None
        )
    made = drafts.create(access.club, draft, asked["id"])
    if start and not draft.sign_up:
        organising.open_round(access, made, 1)
    return made


@cache
def _offered() -> dict[str, list[str]]:
    """For the page, which hides the other options: by kind, sizes of table, and playoff or none."""
    return {
        f"{kind} {size} {later or ''} {playoff}": sorted(each(size, None, playoff, later).offered())
        for kind, each in KINDS.items()
        for size, later, playoff in product([2, 3, 4], [None, 2, 3, 4], [0, 1])
    }


def _estimates(club: Club, form: DraftForm) -> dict[str, Any]:
    """What each format would take with the players chosen so far, and what is folded away."""

    def estimate(kind: str) -> str:
        try:
            with in_desk_terms():
                return wording.estimate_in_words(form.draft(club, kind))
        except Problem as problem:
            return "" if draft.sign_up else str(problem.detail)

    draft = form.draft(club)
    names = iter(form.cleaned_data["entrants"] if draft.rules.partners else ())
    return {
        "pairs": [f"{name} + {next(names, '?')}" for name in names],
        "said": wording.folded(draft, club)
        | {kind: estimate(kind) if draft.count > 1 else "" for kind in KINDS},
    }
