"""What a card takes from the table, and which of the opening four may not lie there."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, groupby, product
from typing import NamedTuple

from engine.cards import JACK, Card
from engine.rules import HouseRules


class Pick(NamedTuple):
    """Any `size` of these cards."""

    size: int
    among: tuple[Card, ...]


Way = tuple[Pick, ...]
"""Captures that differ only in suits. A full table has thousands of captures, and few ways."""


def sweeps(card: Card, rules: HouseRules) -> bool:
    return card.rank == JACK and rules.court_cards == "jack_sweeps"


def has_value(card: Card, rules: HouseRules) -> bool:
    """Whether it takes sums, and counts in them."""
    return card.rank < JACK or rules.court_cards == "numbered"


def ways_to_take(card: Card, table: Sequence[Card], rules: HouseRules) -> list[Way]:
    if sweeps(card, rules):
        return [(Pick(len(table), tuple(table)),)] if table else []
    usable = [each for each in table if has_value(card, rules) or each.rank == card.rank]
    by_rank = groupby(sorted(usable, reverse=True), lambda each: each.rank)
    return list(_adding_up(card.rank, [tuple(sorted(alike)) for _, alike in by_rank]))


def captures(card: Card, table: Sequence[Card], rules: HouseRules) -> Iterator[frozenset[Card]]:
    """
    >>> from engine.cards import cards
    >>> ten, *table = cards("10H 7S 3D 5C 2H")
    >>> [sorted(map(str, taken)) for taken in captures(ten, table, HouseRules())]
    [['3D', '7S'], ['2H', '3D', '5C']]
    """
    for way in ways_to_take(card, table, rules):
        for chosen in product(*(combinations(among, size) for size, among in way)):
            yield frozenset(chain(*chosen))


def _adding_up(total: int, ranks: list[tuple[Card, ...]]) -> Iterator[Way]:
    if not total:
        yield ()
    for at, alike in enumerate(ranks):
        for size in range(min(len(alike), total // alike[0].rank), 0, -1):
            for rest in _adding_up(total - size * alike[0].rank, ranks[at + 1 :]):
                yield Pick(size, alike), *rest


def to_replace(opening: Sequence[Card], rules: HouseRules) -> list[Card]:
    """Of cards of one rank, the first dealt stays."""
    return [
        card
        for at, card in enumerate(opening)
        if (card.rank == JACK and not has_value(card, rules))
        or any(card.rank == each.rank for each in opening[:at])
    ]
