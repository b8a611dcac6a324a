"""The tables of a round, from the entrants, the results so far and the event's stored seed."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import zip_longest
from random import Random

from tournaments.formats import round_robin, swiss
from tournaments.formats.annealing import Round
from tournaments.formats.event import Event
from tournaments.formats.tables import Player, Stage, Table, snake


def draw(event: Event, number: int) -> list[Table]:
    """The tables that opening this round adds or changes. A bracket seats itself."""
    random = Random(f"{event.seed}/{number}")
    if number > event.rounds:
        return []
    if event.format.kind == "swiss":
        return _swiss(event, number, random)
    drawn = event.tables or _in_advance(event, random)
    return [replace(table, is_open=table.round <= number) for table in drawn]


def swiss_field(event: Event) -> tuple[list[Player], swiss.Field]:
    (rows,) = event.groups()
    points = {row.player: row.points for row in rows if row.player not in event.withdrawn}
    late = {each.player for each in event.entrants if each.joined}
    return list(points), swiss.Field.of(points, event.tables, late)


def _swiss(event: Event, number: int, random: Random) -> list[Table]:
    players, field = swiss_field(event)
    return [
        Table(Stage.MAIN, number, index, tuple(players[place] for place in table))
        for index, table in enumerate(swiss.next_round(field, event.format.table_size, random))
    ]


def _in_advance(event: Event, random: Random) -> list[Table]:
    rules = event.format

    @cache
    def schedule(players: int) -> list[Round]:
        if rules.all_play_all:
            return round_robin.all_play_all(players, rules.meetings)
        return round_robin.fewest_repeats(players, rules.table_size, event.rounds, random)

    groups = snake([each.player for each in event.entrants], rules.groups)
    tables = []
    rounds: Sequence[Round]
    for number, rounds in enumerate(zip_longest(*map(schedule, map(len, groups)), fillvalue=[]), 1):
        drawn = [(group, table) for group, each in enumerate(rounds) for table in each]
        for index, (group, table) in enumerate(drawn):
            seats = tuple(groups[group][player] for player in table)
            absent = frozenset(event.withdrawn.intersection(seats))
            tables.append(Table(Stage.MAIN, number, index, seats, group, absent))
    return tables
