"""The ladder, and each player's page."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from scoring.clubs.access import Access, Keyring
from scoring.common.live import live_page
from scoring.models import Player, Role
from tournaments.ladder import ladder
from tournaments.ladder.profiles import Profile
from tournaments.models.ladder import PROVISIONAL_UNTIL

CHART_WIDTH, CHART_HEIGHT = 300, 100


@require_safe
def ladder_page(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id)
    return _live(request, access, "ladder", lambda: {"rungs": ladder.Rungs.of(access.club)})


@require_safe
def player_page(request: HttpRequest, player_id: UUID) -> HttpResponse:
    access, player = Keyring(request).owned(Player, player_id, Role.VIEWER)

    def shown() -> dict[str, Any]:
        profile = Profile.of(player)
        return {"profile": profile, "chart": profile.curve and _chart(profile.curve)}

    return _live(request, access, "player", shown, player=player)


def _live(
    request: HttpRequest,
    access: Access,
    name: str,
    shown: Callable[[], dict[str, Any]],
    **context: Any,
) -> HttpResponse:
    """Figures that lag say so, and are replaced when Celery has caught up."""
    state = ladder.state(access.club)

    def render() -> str:
        figures = {"club": access.club, "state": state, "least": PROVISIONAL_UNTIL, **shown()}
        return render_to_string(f"ladder/live/{name}.html", figures)

    etag = ladder.ladder_etag(state, access.club)
    return live_page(request, access, f"ladder/{name}.html", etag, render, **context)


def _chart(curve: list[int]) -> dict[str, object]:
    low, high = min(curve), max(curve)
    across, up = CHART_WIDTH / (len(curve) - 1), CHART_HEIGHT / (high - low or 1)
    points = (f"{at * across:.1f},{(high - each) * up:.1f}" for at, each in enumerate(curve))
    return {"low": low, "high": high, "points": " ".join(points)}
