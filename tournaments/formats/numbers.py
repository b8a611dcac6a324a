"""Tables are numbered from 1 in each round, and right through a bracket, whose rounds overlap."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count, filterfalse

from tournaments.formats.tables import Table


def numbered(
    tables: Sequence[Table], series: Callable[[Table], int], told: Callable[[Table], int | None]
) -> Iterator[Table]:
    """Each keeps the number that people were `told`, and the rest take the lowest that are free."""
    taken: dict[int, set[int | None]] = defaultdict(set)
    for table in tables:
        taken[series(table)].add(told(table))
    free = {name: filterfalse(held.__contains__, count(1)) for name, held in taken.items()}
    for table in tables:
        number = told(table) or (next(free[series(table)]) if len(table.seats) > 1 else None)
        yield table if number == table.number else replace(table, number=number)
