"""The ladder, and each player's page."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from scoring.clubs.access import Keyring
from scoring.common.pages import show
from scoring.common.paging import page_of
from scoring.models import Player, Role
from tournaments.ladder import ratings
from tournaments.ladder.profiles import Profile

A_PAGE = 200
CHART_WIDTH, CHART_HEIGHT = 300, 100


@require_safe
def ladder_page(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id)
    page = page_of(request, list(enumerate(ratings.ranked(access.club), 1)), A_PAGE)
    current = ratings.is_current(access.club)
    return show(request, access, "ladder/ladder.html", page=page, current=current)


@require_safe
def player_page(request: HttpRequest, player_id: UUID) -> HttpResponse:
    access, player = Keyring(request).owned(Player, player_id, Role.VIEWER)
    profile = Profile.of(player)
    chart = profile.curve and _chart(profile.curve)
    return show(request, access, "ladder/player.html", profile=profile, chart=chart)


def _chart(curve: list[int]) -> dict[str, object]:
    low, high = min(curve), max(curve)
    across, up = CHART_WIDTH / (len(curve) - 1), CHART_HEIGHT / (high - low or 1)
    points = (f"{at * across:.1f},{(high - each) * up:.1f}" for at, each in enumerate(curve))
    return {"low": low, "high": high, "points": " ".join(points)}
