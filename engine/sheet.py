"""The sheet: entries replayed in order into running totals, a dealer and a winner."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from engine.entries import MOST_POINTS, Claim, Concession, Entry, Stop
from engine.errors import Refused
from engine.rules import MAX_PLAYERS, HouseRules
from engine.score import Score


class Reason(StrEnum):
    TARGET = "target"
    CLAIM = "claim"
    CONCESSION = "concession"
    PAPER = "paper"
    STOP = "stop"


@dataclass(frozen=True)
class Outcome:
    winner: int
    reason: Reason


@dataclass(frozen=True)
class Accepted:
    """An entry that has passed its check, and keeps the points that it was given then."""

    entry: Entry
    points: Sequence[int]
    overtaken: bool = False
    """An earlier line has changed since, which alone can stop it counting."""
    lapsed: bool = False
    """It is a claim or a stop after which play went on, so no correction brings it back."""


@dataclass(frozen=True)
class Struck:
    """An entry that was struck out. It keeps its line and counts for nothing."""

    entry: Entry | Accepted


@dataclass(frozen=True)
class Line:
    entry: Entry
    points: tuple[int, ...]
    totals: tuple[int, ...]
    counted: bool
    struck: bool


@dataclass(frozen=True)
class Sheet:
    """A match as it stands.

    >>> from engine.entries import Points
    >>> sheet = Sheet.replay([Points([4, 1])] * 4, sides=2, rules=HouseRules())
    >>> sheet.totals, sheet.winner
    ((16, 4), 0)
    """

    score: Score
    lines: tuple[Line, ...] = ()
    outcome: Outcome | None = None
    turn: int = 0
    """The seat whose deal is next."""

    @classmethod
    def replay(
        cls,
        entries: Iterable[Entry | Accepted | Struck],
        sides: int,
        rules: HouseRules,
        first_dealer: int = 0,
    ) -> "Sheet":
        """Never refuses: an entry that a correction has overtaken stays, uncounted."""
        sheet = cls(Score(rules, (0,) * sides), turn=first_dealer)
        for entry in entries:
            sheet = sheet.then(entry)
        return sheet

    @classmethod
    def from_paper(
        cls,
        totals: Sequence[int],
        sides: int,
        rules: HouseRules,
        stopped: bool = False,
        left: Iterable[int] = (),
    ) -> "Sheet":
        blank = Score(rules, (0,) * sides)
        blank.require_one_each(totals)
        score = Score(rules, tuple(totals), frozenset(left))
        blank.require_playing(score.left)
        best, runner_up, *_ = sorted(totals, reverse=True)
        least = 1 if stopped or rules.early_finish == "any_lead" else rules.target
        most = max(rules.target - 1, runner_up) + MOST_POINTS
        winner = score.sole_leader if score.playing else None
        is_short = winner is None or (totals[winner] < least and len(score.playing) > 1)
        if is_short or min(totals) < 0 or best > most:
            raise Refused("impossible_result", least=least, most=most)
        return cls.ended_at(score, stopped)

    @classmethod
    def ended_at(cls, score: Score, stopped: bool) -> "Sheet":
        """For totals from paper that have passed their check."""
        winner = max(score.playing, key=score.totals.__getitem__)
        return cls(score, outcome=Outcome(winner, Reason.STOP if stopped else Reason.PAPER))

    @property
    def totals(self) -> tuple[int, ...]:
        return self.score.totals

    @property
    def winner(self) -> int | None:
        return self.outcome.winner if self.outcome else None

    @property
    def is_stopped(self) -> bool:
        return self.outcome is not None and self.outcome.reason == Reason.STOP

    @property
    def par(self) -> int:
        """What losers pay up to: the target, or after a stop the winner's total if that is less."""
        target = self.score.rules.target
        return min(target, self.totals[self.winner or 0]) if self.is_stopped else target

    @property
    def seats(self) -> range:
        return range(MAX_PLAYERS) if self.score.rules.partners else self.score.sides

    @property
    def dealer(self) -> int | None:
        return None if self.outcome else self.turn

    @property
    def leader(self) -> int | None:
        """The seat that plays the first card."""
        return None if self.outcome else self._left_of(self.turn)

    def side_of(self, seat: int) -> int:
        return seat % len(self.totals)

    def _left_of(self, seat: int) -> int:
        around: list[int] = [*self.seats[seat + 1 :], *self.seats]
        return next(seat for seat in around if self.side_of(seat) not in self.score.left)

    def then(self, written: Entry | Accepted | Struck) -> "Sheet":
        """With one more line."""
        struck = isinstance(written, Struck)
        given = written.entry if isinstance(written, Struck) else written
        entry = given.entry if isinstance(given, Accepted) else given
        points = tuple(given.points) if isinstance(given, Accepted) else entry.points(self.score)
        counted = not struck and not self.outcome and self._holds(given)
        after = self._counting(entry, points) if counted else self
        line = Line(entry, points, after.totals, counted, struck)
        return replace(after, lines=(*self.lines, line))

    def _holds(self, given: Entry | Accepted) -> bool:
        if isinstance(given, Accepted) and given.lapsed:
            return False
        try:
            if not isinstance(given, Accepted):
                given.check(self.score)
            elif given.overtaken:
                given.entry.recheck(self.score)
        except Refused:
            return False
        return True

    def _counting(self, entry: Entry, points: Sequence[int]) -> "Sheet":
        if isinstance(entry, Stop):
            return replace(self, outcome=_outcome(self.score, entry))
        if not isinstance(entry, Concession):
            score = self.score.plus(points)
            return Sheet(score, self.lines, _outcome(score, entry), self._left_of(self.turn))
        # No cards were dealt, so the deal moves on only if the dealer is the one leaving.
        dealer_leaves = self.side_of(self.turn) == entry.side
        score = self.score.without(entry.side)
        turn = self._left_of(self.turn) if dealer_leaves else self.turn
        return Sheet(score, self.lines, _outcome(score, entry), turn)


def _outcome(score: Score, last: Entry) -> Outcome | None:
    leader = score.sole_leader
    if leader is None:
        return None
    if isinstance(last, Claim | Stop):
        return Outcome(leader, Reason.CLAIM if isinstance(last, Claim) else Reason.STOP)
    if len(score.playing) == 1:
        return Outcome(leader, Reason.CONCESSION)
    return Outcome(leader, Reason.TARGET) if score.totals[leader] >= score.rules.target else None
