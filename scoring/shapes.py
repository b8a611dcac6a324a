"""What a key's holder is shown of a club, as JSON. The API's schema is read from these types."""

from dataclasses import asdict
from typing import Any, Literal, NotRequired, TypedDict, cast
from uuid import UUID

from engine.payout import StakeKind
from engine.rules import CardsTie, CourtCards, EarlyFinish
from scoring import dues, money
from scoring.access import Access
from scoring.models import PAPER, Club, Entry, Key, Match, Player
from scoring.record import Record
from scoring.table_keys import table_key

RoleName = Literal["organiser", "member", "table", "viewer"]


class ClubJson(TypedDict):
    id: UUID
    name: str
    currency: str
    time_zone: str


class KeyJson(TypedDict):
    id: UUID
    role: str
    label: str
    key: str


class PlayerJson(TypedDict):
    id: UUID
    name: str
    archived: NotRequired[bool]


class RulesJson(TypedDict):
    target: int
    partners: bool
    cards_tie: CardsTie
    early_finish: EarlyFinish
    court_cards: CourtCards


class StakeJson(TypedDict):
    kind: StakeKind
    amount: str | None


class CurrencyJson(TypedDict):
    code: str
    sign: str
    decimals: int


class SideJson(TypedDict):
    players: list[UUID]
    total: int
    left: bool


class DealJson(TypedDict):
    number: int
    entry_id: UUID | None
    entry: dict[str, Any]
    points: list[int]
    totals: list[int]
    counted: bool
    struck: bool
    corrected: bool


class ResultJson(TypedDict):
    entry_id: UUID | None
    totals: list[int]
    struck: bool
    corrected: bool


PayoutJson = TypedDict(
    "PayoutJson", {"from": UUID, "to": UUID, "points": int, "amount": str | None}
)

DueJson = TypedDict(
    "DueJson",
    {
        "from": UUID,
        "to": UUID,
        "amount": str,
        "paid": NotRequired[str],
        "last_payment": NotRequired[UUID],
        "refund": NotRequired[bool],
    },
)


class MatchJson(TypedDict):
    id: UUID
    club: UUID
    tournament: UUID | None
    version: int
    status: Literal["playing", "finished", "void"]
    started_at: str
    rules: RulesJson
    stake: StakeJson | None
    currency: CurrencyJson
    players: list[PlayerJson]
    sides: list[SideJson]
    first_dealer: int
    dealer: UUID | None
    leader: UUID | None
    winner: int | None
    deals: list[DealJson]
    result: ResultJson | None
    payouts: list[PayoutJson] | None
    dues: list[DueJson] | None
    pooled: bool
    next_match: UUID | None
    role: RoleName
    may_score: bool
    table_key: str | None


class EntryJson(TypedDict):
    action: str
    number: int | None
    entry_id: UUID | None
    replaces: UUID | None
    entry: dict[str, Any]
    made_at: str
    role: str
    link: str


def club_json(club: Club) -> ClubJson:
    return ClubJson(id=club.pk, name=club.name, currency=club.currency, time_zone=club.time_zone)


def key_json(key: Key) -> KeyJson:
    return KeyJson(id=key.pk, role=key.role, label=key.label, key=key.secret)


def player_json(player: Player) -> PlayerJson:
    shown = PlayerJson(id=player.pk, name=player.name)
    return {**shown, "archived": True} if player.archived else shown


def stake_json(kind: StakeKind, amount: int, currency: str) -> StakeJson:
    return StakeJson(kind=kind, amount=money.plain(amount, currency) if amount else None)


def match_etag(access: Access, match: Match) -> str:
    """Covers all that `match_json` shows, without reading the sheet."""
    ledger = match.club.ledger_version if _shows_dues(access, match) else 0
    reader = f"{access.role}-{access.may_score(match):d}"
    return f'"{match.version}-{match.club.version}-{ledger}-{reader}"'


def match_json(access: Access, record: Record, in_a_list: bool = False) -> MatchJson:
    match, sheet, code = record.match, record.sheet, record.match.club.currency
    playing = match.status == Match.Status.PLAYING
    with_dues = _shows_dues(access, match) and not in_a_list
    dealer, leader = (
        record.players[seat].pk if playing and seat is not None else None
        for seat in (sheet.dealer, sheet.leader)
    )
    return MatchJson(
        id=match.pk,
        club=match.club_id,
        tournament=match.event,
        version=match.version,
        status=cast(Any, match.status),
        started_at=match.started_at.isoformat(),
        rules=cast(RulesJson, asdict(match.house_rules)),
        stake=stake_json(match.stake.kind, match.stake_amount, code) if access.sees_money else None,
        currency=CurrencyJson(code=code, sign=money.sign(code), decimals=money.decimals(code)),
        players=[PlayerJson(id=player.pk, name=player.name) for player in record.players],
        sides=_sides(record),
        first_dealer=match.first_dealer,
        dealer=dealer,
        leader=leader,
        winner=match.winner,
        deals=_deals(record),
        result=_result(record),
        payouts=_payouts(record) if access.sees_money else None,
        dues=[due_json(due, code) for due in dues.on_match(record)] if with_dues else None,
        pooled=with_dues and dues.is_pooled(record),
        next_match=None if playing else next((each.pk for each in match.rematches.all()), None),
        role=cast(RoleName, access.role.value),
        may_score=access.may_score(match),
        table_key=table_key(match) if access.may_score(match) else None,
    )


def entry_json(entry: Entry) -> EntryJson:
    return EntryJson(
        action=entry.action,
        number=entry.number,
        entry_id=entry.entry_id,
        replaces=entry.replaces,
        entry=entry.body,
        made_at=entry.made_at.isoformat(),
        role=entry.role,
        link=entry.key.label if entry.key else "",
    )


def due_json(due: dues.Due, currency: str) -> DueJson:
    """`amount` is what is still to pay."""
    shown: DueJson = {"from": due.payer, "to": due.payee, "amount": money.plain(due.left, currency)}
    if due.refund:
        shown["refund"] = True
    elif due.payments:
        shown["paid"], shown["last_payment"] = money.plain(due.paid, currency), due.payments[-1].pk
    return shown


def _shows_dues(access: Access, match: Match) -> bool:
    return access.is_member and bool(match.stake_amount) and match.status != Match.Status.PLAYING


def _sides(record: Record) -> list[SideJson]:
    score = record.sheet.score
    return [
        SideJson(players=[each.pk for each in players], total=total, left=side in score.left)
        for side, (players, total) in enumerate(zip(record.sides, score.totals, strict=True))
    ]


def _deals(record: Record) -> list[DealJson]:
    return [
        DealJson(
            number=number,
            entry_id=written.entry.entry_id,
            entry=written.entry.body,
            points=list(line.points),
            totals=list(line.totals),
            counted=line.counted,
            struck=line.struck,
            corrected=written.corrected,
        )
        for number, (written, line) in enumerate(
            zip(record.deals, record.sheet.lines, strict=True), start=1
        )
    ]


def _result(record: Record) -> ResultJson | None:
    if not (written := record.lines.get(PAPER)):
        return None
    return ResultJson(
        entry_id=written.entry.entry_id,
        totals=written.entry.body["totals"],
        struck=written.struck,
        corrected=written.corrected,
    )


def _payouts(record: Record) -> list[PayoutJson]:
    currency = record.match.club.currency
    return [
        {
            "from": record.players[payout.payer].pk,
            "to": record.players[payout.payee].pk,
            "points": payout.points,
            "amount": None if payout.amount is None else money.plain(payout.amount, currency),
        }
        for payout in record.payouts
    ]
