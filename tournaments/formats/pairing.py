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
    apart: Collection[tuple[int, int]] = ()
    """Both ways round. In this round, their meeting is as bad as a rematch."""

    def repeats(self, one: int, other: int) -> int:
        times = self.met.get((one, other), 0)
        return times + 1 if (one, other) in self.apart else times

    @classmethod
    def of(
        cls, points: dict[EntrantId, int], tables: Iterable[Table], late: set[EntrantId]
    ) -> "Field":
        place = {player: number for number, player in enumerate(points)}
        latecomers = {place[player] for player in late if player in place}
        field = cls(
            points=list(points.values()),
            met=Counter(),
            byes=Counter(),
            short_tables=Counter(),
            first_deals=Counter(),
            late=latecomers,
        )
        longest: Counter[int] = Counter()
        for table in (tables := list(tables)):
            longest[table.round] = max(longest[table.round], len(table.seats))
        for table in tables:
            here = [place[player] for player in table.present if player in place]
            if table.status == Status.BYE:
                field.byes.update(here)
            elif table.sitting:
                field.met.update((one, other) for one, other in permutations(here, 2))
                if len(table.seats) < longest[table.round]:
                    field.short_tables.update(here)
                if table.present[0] in place:
                    field.first_deals[place[table.present[0]]] += 1
        return field


def next_round(field: Field, size: int, random: Random, rounds_after: int = 0) -> Round:
    players = range(len(field.points))
    if size == 2:
        tables = _pairs(field, rounds_after)
    elif any(field.points) or field.apart:
        tables = _neighbours(field, size, random)
    else:
        tables = snake(players, len(table_sizes(len(players), size)))
    for table in tables:
        random.shuffle(table)
        table.sort(key=field.first_deals.__getitem__)
    return sorted(tables, key=lambda table: (len(table) == 1, min(table)))


def _pairs(field: Field, rounds_after: int) -> Round:
    count = len(field.points)
    if not (any(field.points) or field.met or field.apart):
        # By seed, the top half meets the bottom half.
        half = count // 2
        tables = [[top, top + half] for top in range(half)]
        return [*tables, [count - 1]] if count % 2 else tables
    # In a large field the best draw is among near neighbours, unless that takes a rematch.
    for reach in (NEAREST, count) if count > SMALL_FIELD else (count,):
        pairs = cheapest_pairs(count + count % 2, pairing_graph(field, reach))
        if 2 * len(pairs) >= count and not any(field.repeats(*pair) for pair in pairs):
            break
    if count <= lookahead.MOST_NODES:
        edges = (edge for edge in pairing_graph(field) if edge[:2] not in field.apart)
        costs = {(one, other): cost for one, other, cost in edges}
        free = {pair for pair in combinations(range(count), 2) if not field.met[pair]}
        if count % 2:
            free |= {(player, count) for player in range(count) if not field.byes[player]}
        pairs = lookahead.with_room(pairs, costs, free, rounds_after)
    return [[player for player in pair if player < count] for pair in pairs]


def pairing_graph(field: Field, reach: int = NEAREST) -> Iterator[Edge]:
    """In an odd field, one more node stands for the bye."""
    count, points = len(field.points), field.points
    for one in range(count):
        for other in range(one + 1, min(count, one + 1 + reach)):
            gap = points[one] - points[other]
            yield one, other, field.repeats(one, other) * REMATCH + gap * gap * GAP + other - one
    if count % 2:
        fewest = min(field.byes[player] for player in range(count))
        due = [player for player in reversed(range(count)) if field.byes[player] == fewest]
        for turn, player in enumerate(sorted(due, key=field.late.__contains__)):
            yield player, count, turn * BYE


def _neighbours(field: Field, size: int, random: Random) -> Round:
    count, points = len(field.points), field.points

    def meet(one: int, other: int, step: int) -> int:
        if EMPTY_CHAIR in (one, other):
            return step * SHORT * field.short_tables[max(one, other)]
        gap = abs(points[one] - points[other]) + abs(one - other)
        return step * (REPEAT * field.repeats(one, other) + gap)

    sizes = table_sizes(count, size)
    random.shuffle(sizes)
    # A small field needs heat to get round its repeats. A large one has room, and would scatter.
    swaps = min(60_000, 800 * count, 150 * count * count)
    hottest = REPEAT * min(0.3, (8 / count) ** 2)
    heats = (hottest * (0.3 / hottest) ** (swap / swaps) for swap in range(swaps))
    _, (found,) = anneal([seat_in_order(range(count), sizes)], meet, heats, random, reach=4)
    return without_chairs(found)
