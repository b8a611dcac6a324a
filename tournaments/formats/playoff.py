"""Seeding a playoff from the groups before it."""

from collections.abc import Sequence
from itertools import zip_longest
from math import ceil

from tournaments.formats.matching import cheapest_pairs
from tournaments.formats.standings import Standing
from tournaments.formats.tables import EntrantId, halves, snake


def seed_playoff(groups: Sequence[Sequence[Standing]], size: int) -> list[EntrantId]:
    """Group winners first, then runners-up and so on, each as far from their group as can be."""
    count = sum(map(len, groups))
    position = _positions(count, size)
    seeded: list[Standing] = []
    for tier in zip_longest(*groups):
        rows = sorted(filter(None, tier), key=lambda row: -row.points)
        seeded += _apart(rows, seeded, position, size) if len(groups) > 1 else rows
    return [row.player for row in seeded]


def _positions(count: int, size: int) -> dict[int, int]:
    """For each seed, its first table."""
    if size == 2:
        return {seed: place // 2 for place, seed in enumerate(halves(count))}
    tables = snake(range(count), ceil(count / size))
    return {seed: number for number, table in enumerate(tables) for seed in table}


def _apart(
    rows: list[Standing], seeded: list[Standing], position: dict[int, int], size: int
) -> list[Standing]:
    def cost(index: int, slot: int) -> int:
        table = position[len(seeded) + slot]
        gaps = [table ^ position[seed] for seed in mates[index]]
        # A meeting one round sooner is far worse than several later ones.
        rounds = [gap.bit_length() if size == 2 else min(gap, 1) for gap in gaps]
        return sum(1 << (70 - 5 * each) for each in rounds) + abs(index - slot)

    mates = [[seed for seed, mate in enumerate(seeded) if mate.group == row.group] for row in rows]
    every = range(len(rows))
    edges = ((slot, len(rows) + index, cost(index, slot)) for slot in every for index in every)
    return [rows[node - len(rows)] for _, node in cheapest_pairs(2 * len(rows), edges)]
