"""Fixed tables and the groups that are kept apart, by player, and the rows that hold them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from uuid import UUID

from tournaments.models import SeatRequest, Tournament


@dataclass(frozen=True)
class SeatRequests:
    fixed_tables: Mapping[UUID, int]
    apart: Sequence[Sequence[UUID]]

    @classmethod
    def of(cls, tournament: Tournament) -> "SeatRequests":
        rows = list(tournament.seat_requests.all())
        groups = defaultdict(list)
        for row in rows:
            for number in row.groups:
                groups[number].append(row.player_id)
        return cls(
            fixed_tables={row.player_id: row.table for row in rows if row.table},
            # A merge, or deleting a player, can leave one alone in their group.
            apart=[group for _number, group in sorted(groups.items()) if len(group) > 1],
        )

    @property
    def people(self) -> list[UUID]:
        grouped = (player for group in self.apart for player in group)
        return list(dict.fromkeys([*grouped, *self.fixed_tables]))

    def merged(self, double: UUID, kept: UUID) -> "SeatRequests":
        """If both had a table, the one who is kept keeps theirs."""
        fixed_tables = dict(self.fixed_tables)
        if table := fixed_tables.pop(double, None):
            fixed_tables.setdefault(kept, table)
        apart = [[kept if each == double else each for each in group] for group in self.apart]
        return SeatRequests(fixed_tables, apart)

    def store(self, tournament: Tournament) -> None:
        tournament.seat_requests.all().delete()
        SeatRequest.objects.bulk_create(
            SeatRequest(
                tournament=tournament,
                player_id=player,
                table=self.fixed_tables.get(player),
                groups=[number for number, group in enumerate(self.apart) if player in group],
                position=position,
            )
            for position, player in enumerate(self.people)
        )
