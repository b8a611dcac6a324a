"""Draws made in advance. Players are numbered from 0 in seed order."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from itertools import combinations, repeat
from math import comb
from random import Random

from tournaments.formats import designs
from tournaments.formats.annealing import (
    EMPTY_CHAIR,
    Meet,
    Round,
    anneal,
    seat_at_random,
    with_chair,
    without_chairs,
)
from tournaments.formats.tables import table_sizes

REPEAT, SHORT, HEAT = 1000, 150, 170
SWAPS = 60_000


def all_play_all(players: int, meetings: int) -> list[Round]:
    """The circle method. Everyone deals first in half of their matches; a table of one is a rest.

    >>> all_play_all(3, meetings=1)
    [[[1, 2], [0]], [[2, 0], [1]], [[0, 1], [2]]]
    """
    circle = players - 1 + players % 2
    rounds = []
    for turn in range(circle):
        pairs = [
            [(turn + gap) % circle, (turn - gap) % circle] for gap in range(1, circle // 2 + 1)
        ]
        pairs.append([turn, circle] if circle < players else [turn])
        rounds.append([sorted(pair, reverse=sum(pair) % 2 == 0) for pair in pairs])
    if meetings == 2:
        rounds += [[pair[::-1] for pair in tables] for tables in rounds]
    return rounds


def fewest_repeats(players: int, size: int, rounds: int, random: Random) -> list[Round]:
    """As few repeated pairs as a bounded search finds, then short tables shared out evenly."""
    sizes = table_sizes(players, size)
    short_seats = rounds * sum(each for each in sizes if each < max(sizes))
    pairs = rounds * sum(comb(each, 2) for each in sizes)
    ideal = SHORT * _evenly(short_seats, players) + REPEAT * _evenly(pairs, comb(players, 2))
    swaps = min(SWAPS, 60 * players * players * rounds)

    def search(start: list[Round], heat: float) -> list[Round]:
        heats = (heat * min(1, 4 * (1 - swap / swaps)) for swap in range(swaps))
        _, found = anneal(start, _counting(_pair), heats, random, enough=ideal)
        return [without_chairs(tables) for tables in found]

    drawn = search([seat_at_random(players, size, random) for _ in range(rounds)], HEAT)
    if _repeats(drawn) and (free := _without_repeats(players, size, rounds, random)):
        more = [seat_at_random(players, size, random) for _ in range(rounds - len(free))]
        # Too cool to lose what it has: it only fits the rest in, and evens out short tables.
        drawn = min(search(free + more, HEAT / 30), drawn, key=_repeats)
    _share_first_deals(drawn)
    return drawn


def _repeats(rounds: list[Round]) -> int:
    met = [pair for each in rounds for table in each for pair in combinations(sorted(table), 2)]
    return len(met) - len(set(met))


def _without_repeats(players: int, size: int, rounds: int, random: Random) -> list[Round]:
    """As many of the rounds as are known, or else can be found."""
    known = designs.known(table_sizes(players, size))[:rounds]
    return known or next(_rotations(players, size, rounds, random), [])


def _rotations(players: int, size: int, rounds: int, random: Random) -> Iterator[list[Round]]:
    """Draws with no repeated pair, in which each round is the one before, turned one step.

    Players stand in rings of one length, and those left over stand still. Only the first round is
    searched for, which reaches classical designs, such as Kirkman's, that plain search misses.
    """
    sizes = table_sizes(players, size)
    longest = (players - 1) // (max(sizes) - 1) if len(sizes) >= max(sizes) else 0
    lengths = [each for each in range(max(3, rounds), longest + 1) if players % each <= len(sizes)]
    for length in sorted(lengths, key=lambda each: each % 2 == 0)[:3]:
        rings = _Rings(length, players - players % length)
        first = [without_chairs(seat_at_random(players, size, random))]
        cost, (found,) = anneal(first, rings.meet(), repeat(HEAT, SWAPS // 3), random, enough=0)
        if not cost:
            yield [rings.turned_round(found, steps, max(sizes)) for steps in range(rounds)]


class _Rings:
    def __init__(self, length: int, moving: int) -> None:
        self.length, self.moving = length, moving

    def turned(self, player: int, steps: int) -> int:
        place = player % self.length
        return player - place + (place + steps) % self.length if player < self.moving else player

    def turned_round(self, tables: Round, steps: int, full_size: int) -> Round:
        turned = ([self.turned(player, steps) for player in table] for table in tables)
        return [with_chair(table, full_size) for table in turned]

    def meet(self) -> Meet:
        counted = _counting(self._pattern)

        def meet(one: int, other: int, step: int) -> int:
            turned_half = self.turned(one, self.length // 2)
            facing = self.length % 2 == 0 and turned_half == other
            # Two who stand still, or face each other across a ring, meet again by themselves.
            again = facing or min(one, other) >= self.moving
            return step * REPEAT if again else counted(one, other, step)

        return meet

    def _pattern(self, one: int, other: int) -> Hashable:
        """The same for all the pairs that turning makes of this one."""
        low, high = (one, other) if one < other else (other, one)
        ring, gap = low // self.length, (high - low) % self.length
        if high >= self.moving:
            return ring, high
        same_ring = ring == high // self.length
        return ring, high // self.length, min(gap, self.length - gap) if same_ring else gap


def _pair(one: int, other: int) -> Hashable:
    return (one, other) if one < other else (other, one)


def _counting(name: Callable[[int, int], Hashable]) -> Meet:
    """Each meeting costs more than the one before, so that repeats are spread out too."""
    times: dict[Hashable, int] = defaultdict(int)

    def meet(one: int, other: int, step: int) -> int:
        pair = name(one, other)
        times[pair] += step
        price = SHORT if EMPTY_CHAIR in (one, other) else REPEAT
        return price * (times[pair] - 1 if step > 0 else -times[pair])

    return meet


def _evenly(things: int, among: int) -> int:
    each, extra = divmod(things, among)
    return extra * comb(each + 1, 2) + (among - extra) * comb(each, 2)


def _share_first_deals(rounds: list[Round]) -> None:
    """Turns tables so that those who have dealt first the least do so next."""
    tables = [table for tables in rounds for table in tables]
    firsts = Counter(table[0] for table in tables)
    for table in 20 * tables:
        table.append(table.pop(0))  # a tie passes the deal on, which gets a stuck draw moving
        firsts[table[-1]] -= 1
        table.sort(key=firsts.__getitem__)
        firsts[table[0]] += 1
