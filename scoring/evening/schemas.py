from typing import Any, Literal, TypedDict, cast
from uuid import UUID

from scoring.common.evenings import iso
from scoring.evening.tonight import State, Stated, Tonight, Visitor
from scoring.models import Match


class VisitorJson(TypedDict):
    player: UUID
    state: State
    matches: int


class EveningTableJson(TypedDict):
    number: int
    match: UUID


class NextTableJson(TypedDict):
    id: UUID
    players: list[UUID]
    first_dealer: int


class EveningJson(TypedDict):
    players: list[VisitorJson]
    tables: list[EveningTableJson]
    next: NextTableJson | None


class ArrivalJson(TypedDict):
    id: UUID
    name: str
    colour: int
    state: Stated
    stated_at: str
    arrived_at: str


class SittingJson(TypedDict):
    id: UUID
    players: list[UUID]
    first_dealer: int
    version: int
    status: Literal["playing", "finished", "void"]
    started_at: str
    finished_at: str | None
    is_empty: bool


class TurnsJson(TypedDict):
    """All that a phone needs to work out who comes in, should the server be gone by then."""

    club: UUID
    ends_at: str
    people: list[ArrivalJson]
    matches: list[SittingJson]


def evening_json(evening: Tonight, size: int) -> EveningJson:
    suggested = evening.next_table(size)
    return EveningJson(
        players=[
            VisitorJson(player=each.player.pk, state=each.state, matches=each.matches)
            for each in evening.visitors.values()
        ],
        tables=[
            EveningTableJson(number=number, match=match.pk)
            for number, match in evening.tables.items()
        ],
        next=suggested
        and NextTableJson(
            id=suggested.id,
            players=[player.pk for player in suggested.players],
            first_dealer=suggested.first_dealer,
        ),
    )


def turns_json(evening: Tonight) -> TurnsJson:
    return TurnsJson(
        club=evening.club.pk,
        ends_at=evening.period.end.isoformat(),
        people=list(map(_arrival_json, evening.visitors.values())),
        matches=list(map(_sitting_json, evening.started)),
    )


def _arrival_json(visitor: Visitor) -> ArrivalJson:
    return ArrivalJson(
        id=visitor.player.pk,
        name=visitor.player.name,
        colour=visitor.player.colour,
        state=visitor.stated,
        stated_at=visitor.stated_at.isoformat(),
        arrived_at=visitor.arrived_at.isoformat(),
    )


def _sitting_json(match: Match) -> SittingJson:
    return SittingJson(
        id=match.pk,
        players=[seat.player_id for seat in match.seats.all()],
        first_dealer=match.first_dealer,
        started_at=match.started_at.isoformat(),
        finished_at=iso(match.finished_at),
        version=match.version,
        status=cast(Any, match.status),
        is_empty=not match.host and not any(match.totals),
    )
