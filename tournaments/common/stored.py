"""A tournament's rows, read into the `Event` that the formats work on."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from uuid import UUID

from scoring.common.locks import require_lock
from scoring.models import Match, Player
from tournaments.formats.event import Entrant, Event
from tournaments.formats.tables import Slot, Stage, Table
from tournaments.models import EntrantRow, TableRow, Tournament, columns


@dataclass(frozen=True)
class Stored:
    tournament: Tournament
    entrants: dict[str, EntrantRow]
    rows: dict[Slot, TableRow]

    @classmethod
    def of(cls, tournament: Tournament) -> "Stored":
        require_lock(tournament.club_id)
        return cls._as_it_is(tournament)

    @classmethod
    def _as_it_is(cls, tournament: Tournament) -> "Stored":
        entrants = {str(each.pk): each for each in tournament.entrants.select_related("player")}
        return cls(tournament, entrants, {slot_of(row): row for row in tournament.tables.all()})

    @classmethod
    def read(cls, tournament: Tournament) -> "Stored":
        """Takes no lock, so nobody waits for it, and reads again if a write came in between."""
        while True:
            stored = cls._as_it_is(tournament)
            same = Tournament.objects.filter(pk=tournament.pk)
            now = same.values_list("results_version", flat=True).first()
            if now in {None, tournament.results_version}:
                return stored
            tournament = same.select_related("club").first() or tournament

    @cached_property
    def event(self) -> Event:
        tournament = self.tournament
        return Event(
            tournament.format,
            [Entrant(name, row.seed, row.joined, row.left) for name, row in self.entrants.items()],
            tournament.house_rules.target,
            tournament.seed,
            tournament.opened,
            sorted(map(table_of, self.rows.values()), key=lambda table: table.order),
            list(map(columns.read_swap, tournament.swaps)),
            tournament.qualified,
        )

    @cached_property
    def totals(self) -> dict[UUID, list[int]]:
        """Of the matches being played."""
        club, status = self.tournament.club_id, Match.Status.PLAYING
        playing = Match.objects.filter(club=club, status=status, host=self.tournament.pk)
        return dict(playing.values_list("pk", "totals"))

    def player(self, entrant: str) -> Player:
        return self.entrants[entrant].player

    def players(self, entrants: Iterable[str]) -> list[Player]:
        return [self.player(entrant) for entrant in entrants]

    def entrant(self, player_id: UUID) -> str:
        """What the draws call this player. One who has not entered gets a name that no draw has."""
        found = (name for name, row in self.entrants.items() if row.player_id == player_id)
        return next(found, str(player_id))

    def matches_of(self, tables: Iterable[Table]) -> list[UUID]:
        return [match for table in tables if (match := self.rows[table.slot].match_id)]


def slot_of(row: TableRow) -> Slot:
    return Stage(row.stage), row.round, row.index


def table_of(row: TableRow) -> Table:
    return Table(
        *slot_of(row),
        seats=tuple(row.seats),
        group=row.group,
        absent=frozenset(row.absent),
        deserted=row.deserted,
        is_open=row.is_open,
        attempt=row.attempt,
        begun=row.begun,
        result=columns.read_result(row.result),
    )


def fields_of(table: Table) -> dict[str, Any]:
    return vars(table) | {"absent": sorted(table.absent), "result": columns.of_result(table.result)}
