from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from math import ceil
from typing import TypeVar

EntrantId = str
"""Draws name entrants and not players, so that merging two players leaves them alone."""
Item = TypeVar("Item")


class Stage(StrEnum):
    """In an order in which a table comes after all those that feed it."""

    MAIN = "main"
    PLAY_IN = "play_in"
    LOSERS = "losers"
    PLAYOFF = "playoff"
    THIRD_PLACE = "third_place"
    FINAL = "final"


class Status(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    BYE = "bye"
    WALKOVER = "walkover"
    VOID = "void"


STAGE_ORDER = {stage: number for number, stage in enumerate(Stage)}
Slot = tuple[Stage, int, int]
"""Where a table is in its event: the stage, the round, and its index in that round."""


@dataclass(frozen=True)
class Entrant:
    player: EntrantId
    seed: int
    joined: int = 0
    """How many rounds had been opened by then."""
    left: int | None = None
    turn: int = 0
    """Rises with each sign-up."""
    arrived: bool = False


@dataclass(frozen=True)
class Result:
    """A finished match. A side is a place among those present."""

    winner: int
    totals: Sequence[int] = field(hash=False)
    conceded: Sequence[int] = field(default_factory=list, hash=False)
    stopped: bool = False

    def merit(self, side: int) -> tuple[bool, bool, int]:
        return side == self.winner, side not in self.conceded, self.totals[side]


@dataclass(frozen=True)
class Table:
    stage: Stage
    round: int
    index: int
    seats: tuple[EntrantId | None, ...]
    """None is a seat whose player is not yet known."""
    group: int = 0
    absent: frozenset[EntrantId] = frozenset()
    deserted: bool = False
    """A seat was dropped, because nobody came to the table that feeds it."""
    is_open: bool = True
    attempt: int = 0
    begun: bool = False
    result: Result | None = None
    number: int | None = None
    """What people call it: see `numbers`."""

    @property
    def slot(self) -> Slot:
        return self.stage, self.round, self.index

    @property
    def order(self) -> tuple[int, int, int]:
        return STAGE_ORDER[self.stage], self.round, self.index

    @property
    def players(self) -> list[EntrantId]:
        return [seat for seat in self.seats if seat is not None]

    @property
    def present(self) -> list[EntrantId]:
        return [player for player in self.players if player not in self.absent]

    @property
    def status(self) -> Status:
        if not self.is_open or None in self.seats:
            return Status.WAITING
        if len(self.seats) - len(self.absent) > 1:
            return Status.FINISHED if self.result else Status.PLAYING
        if len(self.seats) == len(self.absent):
            return Status.VOID
        return Status.WALKOVER if self.absent or self.deserted else Status.BYE

    @property
    def is_decided(self) -> bool:
        return self.status not in {Status.WAITING, Status.PLAYING}

    @property
    def sitting(self) -> tuple[int, list[EntrantId]] | None:
        """What its match is. When this changes the match is voided, and a new one opened."""
        has_match = self.status in {Status.PLAYING, Status.FINISHED}
        return (self.attempt, self.present) if has_match else None

    @property
    def winner(self) -> EntrantId | None:
        if not self.is_decided or not self.present:
            return None
        return self.present[self.result.winner if self.result else 0]


def table_sizes(players: int, size: int) -> list[int]:
    """Short tables first. At tables of two, the short one is the bye.

    >>> table_sizes(13, 4), table_sizes(5, 4)
    ([3, 3, 3, 4], [2, 3])
    """
    count = ceil(players / size)
    return [(players + table) // count for table in range(count)]


def snake(seeded: Sequence[Item], count: int) -> list[list[Item]]:
    """Deals seeds there and back. Those left over join the last groups, sparing the top seeds.

    >>> snake(range(1, 8), 3)
    [[1, 6], [2, 5], [3, 4, 7]]
    """
    groups: list[list[Item]] = [[] for _ in range(count)]
    for turn, start in enumerate(range(0, len(seeded), count)):
        row = seeded[start : start + count]
        for group, item in zip(groups[-len(row) :], row[:: -1 if turn % 2 else 1], strict=True):
            group.append(item)
    return groups


def halves(entrants: int) -> list[int]:
    """Seeds, from 0, down a bracket that has room for all.

    >>> [seed + 1 for seed in halves(7)]
    [1, 8, 4, 5, 2, 7, 3, 6]
    """
    order = [0, 1]
    while len(order) < entrants:
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    return order
