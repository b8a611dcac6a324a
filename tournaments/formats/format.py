"""What every format shares: rounds that the organiser opens, and then perhaps a bracket."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil
from random import Random
from typing import ClassVar, NamedTuple, Self

from engine.errors import Refused
from tournaments.formats.brackets import Bracket
from tournaments.formats.options import MOST_ENTRANTS, OPTIONS, Options
from tournaments.formats.progress import Progress
from tournaments.formats.tables import EntrantId, Stage, Table

MOST_ROUNDS, MOST_TABLES = 50, 10_000


class Estimate(NamedTuple):
    rounds: int
    tables_at_once: int
    matches: int


class FreeSeat(NamedTuple):
    seed: int
    tables: Sequence[Table] = ()
    """Those that change. A bracket follows from the seed alone."""


class Format(Options):
    """A subclass in `kinds/` is a format. It overrides whatever it does otherwise."""

    kind: ClassVar[str]
    title: ClassVar[str]
    about: ClassVar[str]
    """What the evening will be like, in a few words."""
    listed: ClassVar[int] = 100
    """Lower is nearer the top of the organiser's choices."""
    tie_breaks: ClassVar[Sequence[str]] = ()
    has_rounds: ClassVar[bool] = True
    is_open_ended: ClassVar[bool] = False
    """Each round is drawn as it opens: people may join, the length may change, and a bye wins."""

    def offered(self) -> set[str]:
        later = {"playoff_table_size", *self._for_third()} if self.playoff else set()
        return {"table_size", "rounds", "playoff", *later}

    def rounds_for(self, entrants: int) -> int:
        """Those that the organiser opens, before any bracket."""
        return self.rounds or max(3, (entrants - 1).bit_length())

    def most_rounds(self, entrants: int) -> int:
        return MOST_ROUNDS

    def matches_for(self, group: int, rounds: int) -> int:
        return rounds * _tables(group, self.table_size)

    def draw(self, event: Progress, number: int, random: Random) -> list[Table]:
        """The tables that opening this round adds or changes."""
        raise NotImplementedError

    def seat_bracket(self, event: Progress, bracket: Bracket) -> None:
        bracket.knockout(
            event.qualified,
            stage=Stage.PLAYOFF,
            first=event.rounds + 1,
            size=self.bracket_table_size,
            third_place=self.third_place,
        )

    def free_seats(self, event: Progress, player: EntrantId) -> Iterator[FreeSeat]:
        """Each way of seating a late arrival that play so far may allow."""
        return iter(())

    def rematches(self, event: Progress) -> list[Table]:
        """Tables of the latest round that the draw could not keep from meeting again."""
        return []

    @property
    def all_play_all(self) -> bool:
        return False

    @property
    def bracket_table_size(self) -> int:
        return (self.has_rounds and self.playoff_table_size) or self.table_size

    def only_offered(self) -> Self:
        kept = type(self)()
        for name, value in self.options.items():
            kept = replace(kept, **{name: value}) if name in kept.offered() else kept
        return kept

    def for_anyone(self) -> Self:
        """Refuses what no number of entrants could play."""
        for name, value in self.only_offered().options.items():
            if value != self.options[name] and OPTIONS[name].refusal:
                raise Refused(OPTIONS[name].refusal)
        return self

    def for_entrants(self, entrants: int) -> Self:
        """Refuses what cannot be played, and fixes the number of rounds where that is a choice."""
        if not 2 <= entrants <= MOST_ENTRANTS:
            raise Refused("entrant_count", most=MOST_ENTRANTS)
        self.for_anyone()
        self._check_playoff(entrants)
        fixed = self._with_rounds(entrants)
        if fixed.estimate(entrants).matches > MOST_TABLES:
            raise Refused("too_many_matches", most=MOST_TABLES)
        return fixed

    def estimate(self, entrants: int) -> Estimate:
        """
        >>> Format(table_size=4, rounds=3, playoff=4).estimate(13)
        Estimate(rounds=4, tables_at_once=4, matches=13)
        """
        groups = [(entrants + group) // self.groups for group in range(self.groups)]
        rounds, after = self.rounds_for(entrants), self._bracket_estimate(self.playoff)
        return Estimate(
            rounds + after.rounds,
            max(sum(_tables(group, self.table_size) for group in groups), after.tables_at_once),
            sum(self.matches_for(group, rounds) for group in groups) + after.matches,
        )

    def _bracket_estimate(self, entrants: int) -> Estimate:
        size = self.bracket_table_size
        rounds = matches = 0
        still_in = entrants
        while still_in > 1:
            rounds += 1
            matches += _tables(still_in, size)
            still_in = ceil(still_in / size)
        if self.third_place and entrants > 3:
            matches += 1
        return Estimate(rounds=rounds, tables_at_once=_tables(entrants, size), matches=matches)

    def _for_third(self) -> set[str]:
        return {"third_place"} if self.bracket_table_size == 2 else set()

    def _check_playoff(self, entrants: int) -> None:
        if self.groups > 1 and not self.playoff:
            raise Refused("groups_need_playoff")
        if entrants < 2 * self.groups:
            raise Refused("too_many_groups", most=entrants // 2)
        if self.playoff and not 2 <= self.playoff <= entrants:
            raise Refused("playoff_size", playoff=self.playoff, most=entrants)
        if self.playoff % self.groups:
            raise Refused("playoff_uneven", groups=self.groups)

    def _with_rounds(self, entrants: int) -> Self:
        if (self.rounds or 0) > (most := self.most_rounds(entrants)):
            raise Refused("too_many_rounds", most=most)
        return replace(self, rounds=self.rounds_for(entrants) or None)


def _tables(players: int, size: int) -> int:
    return players // 2 if size == 2 else ceil(players / size)
