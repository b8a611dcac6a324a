"""Finds the designs again, in a few seconds: `python -m tournaments.formats.designs.search`."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from random import Random
from typing import Any

from tournaments.formats.annealing import Round
from tournaments.formats.designs import FOUND

Turn = list[int]
"""Whose seat each player takes."""

# Players and table size: the cycles of a group that turns them, then how many base rounds it
# leaves as they are, and how many it turns into further rounds.
TURNED = {
    (9, 3): ([3], 1, 1),
    (12, 3): ([2, 2], 0, 1),
    (15, 3): ([7], 0, 1),
    (18, 3): ([3], 2, 2),
    (21, 3): ([7], 3, 1),
    (16, 4): ([5], 0, 1),
    (20, 4): ([5], 0, 1),
    (24, 4): ([7], 0, 1),
    (28, 4): ([3, 3], 0, 1),
}


def turned(players: int, size: int, random: Random) -> list[Round]:
    """An exact cover: each base round seats everyone, and no kind of pair is used twice."""
    cycles, still, moving = TURNED[players, size]
    turns = list(_turns(cycles, players))
    keeping = [turns] * still + [turns[:1]] * moving
    choices = {
        frozenset([*((base, player) for table in tables for player in table), *kinds]): tables
        for first, kinds in _sound_tables(players, size, turns)
        for base, kept_by in enumerate(keeping)
        if (tables := _in_one_round(first, kept_by, turns))
    }
    seats = set(product(range(len(keeping)), range(players)))
    chosen = next(_covers(random.sample(list(choices), len(choices)), seats))
    bases = [
        [
            table
            for choice in chosen
            if any((base, p) in choice for p in range(players))
            for table in choices[choice]
        ]
        for base in range(len(keeping))
    ]
    return bases[:still] + [
        [_moved(table, turn) for table in base] for base in bases[still:] for turn in turns
    ]


def _turns(cycles: Sequence[int], players: int) -> Iterator[Turn]:
    """Players stand in rings as large as the group. Those left over stand still."""
    steps = list(product(*map(range, cycles)))
    moving = players - players % len(steps)
    for step in steps:
        ring = [
            steps.index(tuple((a + b) % n for a, b, n in zip(at, step, cycles, strict=True)))
            for at in steps
        ]
        starts = range(0, moving, len(steps))
        yield [start + place for start in starts for place in ring] + [*range(moving, players)]


def _moved(table: Sequence[int], turn: Turn) -> list[int]:
    return sorted(turn[player] for player in table)


def _images(table: Sequence[int], turns: Sequence[Turn]) -> list[tuple[int, ...]]:
    return sorted({tuple(_moved(table, turn)) for turn in turns})


def _sound_tables(
    players: int, size: int, turns: Sequence[Turn]
) -> Iterator[tuple[Sequence[int], set[str]]]:
    """Tables whose turns repeat no pair, each with the kinds of pair that they use up."""
    for table in combinations(range(players), size):
        pairs = [pair for image in _images(table, turns) for pair in combinations(image, 2)]
        if len(pairs) == len(set(pairs)):
            yield table, {str(_images(pair, turns)[0]) for pair in combinations(table, 2)}


def _in_one_round(table: Sequence[int], kept_by: Sequence[Turn], turns: Sequence[Turn]) -> Round:
    """The tables that come with this one, in a round that these turns leave as it is."""
    tables = _images(table, kept_by)
    is_apart = len({player for each in tables for player in each}) == len(table) * len(tables)
    is_once = len(tables) * len(turns) == len(_images(table, turns)) * len(kept_by)
    return [list(each) for each in tables] if is_apart and is_once else []


def _covers(
    choices: list[frozenset[Any]], seats: set[tuple[int, int]]
) -> Iterator[list[frozenset[Any]]]:
    if not seats:
        yield []
        return
    filling = ([choice for choice in choices if seat in choice] for seat in sorted(seats))
    for choice in min(filling, key=len):
        for rest in _covers(list(filter(choice.isdisjoint, choices)), seats - choice):
            yield [choice, *rest]


def doubled(random: Random) -> list[Round]:
    """32 at fours, as 16 couples. Two planes of order 4 make any two couples meet twice.

    Each of their tables is split in two, one of each couple at either. Who goes where is a system
    of equations over two elements: couples must not line up the same way both times.
    """
    while True:
        rounds = _plane(random) + _plane(random)
        seats = [couple for tables in rounds for table in tables for couple in table]
        equations: dict[tuple[int, int], int] = defaultdict(lambda: 1)
        for start in range(0, len(seats), 4):
            for one, other in combinations(range(start, start + 4), 2):
                equations[seats[one], seats[other]] ^= 2 << one | 2 << other
        if solution := _solved(list(equations.values())):
            break
    people = iter(2 * couple + (solution >> seat + 1 & 1) for seat, couple in enumerate(seats))
    halves = [[[next(people) for _ in table] for table in tables] for tables in rounds]
    return [half + [[player ^ 1 for player in table] for table in half] for half in halves]


def _plane(random: Random) -> list[Round]:
    """Five rounds of 16: subspaces of four bits that share only zero, each with its cosets."""
    spread: list[set[int]] = []
    while len(spread) < 5:
        one, other = random.sample(range(1, 16), 2)
        line = {0, one, other, one ^ other}
        if all(line & each == {0} for each in spread):
            spread.append(line)
    cosets = ({tuple(sorted(at ^ by for at in line)) for by in range(16)} for line in spread)
    return [[list(table) for table in sorted(tables)] for tables in cosets]


def _solved(equations: Sequence[int]) -> int:
    """Bit 0 of an equation is its sum, and the rest are its unknowns. 0 if there is no solution."""
    basis: dict[int, int] = {}
    for equation in equations:
        while equation.bit_length() in basis:
            equation ^= basis[equation.bit_length()]
        if equation:
            basis[equation.bit_length()] = equation
    solution = 0 if 1 in basis else 1
    for length in sorted(basis):
        solution |= ((basis[length] & solution).bit_count() & 1) << length - 1
    return solution


if __name__ == "__main__":
    found = {f"{players}/{size}": turned(players, size, Random(1)) for players, size in TURNED}
    found["32/4"] = doubled(Random(1))
    lines = (f'"{name}": {json.dumps(each, separators=(",", ":"))}' for name, each in found.items())
    FOUND.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
