"""Tables are numbered from 1 in each round, and right through a bracket, whose rounds overlap."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count, filterfalse

from tournaments.formats.tables import EntrantId, Slot, Table

BRACKET = 0
"""Its series of numbers. Each round before it is a series of its own."""


def numbered(
    tables: Sequence[Table],
    before: Sequence[Table],
    series: Callable[[Table], int],
    fixed: Mapping[EntrantId, int],
) -> Iterator[Table]:
    """A number stays with those who have sat down at it. Next come the `fixed` tables.

    Any other stays with the people who were drawn to it, or else with its place in the draw.
    """
    numbers = _Numbers(tables, series)
    seated = [table for table in before if table.is_open and None not in table.seats]
    for likeness in _place_and_people, _people:
        numbers.inherit(seated, likeness)
    numbers.give_fixed(fixed)
    for likeness in _place_and_people, _people, _place:
        numbers.inherit(before, likeness)
    return numbers.with_the_rest()


def _place_and_people(table: Table) -> object:
    return table.slot, table.seats


def _people(table: Table) -> object:
    return table.slot if None in table.seats else frozenset(table.seats)


def _place(table: Table) -> object:
    return table.slot


class _Numbers:
    def __init__(self, tables: Sequence[Table], series: Callable[[Table], int]) -> None:
        self.tables, self.series = tables, series
        self.given: dict[Slot, int] = {}
        self.taken: dict[int, set[int]] = defaultdict(set)

    def inherit(self, before: Sequence[Table], likeness: Callable[[Table], object]) -> None:
        if not (tables := self._unnumbered()):
            return
        series = self.series
        spare = (t for t in before if t.number and t.number not in self.taken[series(t)])
        known = {(series(table), likeness(table)): table.number for table in spare}
        for table in tables:
            if number := known.pop((series(table), likeness(table)), None):
                self._give(table, number)

    def give_fixed(self, fixed: Mapping[EntrantId, int]) -> None:
        """A bracket keeps these numbers for their owners, who use them again in every round."""
        if not fixed:
            return
        in_use = {
            (self.series(table), self.given[table.slot])
            for table in self.tables
            if table.slot in self.given and self._holds_its_number(table)
        }
        for table in self._unnumbered():
            wanted = [fixed[player] for player in table.present if player in fixed]
            if wanted and len(table.seats) > 1 and (self.series(table), min(wanted)) not in in_use:
                self._give(table, min(wanted))
                if self._holds_its_number(table):
                    in_use.add((self.series(table), min(wanted)))
        self.taken[BRACKET].update(fixed.values())

    def with_the_rest(self) -> Iterator[Table]:
        names = set(map(self.series, self.tables))
        free = {name: filterfalse(self.taken[name].__contains__, count(1)) for name in names}
        for table in self.tables:
            number = self.given.get(table.slot)
            if not number and len(table.seats) > 1:
                number = next(free[self.series(table)])
            yield table if number == table.number else replace(table, number=number)

    def _holds_its_number(self, table: Table) -> bool:
        return self.series(table) != BRACKET or not table.is_decided

    def _unnumbered(self) -> list[Table]:
        return [table for table in self.tables if table.slot not in self.given]

    def _give(self, table: Table, number: int) -> None:
        self.given[table.slot] = number
        self.taken[self.series(table)].add(number)
