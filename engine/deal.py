"""One pass through the deck, played card by card."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from engine.capture import captures, to_replace
from engine.cards import TEN_OF_DIAMONDS, TWO_OF_CLUBS, Card, Suit
from engine.entries import Counts
from engine.errors import Refused
from engine.rules import HouseRules

HAND = 4
Cards = tuple[Card, ...]


class Move(NamedTuple):
    card: Card
    taken: frozenset[Card] = frozenset()
    """Nothing, when the card is laid on the table."""


@dataclass(frozen=True)
class Deal:
    rules: HouseRules
    stock: Cards
    """The top card is first."""
    table: Cards
    hands: tuple[Cards, ...]
    """By seat."""
    piles: tuple[Cards, ...]
    """By side."""
    turn: int
    last_capturer: int | None = None

    @classmethod
    def start(
        cls, deck: Sequence[Card], players: int, dealer: int, rules: HouseRules, random: Random
    ) -> "Deal":
        """`random` says where in the deck a card of the opening four goes back."""
        piles = ((),) * rules.sides_for(players)
        dealt = cls(rules, tuple(deck), (), ((),) * players, piles, (dealer + 1) % players)._dealt()
        table, stock = list(dealt.stock[:HAND]), list(dealt.stock[HAND:])
        while offending := to_replace(table, rules):
            table.remove(offending[0])
            stock.insert(random.randint(1, len(stock)), offending[0])
            table.append(stock.pop(0))
        return replace(dealt, table=tuple(table), stock=tuple(stock))

    @property
    def is_over(self) -> bool:
        return not any(self.hands)

    def moves(self) -> list[Move]:
        """A card may be laid only by a player who can capture nothing."""
        hand = self.hands[self.turn]
        taking = [
            Move(card, set_) for card in hand for set_ in captures(card, self.table, self.rules)
        ]
        return taking or [Move(card) for card in hand]

    def play(self, move: Move) -> "Deal":
        if move not in self.moves():
            raise Refused("illegal_move")
        hands = tuple(tuple(card for card in hand if card != move.card) for hand in self.hands)
        after = replace(self, hands=hands, table=(*self.table, move.card))
        if move.taken:
            after = after._taking(self.turn, move.taken | {move.card})
        after = replace(after, turn=(self.turn + 1) % len(hands))
        if not after.is_over:
            return after
        if after.stock or after.last_capturer is None:
            return after._dealt()
        return after._taking(after.last_capturer, frozenset(after.table))

    def holder(self, card: Card) -> int | None:
        return next((side for side, pile in enumerate(self.piles) if card in pile), None)

    @property
    def clubs(self) -> list[int]:
        return [sum(card.suit == Suit.CLUBS for card in pile) for pile in self.piles]

    def counts(self) -> Counts:
        """The piles of a deal that is over."""
        ten, two = self.holder(TEN_OF_DIAMONDS), self.holder(TWO_OF_CLUBS)
        if not self.is_over or ten is None or two is None:
            raise Refused("deal_not_over")
        return Counts(ten, two, self.clubs, [len(pile) for pile in self.piles])

    def _dealt(self) -> "Deal":
        """Four more each, starting with the player whose turn it is: the dealer's left."""
        players = len(self.hands)
        given, stock = self.stock[: HAND * players], self.stock[HAND * players :]
        hands = (given[(seat - self.turn) % players :: players] for seat in range(players))
        return replace(self, hands=tuple(hands), stock=stock)

    def _taking(self, seat: int, taken: frozenset[Card]) -> "Deal":
        piles = list(self.piles)
        piles[seat % len(piles)] += tuple(card for card in self.table if card in taken)
        table = tuple(card for card in self.table if card not in taken)
        return replace(self, piles=tuple(piles), table=table, last_capturer=seat)
