"""What a key's holder is shown of a tournament, as JSON."""

from dataclasses import asdict
from typing import Any, Literal, TypedDict, cast
from uuid import UUID

from scoring import money
from scoring.access import Access
from scoring.shapes import RulesJson, StakeJson, stake_json
from tournaments.board import Board, Card
from tournaments.formats.format import Kind
from tournaments.models import Tournament

StageName = Literal["main", "play_in", "losers", "playoff", "third_place", "final"]
StatusName = Literal["waiting", "playing", "finished", "bye", "walkover", "void"]


class EntrantJson(TypedDict):
    player: UUID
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


class RowJson(TypedDict):
    player: UUID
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
    status: Literal["draft", "running", "finished"]
    created_at: str
    format: Kind
    table_size: int


class TournamentJson(HeadingJson):
    rounds: int | None
    meetings: int
    groups: int
    playoff: int
    playoff_table_size: int | None
    third_place: bool
    rules: RulesJson
    stake: StakeJson | None
    buy_in: str | None
    prizes: list[int] | None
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
        created_at=tournament.created_at.isoformat(),
        format=tournament.format.kind,
        table_size=tournament.format.table_size,
    )


def tournament_json(access: Access, board: Board) -> TournamentJson:
    tournament, event, currency = board.tournament, board.event, access.club.currency
    stake = stake_json(tournament.stake.kind, tournament.stake_amount, currency)
    has_prizes = access.sees_money and tournament.buy_in
    return TournamentJson(
        **heading_json(tournament),
        rounds=event.rounds or None,
        meetings=event.format.meetings,
        groups=event.format.groups,
        playoff=event.format.playoff,
        playoff_table_size=event.format.playoff_table_size,
        third_place=event.format.third_place,
        rules=cast(RulesJson, asdict(tournament.house_rules)),
        stake=stake if access.sees_money else None,
        buy_in=money.plain(tournament.buy_in, currency) if has_prizes else None,
        prizes=tournament.prizes if has_prizes else None,
        entrants=[
            EntrantJson(
                player=row.player_id,
                name=row.player.name,
                seed=row.seed,
                withdrawn=row.left is not None,
            )
            for row in board.stored.entrants.values()
        ],
        next_round=event.next_round,
        rematches=[board.cards[table.key].id for table in event.rematches()],
        tables=[_table(card) for card in board.cards.values()],
        standings=_standings(board, board.prizes if has_prizes else {}, currency),
    )


def _table(card: Card) -> TableJson:
    return TableJson(
        id=card.id,
        stage=card.table.stage.value,
        round=card.table.round,
        group=card.table.group,
        number=card.number,
        players=[seat.player.pk if seat.player else None for seat in card.seats],
        absent=[seat.player.pk for seat in card.seats if seat.player and seat.absent],
        totals=[seat.total for seat in card.seats],
        match=card.match,
        status=card.table.status.value,
    )


def _standings(board: Board, prizes: dict[UUID, int], currency: str) -> StandingsJson:
    won = {player: money.plain(amount, currency) for player, amount in prizes.items()}
    rows = [
        cast(RowJson, row | {"player": row["player"].pk, "prize": won.get(row["player"].pk)})
        for row in board.rows
    ]
    current = board.tournament.is_current
    return StandingsJson(current=current, tie_breaks=board.event.tie_breaks, rows=rows)
