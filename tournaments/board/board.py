"""A tournament as people see it: numbered tables with names and live scores, and the standings."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple
from uuid import UUID

from scoring.clubs.access import Access
from scoring.common import versions
from scoring.models import Player, Posting
from tournaments.common.stored import Stored
from tournaments.formats.tables import Slot, Status, Table
from tournaments.models import Tournament


class Sitter(NamedTuple):
    player: Player | None
    total: int | None
    won: bool
    absent: bool


@dataclass(frozen=True)
class Tile:
    """One table."""

    id: UUID
    table: Table
    number: int | None
    """From 1 in each round, and right through a bracket, whose rounds overlap. A bye has none."""
    match: UUID | None
    seats: list[Sitter]


class Board:
    def __init__(self, tournament: Tournament) -> None:
        self.stored = Stored.read(tournament)
        self.tournament, self.event = self.stored.tournament, self.stored.event

    @cached_property
    def tiles(self) -> dict[Slot, Tile]:
        counts: Counter[int] = Counter()
        tiles = {}
        for table in self.event.tables:
            series = 0 if self.event.in_bracket(table) else table.round
            counts[series] += len(table.seats) > 1
            number = counts[series] if len(table.seats) > 1 else None
            row = self.stored.rows[table.slot]
            tiles[table.slot] = Tile(row.pk, table, number, row.match_id, self._seats(table))
        return tiles

    def _seats(self, table: Table) -> list[Sitter]:
        match = self.stored.rows[table.slot].match_id
        live = self.stored.totals.get(match, ()) if match and table.begun else ()
        totals = dict(
            zip(table.present, table.result.totals if table.result else live, strict=False)
        )
        winner = table.winner if len(table.seats) > 1 else None
        return [
            Sitter(self.stored.player(seat), totals.get(seat), seat == winner, seat in table.absent)
            if seat
            else Sitter(None, None, False, False)
            for seat in table.seats
        ]

    @cached_property
    def now(self) -> list[Tile]:
        """The round on hand, or the tables of a bracket that somebody is at or waiting for."""
        event = self.event
        if not event.bracket:
            return [tile for tile in self.tiles.values() if tile.table.round == event.opened]
        ahead = [self.tiles[table.slot] for table in event.undecided if table.present]
        return sorted(ahead, key=lambda tile: tile.table.status != Status.PLAYING)

    @cached_property
    def playing(self) -> list[Tile]:
        return [tile for tile in self.now if tile.table.status == Status.PLAYING]

    @property
    def by_name(self) -> list[Player]:
        return sorted(self.stored.players(self.stored.entrants), key=lambda player: player.name_key)

    @property
    def may_take_back(self) -> bool:
        latest = (table for table in self.event.tables if table.round >= self.event.opened)
        return bool(self.event.opened) and not any(table.begun for table in latest)

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """The standings as Celery last left them."""
        entrants = self.stored.entrants
        return [
            row | {"player": entrant.player, "withdrawn": entrant.left is not None}
            for row in self.tournament.standings
            if (entrant := entrants.get(row["player"]))
        ]

    @property
    def champion(self) -> Player | None:
        """Nobody, until the standings are final, or if first place is shared."""
        first = [row["player"] for row in self.rows if row["place"] == 1]
        is_final = self.event.status == "finished" and self.tournament.is_current
        return first[0] if is_final and len(first) == 1 else None

    @cached_property
    def prizes(self) -> dict[UUID, int]:
        won = Posting.objects.filter(source=self.tournament.pk, kind=Posting.Kind.PRIZE)
        return dict(won.values_list("player", "amount"))


def board_etag(access: Access, tournament: Tournament) -> str:
    return versions.etag(access.club, tournament.version, tournament.computed_version, access.role)
