from dataclasses import replace
from itertools import permutations
from random import Random

from tournaments.formats import pairing
from tournaments.formats.format import MOST_ROUNDS, Format
from tournaments.formats.options import gettext_noop as _
from tournaments.formats.progress import Progress
from tournaments.formats.tables import EntrantId, Stage, Table


class Swiss(Format):
    kind, title, listed = "swiss", _("Swiss"), 1
    about = _("Everyone plays all evening")
    tie_breaks = "buchholz", "net", "wins"
    is_open_ended = True

    def most_rounds(self, entrants: int) -> int:
        return min(MOST_ROUNDS, max(3, entrants)) if self.table_size == 2 else MOST_ROUNDS

    def draw(self, event: Progress, number: int, random: Random) -> list[Table]:
        players, field = field_of(event)
        if 1 < number < event.rounds:  # round 1 is seen to by `apart`, as in every format
            field = replace(field, apart=_kept_apart(event, players))
        drawn = pairing.next_round(field, self.table_size, random, event.rounds - number)
        return [
            Table(Stage.MAIN, number, index, tuple(players[place] for place in table))
            for index, table in enumerate(drawn)
        ]

    def rematches(self, event: Progress) -> list[Table]:
        played = [table for table in event.round_tables if table.sitting and self.table_size == 2]
        met = {frozenset(table.seats) for table in played if table.round < event.opened}
        return [t for t in played if t.round == event.opened and frozenset(t.seats) in met]


def _kept_apart(event: Progress, players: list[EntrantId]) -> set[tuple[int, int]]:
    place = {player: number for number, player in enumerate(players)}
    pairs = (pair for pair in event.kept_apart if pair <= place.keys())
    return {(place[one], place[other]) for pair in pairs for one, other in permutations(pair, 2)}


def field_of(event: Progress) -> tuple[list[EntrantId], pairing.Field]:
    (rows,) = event.groups()
    points = {row.player: row.points for row in rows if row.player not in event.withdrawn}
    late = {each.player for each in event.entrants if each.joined}
    return list(points), pairing.Field.of(points, event.tables, late)
