"""Setting a tournament up."""

from dataclasses import asdict
from functools import cache
from itertools import count, product
from typing import Any
from uuid import UUID

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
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
from tournaments.models import EntrantRow, Season, Tournament
from tournaments.seasons.finals import Cut


class FinalQuery(Form):
    season = forms.UUIDField()
    top = forms.IntegerField(min_value=2)


@form_page
def new_tournament(request: HttpRequest, club_id: UUID) -> HttpResponse:
    """It opens as the last one was, so a club that has played before has only to say yes."""
    access = Keyring(request).club(club_id, Role.HELPER)
    club = access.club
    last = club.tournaments.defer("standings").exclude(opened=0).first()
    initial = terms_of(last) | {"rounds": None} if last else asdict(drafts.USUAL_RULES)
    initial["name"] = _unused_name(club)
    initial["season"] = _open_season(club) or ""
    if initial.get("seeding") != "rating":
        initial["seeding"] = "lot"
    sets = {_("As last time"): _names(last.entrants)} if last else {}
    cut = _asked_cut(request, club)
    if cut:
        sets = {_("The season's best"): [player.name for player in cut.players]}
        initial |= _terms_of_final(cut.season)
    initial["entrants"] = "\n".join(next(iter(sets.values()), []))
    form = DraftForm(club, posted(request), initial=initial)
    return _show(request, access, form, tournament=None, sets=sets, cut=cut)


@form_page
def edit(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    access, tournament = tournament_for(Keyring(request), tournament_id, Role.HELPER)
    initial = terms_of(tournament) | {
        "name": tournament.name,
        "entrants": "\n".join(_names(tournament.listed.all())),
        "seen": " ".join(map(str, drafts.people_in(tournament.listed.all()))),
        "sign_up": tournament.sign_up,
        "starts_at": tournament.starts_at,
        "seats": tournament.seats,
        "is_final": tournament.is_final,
        "season": tournament.season_id or "",
    }
    form = DraftForm(access.club, posted(request), initial=initial)
    return _show(request, access, form, tournament=tournament, sets={}, cut=None)


@form_page
def delete(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    access, tournament = tournament_for(Keyring(request), tournament_id, Role.HELPER)
    return confirmed(
        request,
        access,
        lambda: drafts.delete(access, tournament),
        back=reverse("tournament", args=[tournament_id]),
        then=reverse("tournaments", args=[access.club.pk]),
        heading=_("Delete “%(name)s”?") % {"name": tournament},
        about=_("Its list of players and its settings are lost. The players stay in the club."),
        yes=_("Delete this tournament"),
    )


def _names(rows: QuerySet[EntrantRow]) -> list[str]:
    sides = (each.people for each in by_name(rows.order_by(*drafts.AS_LISTED)).values())
    return [player.name for side in sides if not any(p.archived for p in side) for player in side]


def _open_season(club: Club) -> UUID | None:
    """The latest, until it has its champion."""
    latest = club.seasons.values_list("pk", flat=True).first()
    is_over = club.tournaments.filter(season=latest, is_final=True, status="finished").exists()
    return None if is_over else latest


def _asked_cut(request: HttpRequest, club: Club) -> Cut | None:
    """A season's page asks for its top few."""
    asked = FinalQuery(request.GET).submit(dict)
    if not asked or not (season := club.seasons.filter(pk=asked["season"]).first()):
        return None
    return Cut.of(season, asked["top"])


def _terms_of_final(season: Season) -> dict[str, Any]:
    name = _("Final: %(season)s") % {"season": season}
    return {
        "name": name[:LONGEST_NAME],
        "season": season.pk,
        "is_final": True,
        "seeding": "season",
        "format": "knockout",
        "playoff": None,
        "partners": False,
    }


def _show(
    request: HttpRequest,
    access: Access,
    form: DraftForm,
    tournament: Tournament | None,
    sets: dict[str, list[str]],
    cut: Cut | None,
) -> HttpResponse:
    with timezone.override(access.club.time_zone):  # in which the start is typed
        form.is_valid()
    if "X-Live" in request.headers:
        shown = form.submit(lambda data: _estimates(access.club, form)) or {}
        return render(request, "events/parts/estimates.html", shown)
    if saved := form.submit(lambda data: _save(access, form, tournament, "start" in request.POST)):
        return redirect("tournament", saved.pk)
    if tournament:
        back = reverse("tournament", args=[tournament.pk])
    else:
        back = reverse("tournaments", args=[access.club.pk])
    everyone = list(access.club.players.filter(archived=False).values_list("name", flat=True))
    if 1 < len(everyone) <= MOST_ENTRANTS:
        sets = sets | {_("Everyone"): everyone}
    if sets:
        sets = sets | {_("Nobody yet"): []}
    is_in_doubt = cut and (cut.level or cut.archived)
    context = {
        "sets": sets,
        "kinds": [(kind, _(each.title), _(each.about)) for kind, each in KINDS.items()],
        "offered": _offered(),
        "cut": cut,
        "shows_players": is_in_doubt or "players" in request.GET or not form["entrants"].value(),
        "back": back,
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
    draft = form.draft(access.club)
    asked = form.cleaned_data
    if tournament:
        return drafts.change(access, tournament, draft, seen=asked["seen"])
    made = drafts.create(access, draft, asked["id"])
    if start and not draft.is_filling:
        organising.open_round(access, made, 1)
    return made


@cache
def _offered() -> dict[str, list[str]]:
    """For the page, which hides the other options: by kind, sizes of table, and playoff or none."""
    offered = {}
    for kind, size, later, playoff in product(KINDS, [2, 3, 4], [None, 2, 3, 4], [0, 1]):
        chosen = KINDS[kind](table_size=size, playoff=playoff, playoff_table_size=later)
        offered[f"{kind} {size} {later or ''} {playoff}"] = sorted(chosen.offered())
    return offered


def _estimates(club: Club, form: DraftForm) -> dict[str, Any]:
    """What each format would take with the players chosen so far, and what is folded away."""

    def estimate(kind: str) -> str:
        try:
            with in_desk_terms():
                return wording.estimate_in_words(form.draft(club, kind))
        except Problem as problem:
            return "" if draft.is_filling else str(problem.detail)

    draft = form.draft(club)
    names = iter(form.cleaned_data["entrants"] if draft.rules.partners else ())
    return {
        "pairs": [f"{name} + {next(names, '?')}" for name in names],
        "estimates": wording.folded(draft, club)
        | {kind: estimate(kind) if draft.count > 1 else "" for kind in KINDS},
    }
