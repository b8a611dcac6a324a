"""As much of a tournament's shape as it takes to name a round, without reading its tables."""

from typing import NamedTuple

from django.db.models import Count, Max, Q

from scoring.common.shared import once
from tournaments.formats.event import Event
from tournaments.formats.format import Format
from tournaments.formats.tables import Stage, Table
from tournaments.models import Tournament


class Outline(NamedTuple):
    format: Format
    status: str
    opened: int
    rounds: int
    """Before the bracket, if there is one."""
    last_round: int
    is_double: bool
    entrants: int

    @classmethod
    def of(cls, event: Event) -> "Outline":
        last = max((table.round for table in event.tables), default=0)
        is_double = any(table.stage == Stage.FINAL for table in event.tables)
        return cls(
            format=event.format,
            status=event.status,
            opened=event.opened,
            rounds=event.rounds,
            last_round=last,
            is_double=is_double,
            entrants=len(event.entrants),
        )

    @classmethod
    def read(cls, tournament: Tournament) -> "Outline":
        version = tournament.club.version, tournament.seating_version
        return once(("outline", tournament.pk), version, lambda: cls._read(tournament))

    @classmethod
    def _read(cls, tournament: Tournament) -> "Outline":
        rules, entrants = tournament.format, tournament.entrants.count()
        rounds = rules.rounds_for(max(2, entrants))
        found = {"last": 0, "finals": 0}
        if tournament.opened > rounds:
            finals = Count("pk", filter=Q(stage=Stage.FINAL))
            found = tournament.tables.aggregate(last=Max("round", default=0), finals=finals)
        return cls(
            format=rules,
            status=tournament.status,
            opened=tournament.opened,
            rounds=rounds,
            last_round=found["last"],
            is_double=bool(found["finals"]),
            entrants=entrants,
        )

    @property
    def has_bracket(self) -> bool:
        return self.opened > self.rounds

    def in_bracket(self, table: Table) -> bool:
        return not self.rounds or table.stage != Stage.MAIN
