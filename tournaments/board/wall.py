"""What the hall screen shows, in pages that take turns."""

from collections.abc import Sequence
from typing import Any, TypeVar

from django.conf import settings

from tournaments.board import diagrams
from tournaments.board.board import Board

Item = TypeVar("Item")
TABLES_A_PAGE = {2: 12, 3: 8, 4: 6}
NAMES_A_PAGE, ROWS_A_PAGE, ROWS_BESIDE_THE_CODE = 39, 14, 7


def shown(board: Board) -> dict[str, Any]:
    """A table in play that no bracket has a box for gets a card."""
    is_over = board.event.is_over
    drawn = diagrams.for_a_wall(board) if board.event.status != "cancelled" else []
    boxed = {box.tile.id for diagram in drawn for box in diagram.boxes}
    tiles = [tile for tile in board.playing if tile.id not in boxed] if drawn else board.now
    is_ranked = board.event.status == "finished" or not (drawn or is_over)
    most = ROWS_A_PAGE if is_over else ROWS_BESIDE_THE_CODE
    return {
        "address": settings.PUBLIC_URL,
        "diagrams": drawn,
        "tables": in_pages([] if is_over else tiles, TABLES_A_PAGE[board.event.format.table_size]),
        "names": in_pages(board.by_name, NAMES_A_PAGE),
        "standings": [page for rows in board.groups if is_ranked for page in in_pages(rows, most)],
    }


def in_pages(items: Sequence[Item], most: int) -> list[Sequence[Item]]:
    """As few pages as will hold them, all of about one length."""
    pages = -(-len(items) // most)
    size = -(-len(items) // (pages or 1))
    return [items[page * size :][:size] for page in range(pages)]
