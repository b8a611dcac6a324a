"""A season's table. Points are kept in halves, so that they are whole numbers."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tournaments.formats.tables import EntrantId


class Row(NamedTuple):
    player: str
    place: int
    halves: int
    results: list[int | None]
    """At each evening."""
    dropped: list[int]
    """The evenings that do not count."""


def earned(places: Mapping[EntrantId, int]) -> dict[EntrantId, int]:
    """Among those who played: one point, one for each who came lower, and a half for each level.

    >>> earned({"a": 1, "b": 2, "c": 2})
    {'a': 6, 'b': 3, 'c': 3}
    """
    ordered = sorted(places.values())
    halves = {}
    for player, place in places.items():
        below = len(ordered) - bisect_right(ordered, place)
        level = bisect_right(ordered, place) - bisect_left(ordered, place) - 1
        halves[player] = 2 + 2 * below + level
    return halves


def table(evenings: Sequence[Mapping[str, int]], best: int | None) -> list[Row]:
    """
    >>> [(row.player, row.place, row.halves) for row in table([{"a": 4, "b": 2}, {"b": 4}], best=1)]
    [('a', 1, 4), ('b', 1, 4)]
    """
    rows = []
    for player in dict.fromkeys(player for evening in evenings for player in evening):
        played = {at: evening[player] for at, evening in enumerate(evenings) if player in evening}
        ranked = sorted(played, key=lambda at: -played[at])
        counted = ranked[:best]
        row = Row(
            player=player,
            place=0,
            halves=sum(played[at] for at in counted),
            results=[played.get(at) for at in range(len(evenings))],
            dropped=sorted(ranked[len(counted) :]),
        )
        rows.append(row)
    rows.sort(key=lambda row: -row.halves)
    ordered = [-row.halves for row in rows]
    return [row._replace(place=1 + bisect_left(ordered, -row.halves)) for row in rows]
