from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import zip_longest
from math import ceil, comb
from random import Random
from typing import Self

from engine.errors import Refused
from tournaments.formats import schedules
from tournaments.formats.annealing import Round
from tournaments.formats.format import Format, FreeSeat
from tournaments.formats.options import gettext_noop as _
from tournaments.formats.progress import Progress
from tournaments.formats.tables import EntrantId, Stage, Table, snake


class RoundRobin(Format):
    kind, title, listed = "round_robin", _("Round robin"), 4
    about = _("Meet as many as possible")
    tie_breaks = "head_to_head", "net", "wins"

    @property
    def all_play_all(self) -> bool:
        return self.table_size == 2

    def offered(self) -> set[str]:
        offered = super().offered() | {"groups"}
        return offered - {"rounds"} | {"meetings"} if self.all_play_all else offered

    def rounds_for(self, entrants: int) -> int:
        if not self.all_play_all:
            return super().rounds_for(entrants)
        largest = ceil(entrants / self.groups)
        return self.meetings * (largest - 1 + largest % 2)

    def matches_for(self, group: int, rounds: int) -> int:
        return (
            self.meetings * comb(group, 2)
            if self.all_play_all
            else super().matches_for(group, rounds)
        )

    def draw(self, event: Progress, number: int, random: Random) -> list[Table]:
        drawn = event.tables or self._in_advance(event, random)
        return [replace(table, is_open=table.round <= number) for table in drawn]

    def free_seats(self, event: Progress, player: EntrantId) -> Iterator[FreeSeat]:
        """An odd field has an empty seat in every round, which is free until round 2 opens."""
        rests = [table for table in event.round_tables if len(table.seats) == 1]
        count = len(event.entrants) + 1
        if not rests or event.opened != 1 or self.rounds_for(count) != event.rounds:
            return
        tables = []
        for rest in rests:
            if rest.group == rests[0].group:
                # The first deal goes to each side in turn.
                seats = (*rest.seats, player) if rest.round % 2 else (player, *rest.seats)
                tables.append(replace(rest, seats=seats))
        yield FreeSeat(seed=count, tables=tables)

    def _with_rounds(self, entrants: int) -> Self:
        if not self.all_play_all:
            return super()._with_rounds(entrants)
        once = replace(self, meetings=1).rounds_for(entrants)
        if self.rounds not in {None, self.meetings * once, 2 * once}:
            raise Refused("round_robin_rounds", once=once, twice=2 * once)
        return replace(self, rounds=None, meetings=(self.rounds or 0) // once or self.meetings)

    def _in_advance(self, event: Progress, random: Random) -> Iterator[Table]:
        @cache
        def schedule(players: int) -> list[Round]:
            if self.all_play_all:
                return schedules.all_play_all(players, self.meetings)
            return schedules.fewest_repeats(players, self.table_size, event.rounds, random)

        groups = snake([each.player for each in event.entrants], self.groups)
        by_round = zip_longest(*(schedule(len(group)) for group in groups), fillvalue=())
        for number, rounds in enumerate(by_round, 1):
            drawn = [(group, table) for group, each in enumerate(rounds) for table in each]
            for index, (group, table) in enumerate(drawn):
                seats = tuple(groups[group][player] for player in table)
                absent = frozenset(event.withdrawn.intersection(seats))
                yield Table(Stage.MAIN, number, index, seats=seats, group=group, absent=absent)
