"""The next round of a Swiss. Players are numbered from 0 by their place in the standings."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations
from random import Random

from tournaments.formats import lookahead
from tournaments.formats.annealing import EMPTY_CHAIR, Round, anneal, seat_in_order, without_chairs
from tournaments.formats.matching import Edge, cheapest_pairs
from tournaments.formats.tables import EntrantId, Status, Table, snake, table_sizes

NEAREST, SMALL_FIELD = 20, 100
# Each is dearer than any number of those after it.
REMATCH, BYE, GAP = 10**20, 10**15, 10**6
# At larger tables, where the search needs costs of a like size.
REPEAT, SHORT = 3000, 150


@dataclass(frozen=True)
class Field:
    """Those still in, best first, and what has happened to them."""

    points: Sequence[int]
    met: Counter[tuple[int, int]]
    byes: Counter[int]
    short_tables: Counter[int]
    first_deals: Counter[int]
    late: Collection[int]

    @classmethod
    def of(
        cls, points: dict[EntrantId, int], tables: Iterable[Table], late: set[EntrantId]
    ) -> "Field":
        place = {player: number for number, player in enumerate(points)}
        latecomers = {place[player] for player in late if player in place}
        field = cls(list(points.values()), Counter(), Counter(), Counter(), Counter(), latecomers)
        longest: Counter[int] = Counter()
        for table in (tables := list(tables)):
            longest[table.round] = max(longest[table.round], len(table.seats))
        for table in tables:
            here = [place[player] for player in table.present if player in place]
            if table.status == Status.BYE:
                field.byes.update(here)
            elif table.sitting:
                field.met.update((one, other) for one, other in permutations(here, 2))
                field.short_tables.update(here if len(table.seats) < longest[table.round] else [])
                field.first_deals.update(here[:1] if table.present[0] in place else [])
        return field


def next_round(field: Field, size: int, random: Random, rounds_after: int = 0) -> Round:
    players = range(len(field.points))
    if size == 2:
        tables = _pairs(field, rounds_after)
    elif any(field.points):
        tables = _neighbours(field, size, random)
    else:
        tables = snake(players, len(table_sizes(len(players), size)))
    for table in tables:
        random.shuffle(table)
        table.sort(key=field.first_deals.__getitem__)
    return sorted(tables, key=lambda table: (len(table) == 1, min(table)))


def _pairs(field: Field, rounds_after: int) -> Round:
    count = len(field.points)
    if not any(field.points) and not field.met:  # by seed, the top half meets the bottom half
        half = count // 2
        return [[top, top + half] for top in range(half)] + [[count - 1]] * (count % 2)
    # In a large field the best draw is among near neighbours, unless that takes a rematch.
    for reach in (NEAREST, count) if count > SMALL_FIELD else (count,):
        pairs = cheapest_pairs(count + count % 2, pairing_graph(field, reach))
        if 2 * len(pairs) >= count and not any(field.met[pair] for pair in pairs):
            break
    if count <= lookahead.MOST_NODES:
        costs = {(one, other): cost for one, other, cost in pairing_graph(field)}
        free = {pair for pair in combinations(range(count), 2) if not field.met[pair]}
        free |= {(player, count) for player in range(count * (count % 2)) if not field.byes[player]}
        pairs = lookahead.with_room(pairs, costs, free, rounds_after)
    return [[player for player in pair if player < count] for pair in pairs]


def pairing_graph(field: Field, reach: int = NEAREST) -> Iterator[Edge]:
    """In an odd field, one more node stands for the bye."""
    count, points, met = len(field.points), field.points, field.met
    for one in range(count):
        for other in range(one + 1, min(count, one + 1 + reach)):
            gap = points[one] - points[other]
            yield one, other, met.get((one, other), 0) * REMATCH + gap * gap * GAP + other - one
    if count % 2:
        fewest = min(field.byes[player] for player in range(count))
        due = [player for player in reversed(range(count)) if field.byes[player] == fewest]
        for turn, player in enumerate(sorted(due, key=field.late.__contains__)):
            yield player, count, turn * BYE


def _neighbours(field: Field, size: int, random: Random) -> Round:
    count, points, met = len(field.points), field.points, field.met

    def meet(one: int, other: int, step: int) -> int:
        if EMPTY_CHAIR in (one, other):
            return step * SHORT * field.short_tables[max(one, other)]
        apart = abs(points[one] - points[other]) + abs(one - other)
        return step * (REPEAT * met.get((one, other), 0) + apart)

    sizes = table_sizes(count, size)
    random.shuffle(sizes)
    # A small field needs heat to get round its repeats. A large one has room, and would scatter.
    swaps, hottest = (
        min(60_000, 800 * count, 150 * count * count),
        REPEAT * min(0.3, (8 / count) ** 2),
    )
    heats = (hottest * (0.3 / hottest) ** (swap / swaps) for swap in range(swaps))
    _, (found,) = anneal([seat_in_order(range(count), sizes)], meet, heats, random, reach=4)
    return without_chairs(found)
