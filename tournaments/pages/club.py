"""The club between games: its page, its ladder and its players' pages."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from scoring.access import Keyring
from scoring.models import Match, Role
from scoring.pages.base import Form, form_page, posted, show
from scoring.paging import page_of
from scoring.record import with_players
from tournaments.profiles import Profile
from tournaments.services import ladder, merging

ON_SHOW, MATCHES_ON_SHOW, A_PAGE = 5, 12, 200
CHART_WIDTH, CHART_HEIGHT = 300, 100


class MergeForm(Form):
    into = forms.TypedChoiceField(label=_("The same person as"), coerce=UUID)


@require_safe
def club_page(request: HttpRequest, club_id: UUID) -> HttpResponse:
    ring = Keyring(request)
    access = ring.club(club_id)
    if access.key and ring.bearer is None:
        ring.hold(access.key.secret)  # home starts its matches in the club last visited
    playing = access.club.matches.filter(status=Match.Status.PLAYING, event=None)
    latest = access.club.tournaments.defer("standings")[: 2 * ON_SHOW]
    context = {
        "matches": with_players(playing.order_by("-started_at"))[:MATCHES_ON_SHOW],
        "has_debts": access.is_member and access.club.players.exclude(balance=0).exists(),
        "running": [each for each in latest if each.status != "finished"],
        "past": [each for each in latest if each.status == "finished"][:3],
        "ratings": list(enumerate(ladder.ranked(access.club)[:ON_SHOW], 1)),
    }
    return show(request, access, "tournaments/club.html", **context)


@require_safe
def ladder_page(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id)
    page = page_of(request, list(enumerate(ladder.ranked(access.club), 1)), A_PAGE)
    current = ladder.is_current(access.club)
    return show(request, access, "tournaments/ladder.html", page=page, current=current)


@require_safe
def player_page(request: HttpRequest, player_id: UUID) -> HttpResponse:
    access, player = Keyring(request).player(player_id, Role.VIEWER)
    profile = Profile.of(player)
    chart = profile.curve and _chart(profile.curve)
    return show(request, access, "tournaments/player.html", profile=profile, chart=chart)


def _chart(curve: list[int]) -> dict[str, object]:
    low, high = min(curve), max(curve)
    across, up = CHART_WIDTH / (len(curve) - 1), CHART_HEIGHT / (high - low or 1)
    points = (f"{at * across:.1f},{(high - each) * up:.1f}" for at, each in enumerate(curve))
    return {"low": low, "high": high, "points": " ".join(points)}


@form_page
def merge_page(request: HttpRequest, player_id: UUID) -> HttpResponse:
    access, player = Keyring(request).player(player_id, Role.ORGANISER)
    form = MergeForm(posted(request))
    others = access.club.players.exclude(pk=player_id).values_list("pk", "name")
    form.fields["into"].choices = [("", "—"), *others]  # type: ignore[attr-defined]
    if kept := form.submit(lambda data: merging.merge(player, data["into"])):
        messages.success(request, _("Done."))
        return redirect("player", kept.pk)
    return show(request, access, "tournaments/merge.html", player=player, form=form)
