"""A season's page, and the organiser's forms for it."""

from functools import partial
from typing import Any, cast
from uuid import UUID

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from scoring.clubs.access import Keyring
from scoring.common.evenings import tonight
from scoring.common.live import live_page
from scoring.common.pages import Form, NewId, confirmed, form_page, posted, show
from scoring.models import Role
from scoring.models.clubs import LONGEST_NAME
from tournaments.common.access import tournament_for
from tournaments.models import Season, Tournament
from tournaments.seasons import seasons
from tournaments.seasons.race import race
from tournaments.seasons.shown import Shown, season_etag

FINALS = 2, 4, 8, 16, 32
TO_ADD = 30
PLAYERS_A_PAGE, EVENINGS_A_PAGE = 50, 20


class SeasonForm(Form):
    id = NewId()
    name = forms.CharField(label=_("Title"), max_length=LONGEST_NAME)
    best = forms.IntegerField(
        label=_("How many of a player's best results count"),
        help_text=_("Leave it empty to count them all."),
        min_value=1,
        max_value=seasons.MOST_BEST,
        required=False,
    )


class ListingForm(Form):
    """The button that was tapped in a season's list of tournaments."""

    add = forms.UUIDField(required=False)
    take_out = forms.UUIDField(required=False)


class MoveForm(Form):
    season = forms.TypedChoiceField(
        label=_("Season"), coerce=UUID, empty_value=None, required=False
    )
    is_final = forms.TypedChoiceField(
        label=_("It counts as"),
        choices=[
            ("no", _("a tournament that gives points")),
            ("yes", _("the final, which names the champion")),
        ],
        coerce=lambda chosen: chosen == "yes",
        empty_value=None,
        required=False,
    )

    def __init__(self, data: Any, tournament: Tournament) -> None:
        is_final = "yes" if tournament.is_final else "no"
        super().__init__(data, initial={"season": tournament.season_id, "is_final": is_final})
        named = tournament.club.seasons.values_list("pk", "name")
        cast(forms.ChoiceField, self.fields["season"]).choices = [("", _("none")), *named]


@require_safe
def season_page(request: HttpRequest, season_id: UUID) -> HttpResponse:
    access, season = Keyring(request).owned(Season, season_id, Role.VIEWER)

    def render() -> str:
        shown = Shown(season)
        players = Paginator(shown.rows, PLAYERS_A_PAGE).get_page(request.GET.get("page"))
        latest_first = range(len(shown.evenings))[::-1]
        evenings = Paginator(latest_first, EVENINGS_A_PAGE).get_page(request.GET.get("evenings"))
        columns = slice(min(evenings, default=0), max(evenings, default=0) + 1)
        context = {
            "season": season,
            "shown": shown,
            "players": players,
            "evenings": evenings,
            "headings": shown.headings[columns],
            "rows": [(row, row.cells[columns]) for row in players],
            "race": race(shown),
            "finals": [top for top in FINALS if access.runs_the_evening and top <= len(shown.rows)],
        }
        return render_to_string("seasons/live/season.html", context)

    etag = season_etag(access, season)
    return live_page(request, access, "seasons/season.html", etag, render, season=season)


@form_page
def new_season(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id, Role.HELPER)
    club = access.club
    name = _("Season %(year)s") % {"year": tonight(club).year}
    form = SeasonForm(posted(request), initial={"name": name})
    if made := form.submit(
        lambda data: seasons.start(access, data["name"], data["best"], data["id"])
    ):
        return redirect("season", made.pk)
    back = reverse("tournaments", args=[club_id])
    return show(request, access, "seasons/edit.html", form=form, back=back)


@form_page
def edit(request: HttpRequest, season_id: UUID) -> HttpResponse:
    access, season = Keyring(request).owned(Season, season_id, Role.HELPER)
    form = SeasonForm(posted(request), initial={"name": season.name, "best": season.best})
    tapped = ListingForm(request.POST).submit(dict) or {}
    moved = access.club.tournaments.filter(pk__in=filter(None, tapped.values())).first()

    def save(data: dict[str, Any]) -> None:
        seasons.change(access, season, data["name"], data["best"])
        if moved:
            seasons.move(access, moved, season.pk if tapped["add"] else None)

    form.submit(save)
    if form.succeeded:
        return redirect(request.path if moved else reverse("season", args=[season_id]))
    found = access.club.tournaments.defer("standings").exclude(status="cancelled")
    others = found.filter(season=None)[:TO_ADD]
    listed = sorted([*found.filter(season=season), *others], key=lambda each: each.created_at)
    return show(
        request,
        access,
        "seasons/edit.html",
        form=form,
        season=season,
        listed=listed[::-1],
        back=reverse("season", args=[season_id]),
    )


@form_page
def delete(request: HttpRequest, season_id: UUID) -> HttpResponse:
    access, season = Keyring(request).owned(Season, season_id, Role.HELPER)
    return confirmed(
        request,
        access,
        lambda: seasons.delete(access, season),
        back=reverse("season", args=[season_id]),
        then=reverse("tournaments", args=[access.club.pk]),
        heading=_("Delete “%(name)s”?") % {"name": season},
        about=_("Its tournaments stay, and can be put in another season."),
        yes=_("Delete this season"),
    )


@form_page
def season_of(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    access, tournament = tournament_for(Keyring(request), tournament_id, Role.HELPER)
    form = MoveForm(posted(request), tournament)
    if form.is_done(partial(seasons.move, access, tournament)):
        return redirect("tournament", tournament_id)
    return show(request, access, "seasons/move.html", form=form, tournament=tournament)
