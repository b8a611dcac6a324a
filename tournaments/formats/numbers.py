"""Tables are numbered from 1 in each round, and right through a bracket, whose rounds overlap."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count, filterfalse

from tournaments.formats.tables import Slot, Table


def numbered(
    tables: Sequence[Table], before: Sequence[Table], series: Callable[[Table], int]
) -> Iterator[Table]:
    """A number stays with the people who were told it, or else with its place in the draw."""
    likenesses: list[Callable[[Table], object]] = [
        lambda table: (table.slot, table.seats),
        lambda table: table.slot if None in table.seats else frozenset(table.seats),
        lambda table: table.slot,
    ]
    given: dict[Slot, int | None] = {}
    taken: dict[int, set[int | None]] = defaultdict(set)
    for like in likenesses:
        spare = (t for t in before if t.number and t.number not in taken[series(t)])
        told = {(series(table), like(table)): table.number for table in spare}
        for table in (each for each in tables if each.slot not in given):
            if number := told.pop((series(table), like(table)), None):
                given[table.slot] = number
                taken[series(table)].add(number)
    free = {name: filterfalse(taken[name].__contains__, count(1)) for name in map(series, tables)}
    for table in tables:
        is_bye = len(table.seats) < 2
        number = given.get(table.slot) or (None if is_bye else next(free[series(table)]))
        yield table if number == table.number else replace(table, number=number)
