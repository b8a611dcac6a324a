from collections.abc import Iterable, Sequence
from typing import Any

from django import template
from django.template.defaultfilters import floatformat

from tournaments.board import wording
from tournaments.board.board import Board
from tournaments.board.outline import Outline
from tournaments.models import EntrantRow

register = template.Library()
register.filter(wording.format_in_words)
register.filter(wording.progress)
register.filter(wording.round_name)
register.filter(wording.table_name)


@register.filter
def ids(entrants: EntrantRow | Iterable[EntrantRow]) -> str:
    """For `data-player`, by which a phone marks its owner."""
    listed = [entrants] if isinstance(entrants, EntrantRow) else entrants
    return " ".join(str(player.pk) for entrant in listed for player in entrant.people)


@register.filter
def group_letter(group: int) -> str:
    return chr(ord("A") + group) if group < 26 else str(group + 1)


@register.inclusion_tag("board/parts/standings.html", takes_context=True)
def standings(context: dict[str, Any], board: Board) -> dict[str, Any]:
    """A tie-break has a column only once it, or a later one, has decided a place."""
    names, deciding = board.event.format.tie_breaks, {row["decided_by"] for row in board.rows}
    shown = [name for at, name in enumerate(names) if deciding.intersection(names[at:])]
    prizes = board.prizes if context["access"].sees_money else {}
    return {
        "club": context["access"].club,
        "board": board,
        "by_group": board.by_group,
        "tie_breaks": [wording.TIE_BREAKS[name] for name in shown],
        "groups": [
            [
                row
                | {
                    "figures": [(_figure(row[name]), name == row["decided_by"]) for name in shown],
                    "prize": prizes.get(row["entrant"]),
                }
                for row in rows
            ]
            for rows in board.groups
        ],
    }


def _figure(value: float) -> str:
    return floatformat(value, "2").rstrip("0").rstrip(".,").replace("-", "−")


@register.inclusion_tag("board/parts/podium.html")
def podium(rows: Sequence[dict[str, Any]], outline: Outline) -> dict[str, Any]:
    """Second, first and third. A shared place is one step."""
    steps = [(place, [row for row in rows if row["place"] == place]) for place in (2, 1, 3)]
    return {"steps": [step for step in steps if step[1]], "by_points": not outline.has_bracket}
