"""One table as people see it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from tournaments.common.stored import mark, table_of
from tournaments.formats.tables import Status, Table
from tournaments.models import EntrantRow


class Sitter(NamedTuple):
    entrant: EntrantRow | None = None
    total: int | None = None
    won: bool = False
    absent: bool = False
    conceded: bool = False


@dataclass(frozen=True)
class Tile:
    id: UUID
    table: Table
    status: Status
    match: UUID | None
    seats: list[Sitter]
    ends_at: datetime | None
    reseated: bool
    mark: str

    @classmethod
    def of(cls, row: Any, entrants: Mapping[str, EntrantRow], is_ended: bool) -> "Tile":
        """From a row of `with_scores`."""
        table = table_of(row)
        scores = table.result.totals if table.result else row.totals if table.begun else ()
        totals = dict(zip(table.present, scores, strict=False))
        winner = table.winner if len(table.seats) > 1 else None
        conceded = table.result.conceded if table.result else ()
        left = [seat for side, seat in enumerate(table.present) if side in conceded]
        seats = [
            Sitter(
                entrants[seat], totals.get(seat), seat == winner, seat in table.absent, seat in left
            )
            if seat
            else Sitter()
            for seat in table.seats
        ]
        status = Status.VOID if is_ended and not table.is_open else table.status
        reseated = row.reseated and not table.begun
        return cls(row.pk, table, status, row.match_id, seats, row.ends_at, reseated, mark(row))

    @property
    def number(self) -> int | None:
        """A bye has none."""
        return self.table.number if len(self.seats) > 1 else None

    @property
    def present(self) -> list[EntrantRow]:
        return [seat.entrant for seat in self.seats if seat.entrant and not seat.absent]
