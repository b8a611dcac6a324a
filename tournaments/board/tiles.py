"""One table as people see it."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from tournaments.common.stored import table_of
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
    counts: bool

    @classmethod
    def of(
        cls,
        row: Any,
        entrants: Mapping[str, EntrantRow],
        *,
        is_ended: bool,
        counts: bool,
        conceded_so_far: Collection[int],
    ) -> "Tile":
        """From a row of `with_scores`."""
        table = table_of(row)
        scores = table.result.totals if table.result else row.totals if table.begun else ()
        totals = dict(zip(table.present, scores, strict=False))
        winner = table.winner if len(table.seats) > 1 else None
        conceded = table.result.conceded if table.result else conceded_so_far
        left = [seat for side, seat in enumerate(table.present) if side in conceded]
        seats = [
            Sitter(
                entrant=entrants[seat],
                total=totals.get(seat),
                won=seat == winner,
                absent=seat in table.absent,
                conceded=seat in left,
            )
            if seat
            else Sitter()
            for seat in table.seats
        ]
        return cls(
            id=row.pk,
            table=table,
            status=Status.VOID if is_ended and not table.is_open else table.status,
            match=row.match_id,
            seats=seats,
            ends_at=row.ends_at,
            reseated=row.reseated and not table.begun,
            counts=counts,
        )

    @property
    def number(self) -> int | None:
        """A bye has none."""
        return self.table.number if len(self.seats) > 1 else None

    @property
    def present(self) -> list[EntrantRow]:
        return [seat.entrant for seat in self.seats if seat.entrant and not seat.absent]


def by_number(tiles: Iterable[Tile]) -> list[Tile]:
    """A fixed table is not where the draw has it. Byes come last."""
    return sorted(tiles, key=lambda tile: (tile.number is None, tile.number))
