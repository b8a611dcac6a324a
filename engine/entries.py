"""The ways to fill a line of the sheet.

Every entry can `check` itself against the score, raising `Refused` for what no deck allows,
and give its `points`, one figure for each side. `recheck` is the part of that check which a
correction to an earlier line can overturn.
"""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass
from functools import cache
from itertools import combinations, product
from typing import Any

from engine.errors import Refused
from engine.rules import CardsTie, HouseRules
from engine.score import Score

CARDS, CLUBS = 52, 13
MOST_POINTS = 5
_KONCHINKAS = "ten_of_diamonds", "two_of_clubs"


@dataclass(frozen=True)
class Awards:
    """Who holds each konchinka and who leads in clubs and in cards; several leaders are a tie.

    >>> Awards(0, 2, most_clubs=[1, 2], most_cards=[0]).points(Score(HouseRules(), (0, 0, 0)))
    (3, 0, 1)
    """

    ten_of_diamonds: int
    two_of_clubs: int
    most_clubs: Sequence[int]
    most_cards: Sequence[int]

    def check(self, score: Score) -> None:
        for leaders in self.most_clubs, self.most_cards:
            if not leaders or len(set(leaders)) < len(leaders):
                raise Refused("leaders_unclear")
        self.recheck(score)

    def recheck(self, score: Score) -> None:
        score.require_playing(
            [self.ten_of_diamonds, self.two_of_clubs, *self.most_clubs, *self.most_cards]
        )
        for leaders, total in (self.most_clubs, CLUBS), (self.most_cards, CARDS):
            if not _can_tie(len(leaders), len(score.playing), total):
                raise Refused("impossible_tie", total=total, sides=len(leaders))

    def points(self, score: Score) -> tuple[int, ...]:
        takers = [self.ten_of_diamonds, self.two_of_clubs]
        if len(self.most_clubs) == 1:
            takers += self.most_clubs
        if len(self.most_cards) == 1:
            takers += 2 * [*self.most_cards]
        elif len(self.most_cards) == 2 and score.rules.cards_tie == "split":
            takers += self.most_cards
        return tuple(takers.count(side) for side in score.sides)


@dataclass(frozen=True)
class Counts:
    """Each side's pile, counted."""

    ten_of_diamonds: int
    two_of_clubs: int
    clubs: Sequence[int]
    cards: Sequence[int]

    @property
    def awards(self) -> Awards:
        return Awards(
            self.ten_of_diamonds, self.two_of_clubs, _leaders(self.clubs), _leaders(self.cards)
        )

    def recheck(self, score: Score) -> None:
        score.require_one_each(self.cards)
        score.require_one_each(self.clubs)
        score.require_playing([self.ten_of_diamonds, self.two_of_clubs])

    def check(self, score: Score) -> None:
        self.recheck(score)
        if min(*self.cards, *self.clubs) < 0:
            raise Refused("negative_count")
        if sum(self.cards) != CARDS:
            raise Refused("cards_total", total=sum(self.cards), expected=CARDS)
        if sum(self.clubs) != CLUBS:
            raise Refused("clubs_total", total=sum(self.clubs), expected=CLUBS)
        self._check_piles()

    def _check_piles(self) -> None:
        for side, (cards, clubs) in enumerate(zip(self.cards, self.clubs, strict=True)):
            if clubs > cards:
                raise Refused("more_clubs_than_cards", side=side, cards=cards, clubs=clubs)
        if 1 in self.cards:
            raise Refused("pile_of_one", side=self.cards.index(1))
        if not self.clubs[self.two_of_clubs]:
            raise Refused("two_without_clubs", side=self.two_of_clubs)
        if self.cards[self.ten_of_diamonds] == self.clubs[self.ten_of_diamonds]:
            raise Refused("ten_among_clubs", side=self.ten_of_diamonds)

    def points(self, score: Score) -> tuple[int, ...]:
        return self.awards.points(score)


@dataclass(frozen=True)
class Points:
    """Each side's points, as called out."""

    called: Sequence[int]

    def check(self, score: Score) -> None:
        score.require_one_each(self.called)
        called = tuple(self.called[side] for side in score.playing)
        if called not in possible_points(len(called), score.rules.cards_tie):
            raise Refused("impossible_points")

    def recheck(self, score: Score) -> None:
        if score.left:  # a smaller table has fewer ways to tie
            self.check(score)

    def points(self, score: Score) -> tuple[int, ...]:
        return tuple(self.called)


@dataclass(frozen=True)
class Claim:
    """An early finish, called by `side`. The other fields say who has taken what so far."""

    side: int
    ten_of_diamonds: int | None = None
    two_of_clubs: int | None = None
    seven_of_clubs: int | None = None
    seven_clubs: int | None = None

    def check(self, score: Score) -> None:
        caller, *holders = astuple(self)
        score.require_playing([caller, *holders])
        if score.rules.early_finish == "off":
            raise Refused("claim_not_allowed")
        if caller not in holders:
            raise Refused("claim_without_card", side=caller)
        self.recheck(score)

    def recheck(self, score: Score) -> None:
        score.require_playing(astuple(self))
        caller, rules, after = self.side, score.rules, score.plus(self.points(score))
        total = after.totals[caller]
        if rules.early_finish == "count_out" and total < rules.target:
            raise Refused("claim_short", side=caller, total=total, target=rules.target)
        if after.sole_leader != caller:
            raise Refused("claim_not_leading", side=caller, total=total)

    def points(self, score: Score) -> tuple[int, ...]:
        # The 7♣ gives the right to call, but no point.
        takers = [self.ten_of_diamonds, self.two_of_clubs, self.seven_clubs]
        return tuple(takers.count(side) for side in score.sides)


@dataclass(frozen=True)
class Concession:
    side: int

    def check(self, score: Score) -> None:
        score.require_playing([self.side])

    recheck = check

    def points(self, score: Score) -> tuple[int, ...]:
        return (0,) * len(score.sides)


@dataclass(frozen=True)
class Stop:
    """The table goes home, and the match ends at the score that it has."""

    def check(self, score: Score) -> None:
        if score.sole_leader is None:
            raise Refused("stop_level")

    recheck = check

    def points(self, score: Score) -> tuple[int, ...]:
        return (0,) * len(score.sides)


Entry = Awards | Counts | Points | Claim | Concession | Stop


def read_entry(body: Mapping[str, Any]) -> Entry:
    """An entry from the form in which it is sent and stored, whatever its fields are called here.

    >>> read_entry({"concede": 1})
    Concession(side=1)
    """
    match body:
        case {"awards": won}:
            return Awards(*(won[name] for name in [*_KONCHINKAS, "most_clubs", "most_cards"]))
        case {"counts": piles}:
            return Counts(*(piles[name] for name in [*_KONCHINKAS, "clubs", "cards"]))
        case {"claim": taken}:
            cards = map(taken.get, [*_KONCHINKAS, "seven_of_clubs", "seven_clubs"])
            return Claim(taken["side"], *cards)
        case {"points": called}:
            return Points(called)
        case {"stop": True}:
            return Stop()
    return Concession(body["concede"])


@cache
def possible_points(sides: int, cards_tie: CardsTie) -> frozenset[tuple[int, ...]]:
    """Every way a deal's points can fall.

    >>> (2, 2) in possible_points(2, "nobody")
    False
    """
    score = Score(HouseRules(cards_tie=cards_tie), (0,) * sides)

    def leaders(total: int) -> list[tuple[int, ...]]:
        sizes = [size for size in range(1, sides + 1) if _can_tie(size, sides, total)]
        return [tied for size in sizes for tied in combinations(score.sides, size)]

    every = product(score.sides, score.sides, leaders(CLUBS), leaders(CARDS))
    return frozenset(Awards(*awards).points(score) for awards in every)


def _can_tie(leaders: int, sides: int, total: int) -> bool:
    return leaders < sides or total % sides == 0


def _leaders(counts: Sequence[int]) -> list[int]:
    return [side for side, count in enumerate(counts) if count == max(counts)]
