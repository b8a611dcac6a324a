"""Knockouts. The whole bracket is worked out again from its seeds after every change."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from math import ceil
from typing import NamedTuple

from tournaments.formats.tables import EntrantId, Slot, Stage, Table, halves, snake


class Gap(Enum):
    BYE = "nobody was ever meant for this seat"
    DESERTED = "nobody came to the table that feeds it"


Occupant = EntrantId | Gap | None


class Swap(NamedTuple):
    """Two seats of one round that the organiser has exchanged, each as (table, seat)."""

    stage: Stage
    round: int
    one: Sequence[int]
    other: Sequence[int]


@dataclass
class Bracket:
    """Seats a bracket, keeping what is `known` of each table whose players stay the same."""

    known: Mapping[Slot, Table]
    withdrawn: Collection[EntrantId]
    swaps: Sequence[Swap]
    tables: list[Table] = field(default_factory=list)

    def knockout(
        self, seeded: Sequence[Occupant], stage: Stage, first: int, size: int, third_place: bool
    ) -> None:
        if size > 2:
            return self._in_larger_tables(seeded, stage, first, size)
        rounds = self._pairs(seeded, stage, first)
        if third_place and len(seeded) > 3:
            losers = [_loser(semi_final) for semi_final in rounds[-2]]
            self._round(Stage.THIRD_PLACE, rounds[-1][0].round, [losers])
        return None

    def _in_larger_tables(
        self, seeded: Sequence[Occupant], stage: Stage, first: int, size: int
    ) -> None:
        seeds = {player: seed for seed, player in enumerate(seeded)}
        seats: list[Occupant] = list(seeded)
        while len(tables := self._round(stage, first, snake(seats, ceil(len(seats) / size)))) > 1:
            winners = sorted((each.winner for each in tables if each.winner), key=seeds.__getitem__)
            # Who sits where depends on all the winners, so nobody is seated until all are known.
            known = all(each.is_decided for each in tables)
            seats = [*winners, *[Gap.DESERTED] * len(tables)] if known else [None] * len(tables)
            seats = seats[: len(tables)]
            first += 1

    def double_knockout(self, seeded: Sequence[Occupant]) -> None:
        first, *later = self._pairs(seeded, Stage.MAIN, 1)
        alive = [self._drop(table, 1) for table in first]
        for step, upper in enumerate(later):
            survivors = map(_winner, self._round(Stage.LOSERS, 2 * step + 1, _in_twos(alive)))
            dropped = _crossed([self._drop(table, 2 * step + 2) for table in upper], step)
            pairs = list(zip(dropped, survivors, strict=True))
            alive = [_winner(table) for table in self._round(Stage.LOSERS, 2 * step + 2, pairs)]
        unbeaten, challenger = _winner([first, *later][-1][0]), alive[0]
        (final,) = self._round(Stage.FINAL, 1, [[unbeaten, challenger]])
        if final.winner and final.winner == challenger and unbeaten in final.players:
            self._round(Stage.FINAL, 2, [[challenger, unbeaten]])

    def _pairs(self, seeded: Sequence[Occupant], stage: Stage, first: int) -> list[list[Table]]:
        seats = [seeded[seed] if seed < len(seeded) else Gap.BYE for seed in halves(len(seeded))]
        rounds: list[list[Table]] = []
        while len(seats) > 1:
            rounds.append(self._round(stage, first + len(rounds), _in_twos(seats)))
            seats = [_winner(table) for table in rounds[-1]]
        return rounds

    def _drop(self, table: Table, into: int) -> Occupant:
        """If both missed it, each has one loss, and they play for its one seat among the losers."""
        if len(table.absent) == 2:
            return _winner(
                self._table((Stage.PLAY_IN, into, table.index), table.seats, deserted=False)
            )
        return _loser(table)

    def _round(self, stage: Stage, number: int, drawn: Sequence[Sequence[Occupant]]) -> list[Table]:
        seats = [[seat for seat in table if not isinstance(seat, Gap)] for table in drawn]
        for swap in self.swaps:
            (a, i), (b, j) = swap.one, swap.other
            here = (swap.stage, swap.round) == (stage, number) and max(a, b) < len(seats)
            if here and i < len(seats[a]) and j < len(seats[b]):
                seats[a][i], seats[b][j] = seats[b][j], seats[a][i]
        return [
            self._table((stage, number, index), tuple(seats[index]), Gap.DESERTED in table)
            for index, table in enumerate(drawn)
        ]

    def _table(self, slot: Slot, seats: tuple[EntrantId | None, ...], deserted: bool) -> Table:
        table = self.known.get(slot)
        if not table or table.seats != seats:
            absent = frozenset(seat for seat in seats if seat and seat in self.withdrawn)
            table = Table(*slot, seats, absent=absent)
        if table.deserted != deserted:
            table = replace(table, deserted=deserted)
        if seats or deserted:
            self.tables.append(table)
        return table


def _winner(table: Table) -> Occupant:
    if not table.seats and not table.deserted:
        return Gap.BYE
    return table.winner or (Gap.DESERTED if table.is_decided else None)


def _loser(table: Table) -> Occupant:
    if len(table.seats) < 2:
        return Gap.DESERTED if table.deserted else Gap.BYE
    if not table.winner:
        return _winner(table)
    return next(seat for seat in table.seats if seat != table.winner)


def _in_twos(seats: Sequence[Occupant]) -> list[Sequence[Occupant]]:
    return [seats[at : at + 2] for at in range(0, len(seats), 2)]


def _crossed(dropped: list[Occupant], step: int) -> list[Occupant]:
    """Sends losers to a different part of the bracket each round, away from those they beat."""
    half = len(dropped) // 2
    shifted = dropped[half:] + dropped[:half]
    return [dropped[::-1], shifted[::-1], shifted, dropped][step % 4]
