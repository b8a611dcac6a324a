"""A board is drawn once for everyone."""

from collections.abc import Callable
from typing import Any

from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import get_language

from scoring.clubs.access import Access
from scoring.common.live import live_page
from tournaments.board.board import Board, board_etag
from tournaments.models import Tournament

Extras = Callable[[Board], dict[str, Any]]


def live_board(
    request: HttpRequest,
    access: Access,
    tournament: Tournament,
    name: str,
    extras: Extras,
    **context: Any,
) -> HttpResponse:
    etag = board_etag(access, tournament)

    def drawn() -> str:
        key = f"{name}:{tournament.pk}:{access.role}:{get_language()}"
        kept_etag, html = caches["boards"].get(key, ("", ""))
        if kept_etag != etag:
            board = Board(tournament)
            shown = {"board": board, "tournament": board.tournament, **extras(board)}
            shown |= {"event": board.event, "access": access, "club": access.club}
            html = render_to_string(f"board/live/{name}.html", shown)
            caches["boards"].set(key, (etag, html))
        return str(html)

    return live_page(
        request, access, f"board/{name}.html", etag, drawn, tournament=tournament, **context
    )
