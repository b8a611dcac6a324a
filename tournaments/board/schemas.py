"""What a key's holder is shown of a tournament, as JSON."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal, TypedDict, cast
from uuid import UUID

from scoring.clubs import keys
from scoring.clubs.access import Access
from scoring.common import money
from scoring.common.evenings import iso
from scoring.matches.schemas import RulesJson, StakeJson, stake_json
from scoring.models import Club
from tournaments.board.board import Board
from tournaments.board.tiles import Tile
from tournaments.common.seat_requests import SeatRequests
from tournaments.common.stored import fingerprint
from tournaments.formats.event import Ending, Phase
from tournaments.formats.kinds import KINDS
from tournaments.formats.options import Options
from tournaments.models import EntrantRow, Tournament

StageName = Literal["main", "play_in", "losers", "playoff", "third_place", "final"]
StatusName = Literal["waiting", "playing", "finished", "bye", "walkover", "void"]


if TYPE_CHECKING:  # the schema gets these from the formats, which mypy cannot follow
    Kind = str

    class OptionsJson(TypedDict): ...
else:
    Kind = Literal[*KINDS]
    OptionsJson = TypedDict("OptionsJson", Options.__annotations__)


class EntrantJson(TypedDict):
    player: UUID
    partner: UUID | None
    name: str
    seed: int
    withdrawn: bool


class TableJson(TypedDict):
    id: UUID
    stage: StageName
    round: int
    group: int
    number: int | None
    players: list[UUID | None]
    absent: list[UUID]
    totals: list[int | None]
    match: UUID | None
    status: StatusName
    ends_at: str | None
    fingerprint: str


class AdjustmentJson(TypedDict):
    id: UUID
    player: UUID
    points: int
    note: str


class RowJson(TypedDict):
    player: UUID
    partner: UUID | None
    place: int
    points: int
    wins: int
    played: int
    group: int
    stage_place: int
    buchholz: float
    head_to_head: int
    net: float
    decided_by: str | None
    withdrawn: bool
    prize: str | None


class StandingsJson(TypedDict):
    current: bool
    tie_breaks: list[str]
    rows: list[RowJson]


class HeadingJson(TypedDict):
    id: UUID
    club: UUID
    name: str
    version: int
    status: Phase
    season: UUID | None
    created_at: str
    format: Kind
    table_size: int


class TournamentJson(HeadingJson, OptionsJson):
    rules: RulesJson
    stake: StakeJson | None
    buy_in: str | None
    buy_in_cash: bool
    prizes: list[int] | None
    minutes: int | None
    sign_up: bool
    starts_at: str | None
    place: str | None
    seats: int | None
    waiting: list[UUID]
    arrived: list[UUID]
    fixed_tables: dict[str, int]
    apart: list[list[UUID]]
    not_apart: list[UUID]
    guest_key: str | None
    final: bool
    results_version: int
    ended: Ending | None
    adjustments: list[AdjustmentJson]
    entrants: list[EntrantJson]
    next_round: int | None
    rematches: list[UUID]
    tables: list[TableJson]
    standings: StandingsJson


def heading_json(tournament: Tournament) -> HeadingJson:
    return HeadingJson(
        id=tournament.pk,
        club=tournament.club_id,
        name=tournament.name,
        version=tournament.version,
        status=cast(Any, tournament.status),
        season=tournament.season_id,
        created_at=tournament.created_at.isoformat(),
        format=tournament.format.kind,
        table_size=tournament.format.table_size,
    )


def tournament_json(access: Access, board: Board) -> TournamentJson:
    tournament, event, club = board.tournament, board.event, access.club
    stake = stake_json(tournament.stake.kind, tournament.stake_amount, club)
    has_prizes = access.sees_money and tournament.buy_in
    guest_key = keys.for_guests(club, tournament.pk) if access.runs_the_evening else None
    listed, requests = board.stored.listed, _seat_requests(access, board)
    return TournamentJson(
        **cast(
            HeadingJson,
            {**heading_json(tournament), **event.format.options, "rounds": event.rounds or None},
        ),
        rules=cast(RulesJson, tournament.rules),
        stake=stake if access.sees_money else None,
        buy_in=money.plain(tournament.buy_in, club) if has_prizes else None,
        prizes=tournament.prizes if has_prizes else None,
        buy_in_cash=tournament.buy_in_cash,
        minutes=tournament.minutes,
        sign_up=tournament.sign_up,
        starts_at=iso(tournament.starts_at),
        place=tournament.place or None,
        seats=tournament.seats,
        waiting=_people(listed[each.player] for each in event.waiting),
        arrived=_people(listed[each.player] for each in event.in_turn if each.arrived),
        fixed_tables={str(player): table for player, table in requests.fixed_tables.items()},
        apart=list(map(list, requests.apart)),
        not_apart=[board.tiles[table.slot].id for table in event.not_apart],
        guest_key=guest_key.secret if guest_key else None,
        final=tournament.is_final,
        results_version=tournament.results_version,
        ended=event.ended,
        adjustments=[
            AdjustmentJson(id=each.pk, player=each.player_id, points=each.points, note=each.note)
            for each, _entrant in board.adjustments
        ],
        entrants=[
            EntrantJson(
                player=row.player_id,
                partner=row.partner_id,
                name=str(row),
                seed=row.seed,
                withdrawn=row.left is not None,
            )
            for row in board.stored.entrants.values()
        ],
        next_round=event.next_round,
        rematches=[board.tiles[table.slot].id for table in event.format.rematches(event)],
        tables=[_table(tile, board) for tile in board.tiles.values()],
        standings=_standings(board, board.prizes if has_prizes else {}, club),
    )


def _people(rows: Iterable[EntrantRow]) -> list[UUID]:
    return [player.pk for row in rows for player in row.people]


def _seat_requests(access: Access, board: Board) -> SeatRequests:
    """A guest is not told of those who have yet to sign up."""
    asked = board.stored.seat_requests
    if access.opens_the_club:
        return asked
    listed = set(_people(board.stored.listed.values()))
    groups = ([player for player in group if player in listed] for group in asked.apart)
    return SeatRequests(
        fixed_tables={each: table for each, table in asked.fixed_tables.items() if each in listed},
        apart=[group for group in groups if len(group) > 1],
    )


def _table(tile: Tile, board: Board) -> TableJson:
    people_a_side = 2 if board.tournament.rules["partners"] else 1
    seats = [
        (seat.entrant.people[which].pk if seat.entrant else None, seat)
        for which in range(people_a_side)
        for seat in tile.seats
    ]
    return TableJson(
        id=tile.id,
        stage=tile.table.stage.value,
        round=tile.table.round,
        group=tile.table.group,
        number=tile.number,
        players=[player for player, _seat in seats],
        absent=[player for player, seat in seats if player and seat.absent],
        totals=[seat.total for _player, seat in seats],
        match=tile.match,
        status=tile.status.value,
        ends_at=iso(tile.ends_at),
        fingerprint=fingerprint(board.stored.rows[tile.table.slot]),
    )


def _standings(board: Board, prizes: dict[EntrantRow, int], club: Club) -> StandingsJson:
    def shown(entrant: EntrantRow, **row: Any) -> RowJson:
        prize = money.plain(prizes[entrant], club) if entrant in prizes else None
        people = {"player": entrant.player_id, "partner": entrant.partner_id}
        figures = {name: row[name] for name in RowJson.__annotations__ if name in row}
        return cast(RowJson, figures | people | {"prize": prize})

    return StandingsJson(
        current=board.tournament.is_current,
        tie_breaks=list(board.event.format.tie_breaks),
        rows=[shown(**row) for row in board.rows],
    )
