"""Keeping people apart in round 1, by changing an ordinary draw as little as it takes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations, repeat
from random import Random

from tournaments.formats.annealing import Round, anneal
from tournaments.formats.brackets import Swap
from tournaments.formats.event import Event
from tournaments.formats.tables import EntrantId, Stage, Table

HEAT, SWAPS = 0.3, 10_000

Clash = Callable[[int, int], bool]
"""Whether two are to be kept apart. Players are numbered from 0 in seed order."""


def in_rounds(event: Event, drawn: Sequence[Table]) -> list[Table]:
    """People change places in every round that is drawn, so a round robin stays one."""
    instead = _exchanges(event, _round_one(drawn))
    return [
        replace(table, seats=tuple(instead.get(player, player) for player in table.players))
        for table in drawn
    ]


def in_a_bracket(event: Event) -> list[Swap]:
    """Seats are swapped and not seeds, so the later rounds follow the seeding as ever."""
    if not event.kept_apart:
        return []
    tables = _round_one(replace(event, swaps=()).with_tables().tables)
    seat_of = {
        player: (table.index, seat) for table in tables for seat, player in enumerate(table.players)
    }
    sitter_of = {seat: player for player, seat in seat_of.items()}
    wanted = {seat_of[old]: new for old, new in _exchanges(event, tables).items()}
    swaps = []
    for seat, player in wanted.items():
        other_seat, other = seat_of[player], sitter_of[seat]
        if other != player:
            swaps.append(Swap(Stage.MAIN, 1, seat, other_seat))
            seat_of[other], sitter_of[other_seat] = other_seat, other
    return swaps


def _round_one(tables: Sequence[Table]) -> list[Table]:
    return [table for table in tables if (table.stage, table.round) == (Stage.MAIN, 1)]


def _exchanges(event: Event, tables: Sequence[Table]) -> dict[EntrantId, EntrantId]:
    """For each who is moved, the one who takes their seat."""
    if not any(map(event.not_apart_at, tables)):
        return {}
    names = [each.player for each in event.entrants]
    number = {name: at for at, name in enumerate(names)}
    drawn = [[number[player] for player in table.players] for table in tables]

    def clash(one: int, other: int) -> bool:
        return frozenset((names[one], names[other])) in event.kept_apart

    found = [table[:] for table in drawn]
    while _swap_with_nearest(found, [table.group for table in tables], clash):
        pass
    found = _searched_further(found, clash, Random(event.seed))
    return {
        names[old]: names[new]
        for before, after in zip(drawn, found, strict=True)
        for old, new in zip(before, after, strict=True)
        if old != new
    }


def _clashes(table: Sequence[int], clash: Clash) -> int:
    return len([pair for pair in combinations(table, 2) if clash(*pair)])


def _swap_with_nearest(tables: Round, groups: Sequence[int], clash: Clash) -> bool:
    """Says whether any swap helped. Unless families overlap, none does only at the best draw."""
    has_helped = False
    for at, table in enumerate(tables):
        if not _clashes(table, clash):
            continue
        # Byes and groups are disturbed last. Then the weaker seed moves, to the nearest one's seat.
        candidates = sorted(
            (len(other) == 1, groups[to] != groups[at], -one, abs(one - mate), to, mate)
            for one in table
            for to, other in enumerate(tables)
            for mate in other
            if to != at
        )
        for *_, weakness, _distance, to, mate in candidates:
            one, other = -weakness, tables[to]
            here = [mate if each == one else each for each in table]
            there = [one if each == mate else each for each in other]
            before = _clashes(table, clash) + _clashes(other, clash)
            if _clashes(here, clash) + _clashes(there, clash) < before:
                table[:], other[:] = here, there
                has_helped = True
                break
    return has_helped


def _searched_further(tables: Round, clash: Clash, random: Random) -> Round:
    """Where one person is in several families, the way out can take more than one swap."""
    left = sum(_clashes(table, clash) for table in tables)
    if not left:
        return tables

    def meet(one: int, other: int, step: int) -> int:
        return step if clash(one, other) else 0

    start = [[table[:] for table in tables]]
    least, (found,) = anneal(start, meet, repeat(HEAT, SWAPS), random, enough=0)
    return found if least < left else tables
