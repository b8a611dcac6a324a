from collections.abc import Sequence
from itertools import groupby
from typing import Any

from django import template
from django.template.defaultfilters import floatformat

from tournaments.board import wording
from tournaments.board.board import Board, Tile

register = template.Library()
register.filter(wording.format_in_words)
register.filter(wording.progress)
register.filter(wording.table_name)


@register.filter
def round_name(tile: Tile, board: Board) -> str:
    return wording.round_name(board.event, tile.table)


@register.filter
def group_letter(group: int) -> str:
    return chr(ord("A") + group) if group < 26 else str(group + 1)


@register.filter
def in_pages(items: Sequence[Any], most: int) -> list[Sequence[Any]]:
    """As few pages as will hold them, all of about one length."""
    pages = -(-len(items) // most)
    size = -(-len(items) // (pages or 1))
    return [items[page * size :][:size] for page in range(pages)]


@register.inclusion_tag("board/parts/standings.html", takes_context=True)
def standings(context: dict[str, Any], board: Board) -> dict[str, Any]:
    """One table, or one for each group until the playoff has ranked them together."""
    event, rows = board.event, board.rows
    by_group = event.format.groups > 1 and not event.bracket
    ordered = sorted(rows, key=lambda row: row["group"]) if by_group else rows
    access = context["access"]
    prizes = board.prizes if access.sees_money and board.tournament.buy_in else {}
    return {
        "club": access.club,
        "board": board,
        "by_group": by_group,
        "tie_breaks": [wording.TIE_BREAKS[name] for name in event.format.tie_breaks],
        "groups": [
            [_row(row, board, by_group) | {"prize": prizes.get(row["player"].pk)} for row in group]
            for _, group in groupby(ordered, lambda row: by_group and row["group"])
        ],
    }


def _row(row: dict[str, Any], board: Board, by_group: bool) -> dict[str, Any]:
    figures = [
        (_figure(row[name]), name == row["decided_by"]) for name in board.event.format.tie_breaks
    ]
    return row | {"figures": figures, "place": row["stage_place" if by_group else "place"]}


def _figure(value: float) -> str:
    return floatformat(value, "2").rstrip("0").rstrip(".,").replace("-", "−")
