from enum import StrEnum
from typing import NamedTuple

JACK, QUEEN, KING = 11, 12, 13
RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]


class Suit(StrEnum):
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"


class Card(NamedTuple):
    rank: int
    """An ace is 1."""
    suit: Suit

    def __str__(self) -> str:
        return RANKS[self.rank - 1] + self.suit


DECK = tuple(Card(rank, suit) for suit in Suit for rank in range(1, KING + 1))
BY_NAME = {str(card): card for card in DECK}
TEN_OF_DIAMONDS = BY_NAME["10D"]
TWO_OF_CLUBS = BY_NAME["2C"]


def cards(names: str) -> list[Card]:
    """
    >>> cards("10D 2C") == [TEN_OF_DIAMONDS, TWO_OF_CLUBS]
    True
    """
    return [BY_NAME[name] for name in names.split()]
