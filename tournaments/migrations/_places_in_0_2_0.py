"""How release 0.2.0 ranked a finished tournament, for one whose stored standings were lagging.

It is apart from `formats` on purpose: an upgrade must give these places whatever the rules become.
"""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from itertools import groupby, pairwise
from typing import Any

STAGES = ["main", "play_in", "losers", "playoff", "third_place", "final"]
TIE_BREAKS = {"swiss": ["buchholz", "net", "wins"], "round_robin": ["head_to_head", "net", "wins"]}
Row = dict[str, Any]


class Table:
    def __init__(self, row: Any) -> None:
        self.stage, self.round, self.group = row.stage, row.round, row.group
        self.order = STAGES.index(row.stage), row.round, row.index
        self.seats, self.absent = row.seats, row.absent
        self.begun, self.result = row.begun, row.result
        self.players = [seat for seat in row.seats if seat]
        self.present = [seat for seat in self.players if seat not in row.absent]
        is_seated = row.is_open and None not in row.seats
        self.is_decided = is_seated and (len(self.present) < 2 or bool(row.result))
        is_alone = is_seated and len(self.present) == 1
        self.is_walkover = is_alone and bool(row.absent or row.deserted)
        self.is_bye = is_alone and not self.is_walkover
        self.winner = None
        if self.is_decided and self.present:
            self.winner = self.present[row.result["winner"] if row.result else 0]

    def points(self) -> dict[str, int]:
        if not self.result:
            return dict.fromkeys(self.present, 12)
        merits = [
            (side == self.result["winner"], side not in self.result["conceded"], total)
            for side, total in enumerate(self.result["totals"])
        ]
        points = {}
        for name, merit in zip(self.present, merits, strict=True):
            halves = 2 * len([each for each in merits if each < merit]) + merits.count(merit) - 1
            points[name] = 6 * halves // (len(merits) - 1)
        return points

    def net(self, side: int, target: int) -> Fraction:
        totals, winner = self.result["totals"], self.result["winner"]
        par = min(target, totals[winner]) if "stopped" in self.result else target
        owed = {at: max(0, par - total) for at, total in enumerate(totals) if at != winner}
        return Fraction(sum(owed.values()), len(owed)) if side == winner else Fraction(-owed[side])


class Ranking:
    def __init__(self, tournament: Any) -> None:
        self.tournament = tournament
        self.kind = tournament.options["kind"]
        self.entrants = {str(each.pk): each for each in tournament.entrants.order_by("seed")}
        self.tables = sorted(map(Table, tournament.tables.all()), key=lambda table: table.order)
        has_rounds = self.kind not in {"knockout", "double_knockout"}
        self.rounds = [table for table in self.tables if has_rounds and table.stage == "main"]
        self.bracket = self.tables[len(self.rounds) :]
        self.played = {name for table in self.tables if table.begun for name in table.present}
        self.leavers = {name for name, each in self.entrants.items() if each.left is not None}

    def standings(self) -> list[Row]:
        last_round = max((table.round for table in self.rounds), default=0)
        early = {name for name in self.leavers if self.entrants[name].left <= last_round}
        annulled = self._annulled(early)
        rows = sorted(self._tally(annulled), key=lambda row: row["group"])
        if self.rounds:
            last = annulled | self._no_shows(early)
            groups = groupby(rows, lambda row: row["group"])
            rows = [row for _, group in groups for row in self._rank(list(group), last)]
        reach = self._how_far() | dict.fromkeys(self._no_shows(self.leavers), (-3, 0))
        for row in rows:
            if row["player"] in reach:
                row["decided_by"] = None
            else:
                is_annulled = row["player"] in annulled
                reach[row["player"]] = (-2, 0) if is_annulled else (-1, -row["stage_place"])
            row["net"] = round(float(row["net"]), 2)
            row["buchholz"] = round(float(row["buchholz"]), 2)
        return _share_places(rows, "place", lambda row: reach[row["player"]])

    def _no_shows(self, leavers: set[str]) -> set[str]:
        return leavers - self.played if self.tournament.absence_counts else set()

    def _annulled(self, leavers: set[str]) -> set[str]:
        if (self.kind, self.tournament.options["table_size"]) != ("round_robin", 2):
            return set()
        drawn, played = Counter[str](), Counter[str]()
        for table in self.rounds:
            if len(table.seats) > 1:
                drawn.update(table.absent if table.is_walkover else table.players)
                played.update(table.present if table.result else [])
        return {name for name in leavers if 2 * played[name] < drawn[name]}

    def _before_play(self) -> dict[str, Row]:
        figures = [
            "group",
            "stage_place",
            "points",
            "wins",
            "played",
            "net",
            "buchholz",
            "head_to_head",
        ]
        rows: dict[str, Row] = {
            name: {"player": name, "decided_by": None, **dict.fromkeys(figures, 0)}
            for name in self.entrants
        }
        for each in self.tournament.adjustments.filter(removed_at=None):
            for name, entrant in self.entrants.items():
                if each.player_id in {entrant.player_id, entrant.partner_id}:
                    rows[name]["points"] += each.points
        for table in self.rounds:
            for name in table.players:
                rows[name]["group"] = table.group
        return rows

    def _tally(self, annulled: set[str]) -> list[Row]:
        rows = self._before_play()
        counted = [
            table
            for table in self.rounds or self.bracket
            if table.is_decided
            and annulled.isdisjoint(table.players)
            and (self.kind == "swiss" or not table.is_bye)
        ]
        for table in counted:
            if table.winner:
                rows[table.winner]["wins"] += 1
            for side, (name, points) in enumerate(table.points().items()):
                rows[name]["points"] += points
                if table.result:
                    rows[name]["played"] += 1
                    rows[name]["net"] += table.net(side, self.tournament.rules["target"])
        for table in counted:
            met = table.present if table.result else table.players
            for name, points in table.points().items():
                theirs = [rows[other]["points"] for other in met if other != name]
                rows[name]["buchholz"] += Fraction(sum(theirs), len(theirs) or 1)
                if rows[name]["points"] in theirs:
                    rows[name]["head_to_head"] += points
        return list(rows.values())

    def _rank(self, rows: list[Row], last: set[str]) -> list[Row]:
        metrics = ["points", *TIE_BREAKS.get(self.kind, [])]
        rows = _share_places(
            rows, "stage_place", lambda row: [row["player"] not in last, *map(row.get, metrics)]
        )
        for above, below in pairwise(rows):
            parting = [metric for metric in metrics if above[metric] != below[metric]]
            if parting and parting[0] != "points":
                above["decided_by"] = below["decided_by"] = parting[0]
        return rows

    def _how_far(self) -> dict[str, tuple[int, int]]:
        reach = {}
        for table in self.bracket:
            points = {}
            if table is self.bracket[-1] and table.is_decided:
                for_absence = -1 if self.tournament.absence_counts else 0
                points = dict.fromkeys(table.absent, for_absence) | table.points()
            depth = 2 * table.round + {"play_in": -1, "final": 1000}.get(table.stage, 0)
            for name in table.players:
                still_in = name == table.winner if table.is_decided else name not in table.absent
                if table.stage == "third_place":
                    reach[name] = 2 * (table.round - 1), 2 if still_in else 1
                else:
                    reach[name] = (10**6, 0) if still_in else (depth, points.get(name, 0))
        return reach


def _share_places(rows: list[Row], column: str, merit: Callable[[Row], Any]) -> list[Row]:
    ranked: list[Row] = []
    for _, level in groupby(sorted(rows, key=merit, reverse=True), merit):
        place = len(ranked) + 1
        ranked += [row | {column: place} for row in level]
    return ranked
