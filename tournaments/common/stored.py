"""A tournament's rows, read into the `Event` that the formats work on."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast
from uuid import UUID

from django.db.models import F, Q, QuerySet

from scoring.common.locks import require_lock, snapshot
from scoring.common.names import isolated
from scoring.common.shared import once
from scoring.models import Player
from tournaments.formats.event import Ending, Entrant, Event
from tournaments.formats.tables import Slot, Stage, Table
from tournaments.models import Adjustment, EntrantRow, TableRow, Tournament, columns


@dataclass(frozen=True)
class Stored:
    tournament: Tournament
    entrants: dict[str, EntrantRow]
    rows: dict[Slot, TableRow]
    adjustments: list[Adjustment]

    @classmethod
    def of(cls, tournament: Tournament) -> "Stored":
        require_lock(tournament.club_id)
        return cls._as_it_is(tournament)

    @classmethod
    def _as_it_is(cls, tournament: Tournament) -> "Stored":
        return cls(
            tournament,
            by_name(tournament.entrants.all()),
            {slot_of(row): row for row in with_scores(tournament.tables.all())},
            list(tournament.adjustments.filter(removed_at=None)),
        )

    @classmethod
    def read(cls, tournament: Tournament) -> "Stored":
        """Takes no lock, so nobody waits for it."""
        with snapshot():
            same = Tournament.objects.filter(pk=tournament.pk)
            now = same.values_list("results_version", flat=True).first()
            if now not in {None, tournament.results_version}:
                tournament = same.select_related("club").get()
            return cls._as_it_is(tournament)

    @cached_property
    def event(self) -> Event:
        tournament, adjusted = self.tournament, Counter[str]()
        for each in self.adjustments:
            adjusted[self.entrant(each.player_id)] += each.points
        return Event(
            tournament.format,
            [Entrant(name, row.seed, row.joined, row.left) for name, row in self.entrants.items()],
            tournament.house_rules.target,
            tournament.seed,
            tournament.opened,
            sorted(map(table_of, self.rows.values()), key=lambda table: table.order),
            list(map(columns.read_swap, tournament.swaps)),
            tournament.qualified,
            dict(adjusted),
            tournament.sign_up,
            cast(Ending, tournament.ended) or None,
            tournament.absence_counts,
        )

    def players(self, entrants: Iterable[str]) -> list[Player]:
        """In seat order, so with partners opposite."""
        sides = (self.entrants[entrant].people for entrant in entrants)
        return [player for seats in zip(*sides, strict=True) for player in seats]

    def in_words(self, tables: Iterable[Table]) -> str:
        seated = ((isolated(self.entrants[each]) for each in table.present) for table in tables)
        return "; ".join(map(" – ".join, seated))

    def entrant(self, player_id: UUID) -> str:
        """What the draws call this player. One who has not entered gets a name that no draw has."""
        found = (
            name
            for name, row in self.entrants.items()
            if player_id in {row.player_id, row.partner_id}
        )
        return next(found, str(player_id))

    def matches_of(self, tables: Iterable[Table]) -> list[UUID]:
        return [match for table in tables if (match := self.rows[table.slot].match_id)]


def entrants_with(player: Player) -> QuerySet[EntrantRow]:
    return EntrantRow.objects.filter(Q(player=player) | Q(partner=player))


def entered_by(player: Player) -> QuerySet[Tournament]:
    return Tournament.objects.filter(pk__in=entrants_with(player).values("tournament"))


def by_name(entrants: QuerySet[EntrantRow]) -> dict[str, EntrantRow]:
    """By what the draws call them."""
    return {str(each.pk): each for each in entrants.select_related("player", "partner")}


def named(tournament: Tournament, names: Collection[str]) -> dict[str, EntrantRow]:
    """For who they are and no more, which changes only with the club's version."""
    known: dict[str, EntrantRow] = once(("named", tournament.pk), tournament.club.version, dict)
    if unknown := [name for name in names if name not in known]:
        known |= by_name(tournament.entrants.filter(pk__in=unknown))
    return {name: known[name] for name in names if name in known}


def with_scores(rows: QuerySet[TableRow]) -> QuerySet[Any]:
    """Each with its match's `totals`, `ends_at` and `version`."""
    return rows.annotate(**{name: F(f"match__{name}") for name in ("totals", "ends_at", "version")})


def mark(row: Any) -> str:
    """Changes with who is at a table from `with_scores`, and with what is on its sheet."""
    return " ".join(map(str, [row.match_id, row.version, row.attempt, *row.seats]))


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
        number=row.number,
    )


def fields_of(table: Table) -> dict[str, Any]:
    return vars(table) | {"absent": sorted(table.absent), "result": columns.of_result(table.result)}
