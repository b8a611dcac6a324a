"""Keeps a small Swiss from drawing itself into a corner, where only rematches are left."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import count

Pair = tuple[int, int]
MOST_NODES, MOST_STEPS = 20, 100_000


class _GaveUp(Exception):
    pass


def with_room(
    best: list[Pair], costs: Mapping[Pair, int], free: set[Pair], rounds: int
) -> list[Pair]:
    """The cheapest draw that leaves so many more rounds of `free` pairs, or else `best`."""
    nodes, steps = tuple(range(2 * len(best))), count()

    def draws(left: tuple[int, ...], pairs: set[Pair]) -> Iterator[list[Pair]]:
        if next(steps) > MOST_STEPS:
            raise _GaveUp
        if not left:
            yield []
        for at, other in enumerate(left[1:], 1):
            if (pair := (left[0], other)) in pairs:
                yield from ([pair, *rest] for rest in draws(left[1:at] + left[at + 1 :], pairs))

    def has_room(pairs: set[Pair], rounds: int) -> bool:
        if any(len([pair for pair in pairs if node in pair]) < rounds for node in nodes):
            return False
        return not rounds or any(
            has_room(pairs - {*each}, rounds - 1) for each in draws(nodes, pairs)
        )

    if free.issuperset(best):
        with suppress(_GaveUp):
            if not has_room(free - {*best}, rounds):
                others = sorted(
                    draws(nodes, free & {*costs}), key=lambda d: sum(costs[p] for p in d)
                )
                return next((each for each in others if has_room(free - {*each}, rounds)), best)
    return best
