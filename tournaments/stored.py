"""A tournament's rows, read into the `Event` that the formats work on."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any
from uuid import UUID

from scoring.models import Match, Player
from tournaments import models
from tournaments.formats.brackets import Swap
from tournaments.formats.event import Entrant, Event
from tournaments.formats.tables import Key, Result, Stage, Table
from tournaments.models import Tournament


@dataclass(frozen=True)
class Stored:
    tournament: Tournament
    entrants: dict[str, models.Entrant]
    rows: dict[Key, models.Table]

    @classmethod
    def of(cls, tournament: Tournament) -> "Stored":
        """For a caller that holds the club's lock."""
        entrants = {str(each.pk): each for each in tournament.entrants.select_related("player")}
        return cls(tournament, entrants, {key_of(row): row for row in tournament.tables.all()})

    @classmethod
    def read(cls, tournament: Tournament) -> "Stored":
        """Takes no lock, so nobody waits for it, and reads again if a write came in between."""
        while True:
            stored = cls.of(tournament)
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
            [Swap(Stage(stage), *rest) for stage, *rest in tournament.swaps],
            tournament.qualified,
        )

    @cached_property
    def totals(self) -> dict[UUID, list[int]]:
        """Of the matches being played."""
        club, status = self.tournament.club_id, Match.Status.PLAYING
        playing = Match.objects.filter(club=club, status=status, event=self.tournament.pk)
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
        return [match for table in tables if (match := self.rows[table.key].match_id)]


def key_of(row: models.Table) -> Key:
    return Stage(row.stage), row.round, row.index


def table_of(row: models.Table) -> Table:
    return Table(
        *key_of(row),
        seats=tuple(row.seats),
        group=row.group,
        absent=frozenset(row.absent),
        deserted=row.deserted,
        is_open=row.is_open,
        attempt=row.attempt,
        begun=row.begun,
        result=row.result and Result(**row.result),
    )


def fields_of(table: Table) -> dict[str, Any]:
    result = table.result and asdict(table.result)
    return vars(table) | {"absent": sorted(table.absent), "result": result}
