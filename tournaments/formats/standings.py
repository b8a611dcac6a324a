"""Places, from the results alone."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby, pairwise
from typing import Any

from tournaments.formats.tables import EntrantId, Result, Stage, Status, Table

WIN = 12
# How far a player got, for those whom no table of a bracket places.
NO_SHOW, ANNULLED, OUTSIDE_BRACKET, STILL_IN = -3, -2, -1, 10**6


@dataclass
class Standing:
    player: EntrantId
    group: int = 0
    place: int = 0
    stage_place: int = 0
    """In the Swiss, or in the player's group, whatever a playoff then does."""
    points: int = 0
    wins: int = 0
    played: int = 0
    net: Fraction = field(default_factory=Fraction)
    buchholz: Fraction = field(default_factory=Fraction)
    head_to_head: int = 0
    decided_by: str | None = None
    """The tie-break that parts this player from a neighbour with the same points."""


def place_points(table: Table) -> dict[EntrantId, int]:
    """For those present at a decided table. Level sides share the points of their places."""
    if not table.result:
        return dict.fromkeys(table.present, WIN)
    merits = [table.result.merit(side) for side in range(len(table.present))]
    points = {}
    for player, merit in zip(table.present, merits, strict=True):
        below = len([each for each in merits if each < merit])
        level = merits.count(merit) - 1
        points[player] = WIN * (2 * below + level) // (2 * (len(merits) - 1))
    return points


def tally(start: Mapping[EntrantId, int], tables: Sequence[Table], target: int) -> list[Standing]:
    """`start` has everyone, with any points that did not come from a table."""
    rows = {player: Standing(player, points=points) for player, points in start.items()}
    scored = [(table, place_points(table)) for table in tables]
    for table, points in scored:
        for side, player in enumerate(table.present):
            row = rows[player]
            row.points += points[player]
            if player == table.winner:
                row.wins += 1
            if table.result:
                row.played += 1
                row.net += _net(table.result, side, target)
    for table, points in scored:
        for player in table.present:
            met = table.present if table.result else table.players
            theirs = [rows[other].points for other in met if other != player]
            rows[player].buchholz += Fraction(sum(theirs), len(theirs) or 1)
            if rows[player].points in theirs:
                rows[player].head_to_head += points[player]
    return list(rows.values())


def _net(result: Result, side: int, target: int) -> Fraction:
    totals, winner = result.totals, result.winner
    par = min(target, totals[winner]) if result.stopped else target
    owed = {loser: max(0, par - total) for loser, total in enumerate(totals) if loser != winner}
    return Fraction(sum(owed.values()), len(owed)) if side == winner else Fraction(-owed[side])


def rank(
    rows: Sequence[Standing], metrics: Sequence[str], last: Collection[EntrantId] = ()
) -> list[Standing]:
    """Orders one group. Rows come in seed order, and those who share a place stay in it."""

    def merit(row: Standing) -> list[Any]:
        return [row.player not in last, *(getattr(row, metric) for metric in metrics)]

    ranked = share_places(rows, merit)
    for row in ranked:
        row.stage_place = row.place
    return ranked


def note_deciders(ranked: Sequence[Standing], metrics: Sequence[str]) -> None:
    for above, below in pairwise(ranked):
        parting = (each for each in metrics if getattr(above, each) != getattr(below, each))
        if above.points == below.points and (metric := next(parting, None)):
            above.decided_by, below.decided_by = metric, below.decided_by or metric


def share_places(rows: Iterable[Standing], merit: Callable[[Standing], Any]) -> list[Standing]:
    ranked: list[Standing] = []
    for _, level in groupby(sorted(rows, key=merit, reverse=True), merit):
        place = len(ranked) + 1
        for row in level:
            row.place = place
            ranked.append(row)
    return ranked


def annulled(tables: Iterable[Table], leavers: Collection[EntrantId]) -> set[EntrantId]:
    """Those who left a round robin with under half of their matches played."""
    drawn: Counter[EntrantId] = Counter()
    played: Counter[EntrantId] = Counter()
    for table in tables:
        if len(table.seats) > 1:
            # A walkover is no match that its winner could have played.
            drawn.update(table.absent if table.status == Status.WALKOVER else table.players)
            played.update(table.present if table.result else [])
    return {player for player in leavers if 2 * played[player] < drawn[player]}


def how_far(bracket: Sequence[Table]) -> dict[EntrantId, tuple[Any, ...]]:
    """For each player, a figure that is larger the further they got. Tables come in order."""
    reach: dict[EntrantId, tuple[Any, ...]] = {}
    for table in bracket:
        # Only the last table ranks its losers.
        points = {}
        if table is bracket[-1] and table.is_decided:
            points = dict.fromkeys(table.absent, -1) | place_points(table)
        for player in table.players:
            still_in = player == table.winner if table.is_decided else player not in table.absent
            if table.stage == Stage.THIRD_PLACE:
                reach[player] = 2 * (table.round - 1), 2 if still_in else 1
            else:
                reach[player] = (
                    (STILL_IN, 0) if still_in else (_depth(table), points.get(player, 0))
                )
    return reach


def _depth(table: Table) -> int:
    return 2 * table.round + {Stage.PLAY_IN: -1, Stage.FINAL: 1000}.get(table.stage, 0)
