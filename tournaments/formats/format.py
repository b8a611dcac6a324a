"""What the organiser chooses, whether it can be played, and how long it takes."""

from dataclasses import dataclass, replace
from math import ceil
from typing import Literal, NamedTuple

from engine.errors import Refused

Kind = Literal["knockout", "double_knockout", "round_robin", "swiss"]
MOST_ENTRANTS, MOST_ROUNDS, MOST_TABLES = 1024, 50, 10_000


class Estimate(NamedTuple):
    rounds: int
    tables_at_once: int
    matches: int


@dataclass(frozen=True)
class Format:
    kind: Kind
    table_size: int = 2
    rounds: int | None = None
    meetings: int = 1
    """How often everyone meets, in a round robin at tables of two."""
    groups: int = 1
    playoff: int = 0
    """How many go on to a knockout, from all the groups together."""
    playoff_table_size: int | None = None
    third_place: bool = False

    @property
    def is_bracket(self) -> bool:
        return self.kind in {"knockout", "double_knockout"}

    @property
    def all_play_all(self) -> bool:
        return self.kind == "round_robin" and self.table_size == 2

    @property
    def bracket_table_size(self) -> int:
        return self.table_size if self.is_bracket else self.playoff_table_size or self.table_size

    @property
    def may_play_for_third(self) -> bool:
        has_knockout = self.kind == "knockout" or (self.playoff > 0 and not self.is_bracket)
        return has_knockout and self.bracket_table_size == 2

    def for_entrants(self, entrants: int) -> "Format":
        """Refuses what cannot be played, and fixes the number of rounds where that is a choice."""
        if not 2 <= entrants <= MOST_ENTRANTS:
            raise Refused("entrant_count", most=MOST_ENTRANTS)
        self._check_options()
        self._check_playoff(entrants)
        fixed = self._with_rounds(entrants)
        if fixed.estimate(entrants).matches > MOST_TABLES:
            raise Refused("too_many_matches", most=MOST_TABLES)
        return fixed

    def rounds_for(self, entrants: int) -> int:
        """Those that the organiser opens, before any playoff."""
        if self.all_play_all:
            largest = ceil(entrants / self.groups)
            return self.meetings * (largest - 1 + largest % 2)
        return 1 if self.is_bracket else self.rounds or max(3, (entrants - 1).bit_length())

    def estimate(self, entrants: int) -> Estimate:
        """
        >>> Format("swiss", table_size=4, rounds=3, playoff=4).estimate(13)
        Estimate(rounds=4, tables_at_once=4, matches=13)
        """
        if self.is_bracket:
            return self._bracket_estimate(entrants)
        groups = [(entrants + group) // self.groups for group in range(self.groups)]
        tables = sum(_tables(group, self.table_size) for group in groups)
        rounds = self.rounds_for(entrants)
        pairs = sum(group * (group - 1) // 2 for group in groups)
        matches = pairs * self.meetings if self.all_play_all else rounds * tables
        after = self._bracket_estimate(self.playoff) if self.playoff else Estimate(0, 0, 0)
        return Estimate(
            rounds + after.rounds, max(tables, after.tables_at_once), matches + after.matches
        )

    def _bracket_estimate(self, entrants: int) -> Estimate:
        size, rounds, matches, left = self.bracket_table_size, 0, 0, entrants
        while left > 1:
            rounds, matches, left = rounds + 1, matches + _tables(left, size), ceil(left / size)
        if self.kind == "double_knockout":
            rounds, matches = 2 * rounds, 2 * matches
        return Estimate(
            rounds, _tables(entrants, size), matches + (self.third_place and entrants > 3)
        )

    def _check_options(self) -> None:
        if self.kind == "double_knockout" and self.table_size != 2:
            raise Refused("double_knockout_size")
        if self.third_place and not self.may_play_for_third:
            raise Refused("no_third_place")
        if self.meetings > 1 and not self.all_play_all:
            raise Refused("no_second_meeting")

    def _check_playoff(self, entrants: int) -> None:
        if self.groups > 1 and (self.kind != "round_robin" or not self.playoff):
            raise Refused("groups_need_playoff")
        if entrants < 2 * self.groups:
            raise Refused("too_many_groups", most=entrants // 2)
        if self.playoff and self.is_bracket:
            raise Refused("no_playoff")
        if self.playoff and not 2 <= self.playoff <= entrants:
            raise Refused("playoff_size", most=entrants)
        if self.playoff % self.groups:
            raise Refused("playoff_uneven", groups=self.groups)

    def _with_rounds(self, entrants: int) -> "Format":
        if self.all_play_all:
            once = replace(self, meetings=1).rounds_for(entrants)
            if self.rounds not in {None, self.meetings * once, 2 * once}:
                raise Refused("round_robin_rounds", once=once, twice=2 * once)
            return replace(self, rounds=None, meetings=(self.rounds or 0) // once or self.meetings)
        most = self.estimate(entrants).rounds if self.is_bracket else MOST_ROUNDS
        if self.kind == "swiss" and self.table_size == 2:
            most = min(most, max(3, entrants))
        if (self.rounds or 0) > most:
            raise Refused("too_many_rounds", most=most)
        return replace(self, rounds=None if self.is_bracket else self.rounds_for(entrants))


def _tables(players: int, size: int) -> int:
    return players // 2 if size == 2 else ceil(players / size)
