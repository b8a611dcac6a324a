"""A live page asks again and again for its board, which is drawn once for everyone."""

from collections.abc import Callable
from typing import Any

from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.cache import get_conditional_response, patch_vary_headers
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from scoring.clubs.access import Access
from scoring.common.pages import show
from tournaments.board.board import Board, board_etag
from tournaments.models import Tournament

Extras = Callable[[Board], dict[str, Any]]


def live_page(
    request: HttpRequest,
    access: Access,
    tournament: Tournament,
    name: str,
    extras: Extras,
    **context: Any,
) -> HttpResponse:
    etag = board_etag(access, tournament)

    def drawn() -> SafeString:
        key = f"{name}:{tournament.pk}:{access.role}:{get_language()}"
        kept_etag, html = caches["boards"].get(key, ("", ""))
        if kept_etag != etag:
            board = Board(tournament)
            shown = {"board": board, "tournament": board.tournament, **extras(board)}
            shown |= {"event": board.event, "access": access, "club": access.club}
            html = render_to_string(f"board/live/{name}.html", shown)
            caches["boards"].set(key, (etag, html))
        return SafeString(html)

    if "X-Live" in request.headers:
        unchanged = get_conditional_response(request, etag=etag)
        response = unchanged or HttpResponse(drawn())
        response["ETag"] = response["X-Live"] = etag
    else:
        context |= {"tournament": tournament, "live": drawn(), "etag": etag}
        response = show(request, access, f"board/{name}.html", **context)
    patch_vary_headers(response, ["X-Live"])
    return response
