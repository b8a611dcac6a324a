"""A season's table. Points are kept in halves, so that they are whole numbers."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tournaments.formats.event import Event
from tournaments.formats.tables import EntrantId


class Row(NamedTuple):
    player: str
    place: int
    halves: int
    results: list[int | None]
    """At each evening."""
    dropped: list[int]
    """The evenings that do not count."""


def earned(event: Event) -> dict[EntrantId, int]:
    """One point for playing, one for each who played and came lower, and a half for each level."""
    finishers = {each for table in event.tables if table.result for each in table.present}
    places = {row.player: row.place for row in event.standings() if row.player in finishers}
    ordered = sorted(places.values())
    return {
        player: 2 * len(ordered) + 1 - bisect_left(ordered, place) - bisect_right(ordered, place)
        for player, place in places.items()
    }


def table(evenings: Sequence[Mapping[str, int]], best: int | None) -> list[Row]:
    """
    >>> [(row.player, row.place, row.halves) for row in table([{"a": 4, "b": 2}, {"b": 4}], best=1)]
    [('a', 1, 4), ('b', 1, 4)]
    """
    rows = []
    for player in dict.fromkeys(player for evening in evenings for player in evening):
        played = {at: evening[player] for at, evening in enumerate(evenings) if player in evening}
        ranked = sorted(played, key=lambda at: -played[at])
        halves, dropped = sum(played[at] for at in ranked[:best]), ranked[best or len(ranked) :]
        rows.append(
            Row(player, 0, halves, [*map(played.get, range(len(evenings)))], sorted(dropped))
        )
    rows.sort(key=lambda row: -row.halves)
    ordered = [-row.halves for row in rows]
    return [row._replace(place=1 + bisect_left(ordered, -row.halves)) for row in rows]
