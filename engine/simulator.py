"""Plays legal deals, the same ones for the same seed."""

from collections.abc import Iterator, Sequence
from random import Random

from engine.cards import DECK, TEN_OF_DIAMONDS, TWO_OF_CLUBS, Card, Suit
from engine.deal import Deal, Move
from engine.entries import Counts
from engine.rules import HouseRules
from engine.sheet import Sheet


def play_deal(
    random: Random, skills: Sequence[float], dealer: int, rules: HouseRules
) -> Iterator[Deal]:
    """The deal after each turn. A seat's skill is how often it makes the greediest move."""
    deal = Deal.start(random.sample(DECK, len(DECK)), len(skills), dealer, rules, random)
    yield deal
    while not deal.is_over:
        moves, is_careful = deal.moves(), random.random() < skills[deal.turn]
        deal = deal.play(greediest(moves) if is_careful else random.choice(moves))
        yield deal


def play_match(random: Random, skills: Sequence[float], rules: HouseRules) -> list[Counts]:
    deals: list[Counts] = []
    sides = rules.sides_for(len(skills))
    while (dealer := Sheet.replay(deals, sides, rules).dealer) is not None:
        *_, over = play_deal(random, skills, dealer, rules)
        deals.append(over.counts())
    return deals


def greediest(moves: Sequence[Move]) -> Move:
    return max(moves, key=_gain)


def _gain(move: Move) -> int:
    return sum(map(_worth, [move.card, *move.taken])) if move.taken else -_worth(move.card)


def _worth(card: Card) -> int:
    worth = 2 if card.suit == Suit.CLUBS else 1
    return worth + 6 if card in {TEN_OF_DIAMONDS, TWO_OF_CLUBS} else worth
