"""A tournament's rows, read into the `Event` that the formats work on."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from typing import Any, cast
from uuid import UUID

from django.db.models import F, Q, QuerySet

from scoring.common.locks import require_lock, snapshot
from scoring.common.names import isolated
from scoring.models import Player
from tournaments.common.seat_requests import SeatRequests
from tournaments.formats.event import Ending, Event
from tournaments.formats.tables import Entrant, Slot, Stage, Table
from tournaments.models import Adjustment, EntrantRow, TableRow, Tournament, columns


@dataclass(frozen=True)
class Stored:
    tournament: Tournament
    listed: dict[str, EntrantRow]
    """With or without a seat."""
    rows: dict[Slot, TableRow]
    adjustments: list[Adjustment]
    seat_requests: SeatRequests

    @classmethod
    def of(cls, tournament: Tournament) -> "Stored":
        require_lock(tournament.club_id)
        return cls._as_it_is(tournament)

    @classmethod
    def _as_it_is(cls, tournament: Tournament) -> "Stored":
        return cls(
            tournament=tournament,
            listed=by_name(tournament.listed.all()),
            rows={slot_of(row): row for row in with_scores(tournament.tables.all())},
            adjustments=list(tournament.adjustments.filter(removed_at=None)),
            seat_requests=SeatRequests.of(tournament),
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
    def entrants(self) -> dict[str, EntrantRow]:
        return {name: row for name, row in self.listed.items() if row.has_seat}

    @cached_property
    def event(self) -> Event:
        tournament = self.tournament
        adjusted = Counter[str]()
        for each in self.adjustments:
            adjusted[self.entrant(each.player_id)] += each.points
        reserves = [entrant_of(row) for row in self.listed.values() if not row.has_seat]
        event = Event(
            format=tournament.format,
            entrants=list(map(entrant_of, self.entrants.values())),
            reserves=sorted(reserves, key=lambda each: each.turn),
            seats=tournament.seats,
            target=tournament.house_rules.target,
            seed=tournament.seed,
            opened=tournament.opened,
            tables=sorted(map(table_of, self.rows.values()), key=lambda table: table.order),
            swaps=list(map(columns.read_swap, tournament.swaps)),
            qualified=tournament.qualified,
            adjustments=dict(adjusted),
            is_filling=tournament.sign_up or bool(tournament.starts_at),
            ended=cast(Ending, tournament.ended) or None,
        )
        return self.with_seat_requests(event)

    def with_seat_requests(self, event: Event) -> Event:
        """Those of everyone who is `listed` by now. A pair has the lower of its tables."""
        asked = self.seat_requests
        names = {player: self.entrant(player) for player in asked.people}
        highest_first = sorted(asked.fixed_tables.items(), key=lambda each: -each[1])
        tables = {names[player]: table for player, table in highest_first}
        return replace(
            event,
            fixed_tables={name: table for name, table in tables.items() if name in self.listed},
            apart=[frozenset(names[player] for player in group) for group in asked.apart],
        )

    def players(self, entrants: Iterable[str]) -> list[Player]:
        """In seat order, so with partners opposite."""
        sides = (self.listed[entrant].people for entrant in entrants)
        return [player for seats in zip(*sides, strict=True) for player in seats]

    def in_words(self, tables: Iterable[Table]) -> str:
        seated = ((isolated(self.listed[each]) for each in table.present) for table in tables)
        return "; ".join(map(" – ".join, seated))

    def entrant(self, player_id: UUID) -> str:
        """What the draws call this player. One who has not entered gets a name that no draw has."""
        found = (
            name
            for name, row in self.listed.items()
            if player_id in {row.player_id, row.partner_id} and not row.is_spare
        )
        return next(found, str(player_id))

    def matches_of(self, tables: Iterable[Table]) -> list[UUID]:
        return [match for table in tables if (match := self.rows[table.slot].match_id)]


def listed_with(player: Player) -> QuerySet[EntrantRow]:
    return EntrantRow.objects.filter(Q(player=player) | Q(partner=player), is_spare=False)


def entrants_with(player: Player) -> QuerySet[EntrantRow]:
    return listed_with(player).filter(has_seat=True)


def entered_by(player: Player) -> QuerySet[Tournament]:
    return Tournament.objects.filter(pk__in=entrants_with(player).values("tournament"))


def by_name(entrants: QuerySet[EntrantRow]) -> dict[str, EntrantRow]:
    """By what the draws call them."""
    return {str(each.pk): each for each in entrants.select_related("player", "partner")}


def with_scores(rows: QuerySet[TableRow]) -> QuerySet[Any]:
    """Each with its match's `totals`, `ends_at` and `version`."""
    return rows.annotate(**{name: F(f"match__{name}") for name in ("totals", "ends_at", "version")})


def fingerprint(row: Any) -> str:
    """Changes with who is at a table from `with_scores`, and with what is on its sheet."""
    state = [str(row.match_id), row.version, row.attempt, *row.seats]
    return sha256(json.dumps(state).encode()).hexdigest()[:12]


def entrant_of(row: EntrantRow) -> Entrant:
    return Entrant(
        str(row.pk),
        seed=row.seed,
        joined=row.joined,
        left=row.left,
        turn=row.turn,
        arrived=row.arrived,
    )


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
