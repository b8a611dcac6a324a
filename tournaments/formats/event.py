"""A tournament as one value, and all that follows from it. `desk` and `door` change it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from engine.errors import Refused
from tournaments.formats import standings
from tournaments.formats.brackets import Bracket, Swap
from tournaments.formats.format import Format
from tournaments.formats.numbers import numbered
from tournaments.formats.playoff import seed_playoff
from tournaments.formats.standings import Standing
from tournaments.formats.tables import EntrantId, Slot, Stage, Status, Table

Phase = Literal["draft", "running", "finished", "cancelled"]
Ending = Literal["standings", "refund"]


@dataclass(frozen=True)
class Entrant:
    player: EntrantId
    seed: int
    joined: int = 0
    """How many rounds had been opened by then."""
    left: int | None = None


@dataclass(frozen=True)
class Event:
    format: Format
    entrants: Sequence[Entrant]
    """In seed order."""
    target: int = 15
    seed: int = 0
    opened: int = 0
    """Rounds that the organiser has opened. A bracket counts as one."""
    tables: Sequence[Table] = ()
    swaps: Sequence[Swap] = ()
    qualified: Sequence[EntrantId] = ()
    """The playoff's seeds."""
    adjustments: Mapping[EntrantId, int] = field(default_factory=dict)
    """Place points that the organiser has added or taken away."""
    sign_up: bool = False
    """Until it opens, it may have too few entrants for its format."""
    ended: Ending | None = None
    """How the organiser cut it short."""
    absence_counts: bool = True
    """False for one that finished under 0.1.0, which ranked absentees as if they had played."""

    @cached_property
    def rounds(self) -> int:
        """Before the bracket, if there is one."""
        return self.format.rounds_for(max(2, len(self.entrants)))

    @property
    def last_to_open(self) -> int:
        return self.rounds + bool(self.format.playoff or not self.rounds)

    @cached_property
    def withdrawn(self) -> set[EntrantId]:
        return {each.player for each in self.entrants if each.left is not None}

    @cached_property
    def by_slot(self) -> dict[Slot, Table]:
        return {table.slot: table for table in self.tables}

    def in_bracket(self, table: Table) -> bool:
        return not self.rounds or table.stage != Stage.MAIN

    @cached_property
    def round_tables(self) -> list[Table]:
        return [table for table in self.tables if not self.in_bracket(table)]

    @cached_property
    def bracket(self) -> list[Table]:
        return [table for table in self.tables if self.in_bracket(table)]

    @property
    def undecided(self) -> list[Table]:
        return [table for table in self.tables if table.is_open and not table.is_decided]

    @property
    def next_round(self) -> int | None:
        # A round that is already drawn has walkovers to give, even to the last one left.
        is_drawn = any(not table.is_open for table in self.tables)
        enough = len(self.entrants) - len(self.withdrawn) > (0 if is_drawn else 1)
        is_left = self.opened < self.last_to_open and not self.ended
        return self.opened + 1 if is_left and enough else None

    @cached_property
    def played(self) -> set[EntrantId]:
        return {player for table in self.tables if table.begun for player in table.present}

    @property
    def status(self) -> Phase:
        if self.ended:
            return "cancelled" if self.ended == "refund" else "finished"
        if not self.opened:
            return "draft"
        if self.undecided or self.next_round:
            return "running"
        all_left = len(self.withdrawn) == len(self.entrants)
        return "cancelled" if all_left and self.absence_counts and not self.played else "finished"

    @property
    def is_over(self) -> bool:
        return self.status in {"finished", "cancelled"}

    def series(self, table: Table) -> int:
        """Which tables share its run of numbers."""
        return 0 if self.in_bracket(table) else table.round

    def joined_by(self, player: EntrantId, seed: int) -> "Event":
        entrants = [*self.entrants, Entrant(player, seed, joined=self.opened)]
        return replace(self, entrants=sorted(entrants, key=lambda each: each.seed))

    def with_tables(self, *changed: Table) -> "Event":
        """These tables added or replaced, and the bracket seated to match."""
        tables = self.by_slot | {table.slot: table for table in changed}
        event = replace(self, tables=sorted(tables.values(), key=lambda table: table.order))
        if any(t.status == Status.PLAYING and t.round < event.opened for t in event.round_tables):
            raise Refused("winner_needed")  # or its players would be at two tables at once
        if event.format.playoff and event.opened > event.rounds:
            event = replace(event, qualified=event._qualifiers())
        seated = [event._unless_ended(t) for t in (*event.round_tables, *event._seat_bracket())]
        return replace(event, tables=list(numbered(seated, self.tables, event.series)))

    def _unless_ended(self, table: Table) -> Table:
        if not self.ended or table.is_decided:
            return table
        absent = table.absent | (self.withdrawn & set(table.players))
        return replace(table, is_open=False, begun=False, absent=absent)

    def _seat_bracket(self) -> list[Table]:
        bracket = Bracket(self.by_slot, self.withdrawn, self.swaps)
        if self.opened > self.rounds:
            self.format.seat_bracket(self, bracket)
        return sorted(bracket.tables, key=lambda table: table.order)

    def _qualifiers(self) -> list[EntrantId]:
        gone, each = self._left_before_playoff, self.format.playoff // self.format.groups
        best = [[row for row in rows if row.player not in gone][:each] for rows in self.groups()]
        seeds = seed_playoff(best, self.format.bracket_table_size)
        # A correction that only reorders the same players is not worth voiding their matches for.
        stays = set(seeds) == set(self.qualified) and any(table.begun for table in self.bracket)
        return list(self.qualified) if stays else seeds

    @cached_property
    def _left_before_playoff(self) -> set[EntrantId]:
        return {e.player for e in self.entrants if e.left is not None and e.left <= self.rounds}

    @cached_property
    def _annulled(self) -> set[EntrantId]:
        leavers = self._left_before_playoff if self.format.all_play_all else ()
        return standings.annulled(self.round_tables, leavers)

    def _no_shows(self, leavers: set[EntrantId]) -> set[EntrantId]:
        return leavers - self.played if self.absence_counts else set()

    def groups(self) -> list[list[Standing]]:
        """The standings before any playoff, a list for each group."""
        tables = self.round_tables if self.rounds else self.bracket
        annulled = self._annulled
        counted = [
            table
            for table in tables
            if table.is_decided
            and annulled.isdisjoint(table.players)
            and (table.status != Status.BYE or self.format.is_open_ended)
        ]
        group_of = {player: table.group for table in tables for player in table.players}
        groups: list[list[Standing]] = [[] for _ in range(self.format.groups)]
        start = {each.player: self.adjustments.get(each.player, 0) for each in self.entrants}
        for row in standings.tally(start, counted, self.target):
            row.group = group_of.get(row.player, 0)
            groups[row.group].append(row)
        if not self.rounds:
            return groups
        last = annulled | self._no_shows(self._left_before_playoff)
        return [standings.rank(rows, ["points", *self.format.tie_breaks], last) for rows in groups]

    def standings(self) -> list[Standing]:
        reach = standings.how_far(self.bracket, self.absence_counts)
        reach |= dict.fromkeys(self._no_shows(self.withdrawn), (-3, 0))

        def merit(row: Standing) -> tuple[object, ...]:
            is_annulled = row.player in self._annulled
            return reach.get(row.player, (-2, 0) if is_annulled else (-1, -row.stage_place))

        rows = [row for group in self.groups() for row in group]
        for row in rows:
            if row.player in reach:  # the playoff places them, whatever got them into it
                row.decided_by = None
        return standings.share_places(rows, merit)

    def built_upon(self) -> Iterator[Table]:
        """The tables on which a later one that has begun depends."""
        in_pairs = self.format.bracket_table_size == 2
        moved_on: set[EntrantId] = set()
        latest = max((table.round for table in self.tables if table.begun), default=0)
        for table in reversed(self.tables):
            if in_pairs and self.in_bracket(table):
                if moved_on.intersection(table.players):
                    yield table
            elif table.round < latest:
                yield table
            moved_on.update(table.present if table.begun else ())
