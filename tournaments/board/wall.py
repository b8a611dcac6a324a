"""What the hall screen shows. `static/board/fitting.js` divides it into pages."""

from typing import Any

from django.conf import settings

from tournaments.board import diagrams
from tournaments.board.board import Board


def shown(board: Board) -> dict[str, Any]:
    """A table in play that no bracket has a box for gets a card."""
    event = board.event
    brackets = diagrams.for_a_wall(board) if event.status != "cancelled" else []
    boxed = {tile.id for part in brackets for diagram in part for tile in diagram.tiles}
    tiles = [tile for tile in board.playing if tile.id not in boxed] if brackets else board.now
    is_ranked = event.status == "finished" or not (brackets or event.is_over)
    return {
        "address": settings.PUBLIC_URL,
        "brackets": brackets,
        "tiles": [] if event.is_over else tiles,
        "standings": board.groups if is_ranked else [],
    }
