"""Seating at tables of three and four, where no exact method is quick: simulated annealing."""

from collections.abc import Callable, Iterable
from itertools import combinations
from math import log
from random import Random

from tournaments.formats.tables import table_sizes

EMPTY_CHAIR = -1
"""Sits at every short table, so that short tables can be shared out like opponents."""

Round = list[list[int]]
Meet = Callable[[int, int, int], int]
"""Hears that two now share a table (+1) or no longer do (−1), and gives the change in cost."""


def seat_in_order(players: Iterable[int], sizes: list[int]) -> Round:
    queue = iter(players)
    return [with_chair([next(queue) for _ in range(size)], max(sizes)) for size in sizes]


def with_chair(table: list[int], full_size: int) -> list[int]:
    return [*table, EMPTY_CHAIR] if len(table) < full_size else table


def seat_at_random(players: int, size: int, random: Random) -> Round:
    return seat_in_order(random.sample(range(players), players), table_sizes(players, size))


def without_chairs(tables: Round) -> Round:
    return [[player for player in table if player != EMPTY_CHAIR] for table in tables]


def anneal(
    rounds: list[Round],
    meet: Meet,
    heats: Iterable[float],
    random: Random,
    enough: int = -1,
    reach: int | None = None,
) -> tuple[int, list[Round]]:
    """Tries one swap for each heat, and gives the cheapest seating seen, with its cost.

    The hotter it is, the dearer a swap it will accept. `reach` keeps swaps among nearby tables.
    """
    pairs = (pair for tables in rounds for table in tables for pair in combinations(table, 2))
    cost = least = sum(meet(*pair, +1) for pair in pairs)
    count = len(rounds[0])
    best = None
    for heat in heats if count > 1 else ():
        if cost <= enough:
            break
        tables = random.choice(rounds)
        first = random.randrange(count)
        distance = 1 + random.randrange(min(reach or count, count - 1))
        one, other = tables[first], tables[first - distance]
        i, j = random.randrange(len(one)), random.randrange(len(other))
        if EMPTY_CHAIR in (one[i], other[j]):
            continue
        change = _swap(one, i, other, j, meet)
        if change > -heat * log(1 - random.random()):
            _swap(one, i, other, j, meet)
            continue
        if change > 0 and best is None:  # leaving the best so far, which is only now worth copying
            one[i], other[j] = other[j], one[i]
            best = [[table[:] for table in tables] for tables in rounds]
            one[i], other[j] = other[j], one[i]
        cost += change
        if cost <= least:
            least, best = cost, None
    return least, best or rounds


def _swap(one: list[int], i: int, other: list[int], j: int, meet: Meet) -> int:
    change = 0
    for table, leaving, coming in (one, one[i], other[j]), (other, other[j], one[i]):
        for mate in table:
            if mate != leaving:
                change += meet(leaving, mate, -1) + meet(coming, mate, +1)
    one[i], other[j] = other[j], one[i]
    return change
