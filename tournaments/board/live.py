"""A board is drawn once for everyone."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import get_language

from scoring.clubs.access import Access
from scoring.common.live import live_page
from scoring.common.shared import once
from tournaments.board.board import Board, board_edition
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
    edition = board_edition(access, tournament)

    def draw() -> str:
        board = Board(tournament)
        shown = {"board": board, "tournament": board.tournament, "outline": board.outline}
        shown |= {"event": board.event, "access": access, "club": access.club, **extras(board)}
        return render_to_string(f"board/live/{name}.html", shown)

    drawn = partial(once, (name, tournament.pk, access.role, get_language()), edition.etag, draw)

    return live_page(
        request, access, f"board/{name}.html", edition, drawn, tournament=tournament, **context
    )
