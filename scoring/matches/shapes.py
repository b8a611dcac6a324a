"""What a key's holder is shown of a match, as JSON. The API's schema is read from these types."""

from typing import Any, Literal, TypedDict, cast
from uuid import UUID

from engine.payout import StakeKind
from engine.rules import CardsTie, CourtCards, EarlyFinish
from scoring.clubs.access import TABLE_KEY_GRACE, Access
from scoring.clubs.shapes import CurrencyJson, currency_json
from scoring.clubs.table_keys import table_key
from scoring.common import money
from scoring.common.editions import Edition, edition, marks
from scoring.common.evenings import iso
from scoring.ledger import dues
from scoring.ledger.shapes import DueJson, due_json
from scoring.models import PAPER, Club, EntryRow, Match
from scoring.models.record import Record
from scoring.players.shapes import PlayerJson

RoleName = Literal["organiser", "member", "table", "viewer"]


class RulesJson(TypedDict):
    target: int
    partners: bool
    cards_tie: CardsTie
    early_finish: EarlyFinish
    court_cards: CourtCards


class StakeJson(TypedDict):
    kind: StakeKind
    amount: str | None


class SideJson(TypedDict):
    players: list[UUID]
    total: int
    left: bool


class HoldersJson(TypedDict):
    ten_of_diamonds: int
    two_of_clubs: int


class AwardsJson(HoldersJson):
    most_clubs: list[int]
    most_cards: list[int]


class CountsJson(HoldersJson):
    clubs: list[int]
    cards: list[int]


class ClaimJson(TypedDict):
    side: int
    ten_of_diamonds: int | None
    two_of_clubs: int | None
    seven_of_clubs: int | None
    seven_clubs: int | None


class BodyJson(TypedDict, total=False):
    """Exactly one of these, or on line 0 `totals` from paper, with `stopped` and `left`."""

    awards: AwardsJson
    counts: CountsJson
    points: list[int]
    claim: ClaimJson
    concede: int
    stop: bool
    totals: list[int]
    stopped: bool
    left: list[int]


class DealJson(TypedDict):
    number: int
    entry_id: UUID
    entry: BodyJson
    points: list[int]
    totals: list[int]
    counted: bool
    changed_at: str
    struck: bool
    corrected: bool


class ResultJson(TypedDict):
    entry_id: UUID
    totals: list[int]
    stopped: bool
    left: list[int]
    struck: bool
    corrected: bool


PayoutJson = TypedDict(
    "PayoutJson", {"from": UUID, "to": UUID, "points": int, "amount": str | None}
)


class MatchJson(TypedDict):
    id: UUID
    club: UUID
    tournament: UUID | None
    version: int
    status: Literal["playing", "finished", "void"]
    started_at: str
    finished_at: str | None
    ends_at: str | None
    ending: Literal["target", "claim", "concession", "paper", "stop"] | None
    par: int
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
    entry: BodyJson
    made_at: str
    played_at: str
    role: str
    link: str


def stake_json(kind: StakeKind, amount: int, club: Club) -> StakeJson:
    return StakeJson(kind=kind, amount=money.plain(amount, club) if amount else None)


def match_edition(access: Access, match: Match) -> Edition:
    """Covers all that `match_json` shows, without reading the sheet."""
    dues = marks(match.club, "ledger_version") if _shows_dues(access, match) else []
    may_score = access.may_score(match)
    until = match.decided_at + TABLE_KEY_GRACE if may_score and match.decided_at else None
    return edition(match.club, marks(match) + dues, access.role, may_score, until=until)


def match_json(access: Access, record: Record, in_a_list: bool = False) -> MatchJson:
    match, sheet, club = record.match, record.sheet, record.match.club
    playing = match.status == Match.Status.PLAYING
    ending = sheet.outcome.reason.value if sheet.outcome and not record.is_void else None
    account = dues.Account(record) if _shows_dues(access, match) and not in_a_list else None
    dealer, leader = (
        record.players[seat].pk if playing and seat is not None else None
        for seat in (sheet.dealer, sheet.leader)
    )
    return MatchJson(
        id=match.pk,
        club=match.club_id,
        tournament=match.host,
        version=match.version,
        status=cast(Any, match.status),
        started_at=match.started_at.isoformat(),
        finished_at=iso(match.finished_at) if ending else None,
        ends_at=iso(match.ends_at),
        ending=cast(Any, ending),
        par=sheet.par,
        rules=cast(RulesJson, match.rules),
        stake=stake_json(match.stake.kind, match.stake_amount, club) if access.sees_money else None,
        currency=currency_json(club),
        players=[PlayerJson(id=player.pk, name=player.name) for player in record.players],
        sides=_sides(record),
        first_dealer=match.first_dealer,
        dealer=dealer,
        leader=leader,
        winner=match.winner,
        deals=_deals(record),
        result=_result(record),
        payouts=_payouts(record) if access.sees_money else None,
        dues=[due_json(due, club) for due in account.dues] if account else None,
        pooled=bool(account and account.is_pooled),
        next_match=None if playing else next((each.pk for each in match.rematches.all()), None),
        role=cast(RoleName, access.role.value),
        may_score=access.may_score(match),
        table_key=table_key(match) if access.may_score(match) else None,
    )


def entry_json(entry: EntryRow) -> EntryJson:
    return EntryJson(
        action=entry.action,
        number=entry.number,
        entry_id=entry.entry_id,
        replaces=entry.replaces,
        entry=entry.body,
        made_at=entry.made_at.isoformat(),
        played_at=entry.at.isoformat(),
        role=entry.role,
        link=entry.key.label if entry.key else "",
    )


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
            entry_id=written.entry_id,
            entry=written.entry.body,
            points=list(line.points),
            totals=list(line.totals),
            counted=line.counted,
            changed_at=written.last.at.isoformat(),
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
        entry_id=written.entry_id,
        totals=written.entry.body["totals"],
        stopped="stopped" in written.entry.body,
        left=written.entry.body.get("left", []),
        struck=written.struck,
        corrected=written.corrected,
    )


def _payouts(record: Record) -> list[PayoutJson]:
    club = record.match.club
    return [
        {
            "from": record.players[payout.payer].pk,
            "to": record.players[payout.payee].pk,
            "points": payout.points,
            "amount": None if payout.amount is None else money.plain(payout.amount, club),
        }
        for payout in record.payouts
    ]
