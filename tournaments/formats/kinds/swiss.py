from random import Random

from tournaments.formats import pairing
from tournaments.formats.event import Event
from tournaments.formats.format import MOST_ROUNDS, Format
from tournaments.formats.options import gettext_noop as _
from tournaments.formats.tables import EntrantId, Stage, Table


class Swiss(Format):
    kind, title, listed = "swiss", _("Swiss"), 1
    about = _("Everyone plays all evening")
    tie_breaks = "buchholz", "net", "wins"
    is_open_ended = True

    def most_rounds(self, entrants: int) -> int:
        return min(MOST_ROUNDS, max(3, entrants)) if self.table_size == 2 else MOST_ROUNDS

    def draw(self, event: Event, number: int, random: Random) -> list[Table]:
        players, field = field_of(event)
        drawn = pairing.next_round(field, self.table_size, random, event.rounds - number)
        return [
            Table(Stage.MAIN, number, index, tuple(players[place] for place in table))
            for index, table in enumerate(drawn)
        ]

    def rematches(self, event: Event) -> list[Table]:
        played = [table for table in event.round_tables if table.sitting and self.table_size == 2]
        met = {frozenset(table.seats) for table in played if table.round < event.opened}
        return [t for t in played if t.round == event.opened and frozenset(t.seats) in met]


def field_of(event: Event) -> tuple[list[EntrantId], pairing.Field]:
    (rows,) = event.groups()
    points = {row.player: row.points for row in rows if row.player not in event.withdrawn}
    late = {each.player for each in event.entrants if each.joined}
    return list(points), pairing.Field.of(points, event.tables, late)
