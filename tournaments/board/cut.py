"""Where nothing but the seeding says who goes to the playoff."""

from collections import defaultdict
from typing import Any, NamedTuple

from scoring.common.names import listed
from tournaments.board.board import Board


class Tie(NamedTuple):
    through: str
    out: str


def ties(board: Board) -> list[Tie]:
    """One for each group whose cut parts players who share a place."""
    if not _is_made(board):
        return []
    event = board.event
    groups = defaultdict(list)
    for row in sorted(board.rows, key=lambda row: (row["stage_place"], row["entrant"].seed)):
        if row["player"] not in event.left_before_playoff:
            groups[row["group"]].append(row)
    cut = event.format.playoff // event.format.groups
    found = []
    for _group, rows in sorted(groups.items()):
        through, out = rows[:cut], rows[cut:]
        place = through[-1]["stage_place"]
        if out and out[0]["stage_place"] == place:
            found.append(Tie(_names_at(place, through), _names_at(place, out)))
    return found


def _is_made(board: Board) -> bool:
    """The playoff has been drawn, or is all that is left to start."""
    event = board.event
    if not event.format.playoff or not board.tournament.is_current:
        return False
    return bool(event.bracket) or (event.next_round == event.rounds + 1 and not event.undecided)


def _names_at(place: int, rows: list[dict[str, Any]]) -> str:
    return listed([str(row["entrant"]) for row in rows if row["stage_place"] == place])
