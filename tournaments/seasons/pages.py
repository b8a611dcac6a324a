"""A season's page, and the organiser's forms for it."""

from functools import partial
from typing import Any, cast
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from scoring.clubs.access import Keyring
from scoring.common.evenings import tonight
from scoring.common.live import live_page
from scoring.common.pages import Form, NewId, confirmed, form_page, posted, show, way_back
from scoring.models import Role
from scoring.models.clubs import LONGEST_NAME
from tournaments.common.access import tournament_for
from tournaments.models import Season, Tournament
from tournaments.seasons import seasons
from tournaments.seasons.race import race
from tournaments.seasons.shown import Shown, season_edition

FINALS, TO_ADD = (2, 4, 8, 16, 32), 30


class SeasonForm(Form):
    id = NewId()
    name = forms.CharField(label=_("Title"), max_length=LONGEST_NAME)
    best = forms.IntegerField(
        label=_("How many of a player's best evenings count"),
        help_text=_("Leave it empty to count them all."),
        min_value=1,
        max_value=seasons.MOST_BEST,
        required=False,
    )


class MoveForm(Form):
    season = forms.TypedChoiceField(
        label=_("Season"), coerce=UUID, empty_value=None, required=False
    )

    def __init__(self, data: Any, tournament: Tournament) -> None:
        super().__init__(data, initial={"season": tournament.season_id})
        named = tournament.club.seasons.values_list("pk", "name")
        cast(forms.ChoiceField, self.fields["season"]).choices = [("", _("none")), *named]


@require_safe
def season_page(request: HttpRequest, season_id: UUID) -> HttpResponse:
    access, season = Keyring(request).owned(Season, season_id, Role.VIEWER)

    def drawn() -> str:
        shown = Shown(season)
        finals = [top for top in FINALS if access.is_organiser and top <= len(shown.rows)]
        context = {"season": season, "shown": shown, "race": race(shown), "finals": finals}
        return render_to_string("seasons/live/season.html", context)

    context = {"season": season}
    return live_page(
        request, access, "seasons/season.html", season_edition(access, season), drawn, **context
    )


@form_page
def new_season(request: HttpRequest, club_id: UUID) -> HttpResponse:
    club = (access := Keyring(request).club(club_id, Role.ORGANISER)).club
    name = _("Season %(year)s") % {"year": tonight(club).year}
    form = SeasonForm(posted(request), initial={"name": name})
    if made := form.submit(
        lambda data: seasons.start(club, data["name"], data["best"], data["id"])
    ):
        return redirect("season", made.pk)
    return show(request, access, "seasons/edit.html", form=form)


@form_page
def edit(request: HttpRequest, season_id: UUID) -> HttpResponse:
    access, season = Keyring(request).owned(Season, season_id, Role.ORGANISER)
    form = SeasonForm(posted(request), initial={"name": season.name, "best": season.best})
    if form.submit(lambda data: seasons.change(season, data["name"], data["best"])):
        return redirect("season", season_id)
    found = access.club.tournaments.defer("standings").exclude(status="cancelled")
    others = found.filter(season=None)[:TO_ADD]
    listed = sorted([*found.filter(season=season), *others], key=lambda each: each.created_at)
    return show(request, access, "seasons/edit.html", form=form, season=season, listed=listed[::-1])


@form_page
def delete(request: HttpRequest, season_id: UUID) -> HttpResponse:
    access, season = Keyring(request).owned(Season, season_id, Role.ORGANISER)
    return confirmed(
        request,
        access,
        lambda: seasons.delete(season),
        back=reverse("season", args=[season_id]),
        then=reverse("tournaments", args=[access.club.pk]),
        heading=_("Delete “%(name)s”?") % {"name": season},
        about=_("Its tournaments stay, and can be put in another season."),
        yes=_("Delete this season"),
    )


@form_page
def season_of(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    access, tournament = tournament_for(Keyring(request), tournament_id, Role.ORGANISER)
    form = MoveForm(posted(request), tournament)
    if form.is_done(partial(seasons.move, tournament)):
        return redirect(way_back(request, "tournament", tournament_id))
    return show(request, access, "seasons/move.html", form=form, tournament=tournament)
