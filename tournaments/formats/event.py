"""A tournament as one value, and all that follows from it. `desk` and `door` change it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from typing import Literal

from engine.errors import Refused
from tournaments.formats import standings
from tournaments.formats.brackets import Bracket, Swap
from tournaments.formats.format import Format
from tournaments.formats.numbers import BRACKET, numbered
from tournaments.formats.playoff import seed_playoff
from tournaments.formats.standings import Standing
from tournaments.formats.tables import Entrant, EntrantId, Slot, Stage, Status, Table

Phase = Literal["draft", "running", "finished", "cancelled"]
Ending = Literal["standings", "refund"]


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
    is_filling: bool = False
    """Until it opens, it may have too few entrants for its format."""
    ended: Ending | None = None
    """How the organiser cut it short."""
    seats: int | None = None
    """How many entrants round 1 has room for."""
    reserves: Sequence[Entrant] = ()
    """On the list but not in the draw: they are waiting for a seat, or did not check in."""
    fixed_tables: Mapping[EntrantId, int] = field(default_factory=dict)
    apart: Sequence[frozenset[EntrantId]] = ()

    @cached_property
    def in_turn(self) -> list[Entrant]:
        """Everyone on the list, as they signed up."""
        return sorted([*self.entrants, *self.reserves], key=lambda each: each.turn)

    @property
    def is_seeded_at_the_start(self) -> bool:
        """Only then are its sign-ups, and those who move up, all known."""
        return self.is_filling or bool(self.seats)

    @property
    def waiting(self) -> list[Entrant]:
        past_the_last_seat = self.in_turn[self.seats :] if self.seats else []
        reserves = set(self.reserves)
        return [each for each in past_the_last_seat if each in reserves]

    @cached_property
    def kept_apart(self) -> set[frozenset[EntrantId]]:
        return {frozenset(pair) for group in self.apart for pair in combinations(group, 2)}

    def not_apart_at(self, table: Table) -> list[EntrantId]:
        """Those who share this table, although its round should have kept them apart."""
        is_first = (table.stage, table.round) == (Stage.MAIN, 1)
        is_redrawn = self.format.is_open_ended and table.round < self.rounds
        if not (self.apart and (is_first or is_redrawn)):
            return []
        pairs = (frozenset(pair) for pair in combinations(table.present, 2))
        together = {player for pair in pairs if pair in self.kept_apart for player in pair}
        return [player for player in table.present if player in together]

    @property
    def not_apart(self) -> list[Table]:
        """The tables in play that seat such people."""
        return [table for table in self.undecided if self.not_apart_at(table)]

    @cached_property
    def rounds(self) -> int:
        """Before the bracket, if there is one."""
        return self.format.rounds_for(max(2, len(self.entrants)))

    @property
    def last_to_open(self) -> int:
        has_bracket = self.format.playoff or not self.rounds
        return self.rounds + 1 if has_bracket else self.rounds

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

    def not_begun(self, *players: EntrantId) -> list[Table]:
        """The tables with no deal: all of them, or those that seat any of these players."""
        tables = [table for table in self.tables if not table.begun]
        if not players:
            return tables
        return [table for table in tables if set(players).intersection(table.players)]

    @property
    def next_round(self) -> int | None:
        # A round that is already drawn has walkovers to give, even to the last one left.
        is_drawn = any(not table.is_open for table in self.tables)
        enough = len(self.entrants) - len(self.withdrawn) > (0 if is_drawn else 1)
        is_left = self.opened < self.last_to_open and not self.ended
        return self.opened + 1 if is_left and enough else None

    @cached_property
    def unfinished_round(self) -> int | None:
        """The round, if any, that ending early cut short. It counts for nobody."""
        latest = (table for table in self.round_tables if table.round == self.opened)
        if self.ended and not all(table.is_decided for table in latest):
            return self.opened
        return None

    @cached_property
    def counted_tables(self) -> list[Table]:
        return [table for table in self.tables if self.series(table) != self.unfinished_round]

    @cached_property
    def played(self) -> set[EntrantId]:
        begun = (table for table in self.counted_tables if table.begun)
        return {player for table in begun for player in table.present}

    @cached_property
    def no_shows(self) -> set[EntrantId]:
        """Those who left, or did not come, and have played no match."""
        absent = {player for table in self.counted_tables for player in table.absent}
        return (self.withdrawn | absent) - self.played

    @property
    def status(self) -> Phase:
        if self.ended:
            return "cancelled" if self.ended == "refund" else "finished"
        if not self.opened:
            return "draft"
        if self.undecided or self.next_round:
            return "running"
        return "cancelled" if len(self.no_shows) == len(self.entrants) else "finished"

    @property
    def is_over(self) -> bool:
        return self.status in {"finished", "cancelled"}

    @property
    def may_take_back(self) -> bool:
        latest = (table for table in self.tables if table.round >= self.opened)
        return self.status == "running" and not any(table.begun for table in latest)

    @property
    def may_add_a_round(self) -> bool:
        return self.rounds < self.format.most_rounds(len(self.entrants))

    def may_replay(self, table: Table) -> bool:
        return bool(table.sitting) and not self.ended and not self.is_past(table)

    def series(self, table: Table) -> int:
        """Which tables share its run of numbers."""
        return BRACKET if self.in_bracket(table) else table.round

    def joined_by(self, player: EntrantId, seed: int) -> "Event":
        """A newcomer, or one of the reserves."""
        turns = {each.player: each.turn for each in self.in_turn}
        joiner = Entrant(
            player,
            seed,
            joined=self.opened,
            turn=turns.get(player, max(turns.values(), default=0) + 1),
            # Or taking round 1 back, and seating it again, would leave them out.
            arrived=bool(self.opened) and any(each.arrived for each in self.entrants),
        )
        return replace(
            self,
            entrants=sorted([*self.entrants, joiner], key=lambda each: each.seed),
            reserves=[each for each in self.reserves if each.player != player],
        )

    def with_tables(self, *changed: Table) -> "Event":
        """These tables added or replaced, and the bracket seated to match."""
        tables = self.by_slot | {table.slot: table for table in changed}
        event = replace(self, tables=sorted(tables.values(), key=lambda table: table.order))
        if any(table.status == Status.PLAYING and event.is_past(table) for table in event.tables):
            raise Refused("winner_needed")  # or its players would be at two tables at once
        if event.format.playoff and event.opened > event.rounds:
            event = replace(event, qualified=event._qualifiers())
        seated = [event._unless_ended(t) for t in (*event.round_tables, *event._seat_bracket())]
        return replace(event, tables=seated).numbered_after(self)

    def numbered_after(self, before: "Event") -> "Event":
        tables = numbered(self.tables, before.tables, self.series, self.fixed_tables)
        return replace(self, tables=list(tables))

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
        gone = self.left_before_playoff
        each = self.format.playoff // self.format.groups
        best = [[row for row in rows if row.player not in gone][:each] for rows in self.groups()]
        seeds = seed_playoff(best, self.format.bracket_table_size)
        # A correction that only reorders the same players is not worth voiding their matches for.
        stays = set(seeds) == set(self.qualified) and any(table.begun for table in self.bracket)
        return list(self.qualified) if stays else seeds

    @cached_property
    def left_before_playoff(self) -> set[EntrantId]:
        return {e.player for e in self.entrants if e.left is not None and e.left <= self.rounds}

    @cached_property
    def _annulled(self) -> set[EntrantId]:
        leavers = self.left_before_playoff if self.format.all_play_all else ()
        return standings.annulled(self.round_tables, leavers)

    def counts(self, table: Table) -> bool:
        """Whether its result goes into the standings."""
        is_cut_short = self.series(table) == self.unfinished_round
        return not is_cut_short and self._annulled.isdisjoint(table.players)

    def groups(self) -> list[list[Standing]]:
        """The standings before any playoff, a list for each group."""
        tables = self.round_tables if self.rounds else self.bracket
        annulled = self._annulled
        counted = [
            table
            for table in tables
            if table.is_decided
            and self.counts(table)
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
        last = annulled | (self.left_before_playoff - self.played)
        return [standings.rank(rows, ["points", *self.format.tie_breaks], last) for rows in groups]

    def standings(self) -> list[Standing]:
        reach = standings.how_far(self.bracket)
        # Until the end, someone who has missed a table may yet come to the next.
        last = self.no_shows if self.is_over else self.no_shows & self.withdrawn
        reach |= dict.fromkeys(last, (standings.NO_SHOW, 0))

        def merit(row: Standing) -> tuple[object, ...]:
            if row.player in reach:
                return reach[row.player]
            if row.player in self._annulled:
                return standings.ANNULLED, 0
            return standings.OUTSIDE_BRACKET, -row.stage_place

        groups, unranked = self.groups(), last | self._annulled
        for group in groups if self.rounds else ():
            # No tie-break put anyone above those who are last for not playing.
            ranked = [row for row in group if row.player not in unranked]
            standings.note_deciders(ranked, self.format.tie_breaks)
        rows = [row for group in groups for row in group]
        for row in rows:
            if row.player in reach:  # the playoff places them, whatever got them into it
                row.decided_by = None
        return standings.share_places(rows, merit)

    def is_past(self, table: Table) -> bool:
        """Whether a later round, or the playoff, has opened since its own."""
        return not self.in_bracket(table) and table.round < self.opened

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
