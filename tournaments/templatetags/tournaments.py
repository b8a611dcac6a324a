from collections.abc import Sequence
from itertools import groupby
from typing import Any

from django import template
from django.template.defaultfilters import floatformat
from django.urls import reverse
from django.utils.translation import gettext as _

from scoring.models import Match
from tournaments import wording
from tournaments.board import Board, Card
from tournaments.models import Table
from tournaments.stored import key_of

register = template.Library()
register.filter(wording.format_in_words)
register.filter(wording.progress)


@register.filter
def round_name(card: Card, board: Board) -> str:
    return wording.round_name(board.event, card.table)


@register.filter
def table_name(card: Card, board: Board) -> str:
    stage = round_name(card, board)
    return f"{_('Table %(number)s') % {'number': card.number}} · {stage}" if card.number else stage


@register.filter
def with_table(boot: dict[str, Any], match: Match | None) -> dict[str, Any]:
    """Tells a tournament's sheet which table it is, since `scoring` knows nothing of tables."""
    table = Table.objects.filter(match=match).first() if match and match.event else None
    if not table:
        return boot
    board = Board(table.tournament)
    if not (card := board.cards.get(key_of(table))):  # reseated between the two reads
        return boot
    page = reverse("table", args=[table.pk])
    return boot | {"table": {"name": table_name(card, board), "page": page}}


@register.filter
def group_letter(group: int) -> str:
    return chr(ord("A") + group) if group < 26 else str(group + 1)


@register.filter
def in_pages(items: Sequence[Any], most: int) -> list[Sequence[Any]]:
    """As few pages as will hold them, all of about one length."""
    pages = -(-len(items) // most)
    size = -(-len(items) // (pages or 1))
    return [items[page * size :][:size] for page in range(pages)]


@register.inclusion_tag("tournaments/parts/standings.html", takes_context=True)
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
        "tie_breaks": [wording.TIE_BREAKS[name] for name in event.tie_breaks],
        "groups": [
            [_row(row, board, by_group) | {"prize": prizes.get(row["player"].pk)} for row in group]
            for _, group in groupby(ordered, lambda row: by_group and row["group"])
        ],
    }


def _row(row: dict[str, Any], board: Board, by_group: bool) -> dict[str, Any]:
    figures = [(_figure(row[name]), name == row["decided_by"]) for name in board.event.tie_breaks]
    return row | {"figures": figures, "place": row["stage_place" if by_group else "place"]}


def _figure(value: float) -> str:
    return floatformat(value, "2").rstrip("0").rstrip(".,").replace("-", "−")
