"""What a key's holder is shown of a match, as JSON. The API's schema is read from these types."""

from typing import Any, Literal, NotRequired, TypedDict, cast
from uuid import UUID

from engine.payout import StakeKind
from engine.rules import CardsTie, CourtCards, EarlyFinish
from scoring.clubs.access import Access
from scoring.clubs.schemas import CurrencyJson, currency_json
from scoring.clubs.table_keys import READS_FOR, SCORES_FOR, table_key
from scoring.common import money
from scoring.common.etags import ETag, etag_for, versions_of
from scoring.common.evenings import iso, tonight, utc_offset
from scoring.ledger import dues
from scoring.ledger.schemas import DueJson, HandedOverJson, due_json, handed_over_json
from scoring.models import PAPER, Club, EntryRow, Match
from scoring.models.record import Record
from scoring.players import avatars
from scoring.players.schemas import PlayerJson

RoleName = Literal["organiser", "helper", "member", "guest", "table", "viewer"]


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
    """Exactly one of these, or on line 0 `totals` from paper, with `stopped`, `left`, `date`."""

    awards: AwardsJson
    counts: CountsJson
    points: list[int]
    claim: ClaimJson
    concede: int
    stop: bool
    totals: list[int]
    stopped: bool
    left: list[int]
    date: str


class DealJson(TypedDict):
    number: int
    entry_id: UUID
    entry: BodyJson
    points: list[int]
    totals: list[int]
    counted: bool
    lapsed: bool
    changed_at: str
    struck: bool
    corrected: bool


class ResultJson(TypedDict):
    entry_id: UUID
    totals: list[int]
    stopped: bool
    left: list[int]
    date: NotRequired[str]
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
    utc_offset: int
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
    handed_over: list[HandedOverJson] | None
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
    browser: str | None
    by: UUID | None


def stake_json(kind: StakeKind, amount: int, club: Club) -> StakeJson:
    return StakeJson(kind=kind, amount=money.plain(amount, club) if amount else None)


def match_etag(access: Access, match: Match) -> ETag:
    """Covers all that `match_json` shows, without reading the sheet."""
    versions = versions_of(match)
    may_score = access.may_score(match)
    reader = access.role, access.at_table, match.key_number
    phase: list[object] = [may_score]
    if _shows_dues(access, match):
        versions += versions_of(match.club, "ledger_version")
        phase.append(tonight(match.club))
    until = match.decided_at and match.decided_at + (SCORES_FOR if may_score else READS_FOR)
    return etag_for(match.club, versions, *reader, phase=phase, until=until, shared=True)


def match_json(access: Access, record: Record, in_a_list: bool = False) -> MatchJson:
    match, sheet, club = record.match, record.sheet, record.match.club
    playing = match.status == Match.Status.PLAYING
    ending = sheet.outcome.reason.value if sheet.outcome and not record.is_void else None
    cash = dues.at_the_table(record) if _shows_dues(access, match) and not in_a_list else None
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
        utc_offset=utc_offset(club, match.dated_at),
        ending=cast(Any, ending),
        par=sheet.par,
        rules=cast(RulesJson, match.rules),
        stake=stake_json(match.stake.kind, match.stake_amount, club) if access.sees_money else None,
        currency=currency_json(club),
        players=_players(record),
        sides=_sides(record),
        first_dealer=match.first_dealer,
        dealer=dealer,
        leader=leader,
        winner=match.winner,
        deals=_deals(record),
        result=_result(record),
        payouts=_payouts(record) if access.sees_money else None,
        dues=[due_json(due, club) for due in cash.dues] if cash else None,
        handed_over=[handed_over_json(each, club) for each in cash.handed_over] if cash else None,
        pooled=bool(cash and cash.is_pooled),
        next_match=_next_match(match),
        role=cast(RoleName, access.role.value),
        may_score=access.may_score(match),
        table_key=table_key(match) if access.sees_table_key(match) else None,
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
        browser=entry.browser or None,
        by=entry.by,
    )


def _next_match(match: Match) -> UUID | None:
    """A table that thinks again about who plays leaves an empty rematch, which leads on too."""
    if match.status != Match.Status.PLAYING:
        later = match.rematches.all()
    elif match.follows_id and not any(match.totals):
        later = Match.objects.filter(follows=match.follows_id, started_at__gt=match.started_at)
    else:
        return None
    latest = max(later, key=lambda each: each.started_at, default=None)
    return latest.pk if latest else None


def _shows_dues(access: Access, match: Match) -> bool:
    has_ever_ended = match.status != Match.Status.PLAYING or match.finished_at is not None
    return access.is_member and bool(match.stake_amount) and has_ever_ended


def _players(record: Record) -> list[PlayerJson]:
    colours = avatars.apart([player.colour for player in record.players])
    return [
        PlayerJson(id=player.pk, name=player.name, colour=colour)
        for player, colour in zip(record.players, colours, strict=True)
    ]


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
            lapsed=written.has_lapsed(record.played_on),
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
    result = ResultJson(
        entry_id=written.entry_id,
        totals=written.entry.body["totals"],
        stopped="stopped" in written.entry.body,
        left=written.entry.body.get("left", []),
        struck=written.struck,
        corrected=written.corrected,
    )
    if day := written.entry.body.get("date"):
        result["date"] = day
    return result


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
