from typing import NotRequired, TypedDict
from uuid import UUID

from engine.plan import Debt
from scoring.common import money
from scoring.common.editions import Edition, edition, marks
from scoring.common.evenings import iso, tonight
from scoring.ledger import dues, statements, wording
from scoring.ledger.plan import Standing
from scoring.models import Club, Payment, Player
from scoring.models.ledger import Charge

DueJson = TypedDict(
    "DueJson",
    {
        "from": UUID,
        "to": UUID,
        "amount": str,
        "paid": NotRequired[str],
        "last_payment": NotRequired[UUID],
        "refund": NotRequired[bool],
        "rerouted": NotRequired[str],
        "announced": NotRequired[bool],
        "pay_to": NotRequired[str],
    },
)


class BalanceJson(TypedDict):
    player: UUID
    amount: str
    carried: str
    won: str
    paid: str
    charged: str


class SettlementJson(TypedDict):
    version: int
    balances: list[BalanceJson]
    transfers: list[DueJson]
    minimal: bool
    spare: int
    announced_at: str | None
    text: str


class ShareJson(TypedDict):
    player: UUID
    amount: str


class ChargeJson(TypedDict):
    id: UUID
    title: str
    to: UUID
    amount: str
    among: list[UUID]
    shares: list[ShareJson]
    reverses: UUID | None
    reversed: bool
    made_at: str
    role: str


class ItemJson(TypedDict):
    kind: str
    source: UUID
    at: str
    amount: str
    title: str
    working: str


PaymentJson = TypedDict(
    "PaymentJson",
    {
        "id": UUID,
        "from": UUID,
        "to": UUID,
        "amount": str,
        "kind": str,
        "note": str,
        "match": UUID | None,
        "reverses": UUID | None,
        "reversed": bool,
        "made_at": str,
        "role": str,
    },
)


def payment_json(payment: Payment) -> PaymentJson:
    return {
        "id": payment.pk,
        "from": payment.payer_id,
        "to": payment.payee_id,
        "amount": money.plain(payment.amount, payment.club),
        "kind": payment.kind,
        "note": payment.note,
        "match": payment.match_id,
        "reverses": payment.reverses_id,
        "reversed": hasattr(payment, "reversal"),
        "made_at": payment.made_at.isoformat(),
        "role": payment.role,
    }


def balance_json(balance: statements.Balance, club: Club) -> BalanceJson:
    return BalanceJson(
        player=balance.player.pk,
        amount=money.plain(balance.amount, club),
        carried=money.plain(balance.carried, club),
        won=money.plain(balance.won, club),
        paid=money.plain(balance.paid, club),
        charged=money.plain(balance.charged, club),
    )


def item_json(item: statements.Item, club: Club) -> ItemJson:
    posting, (title, working) = item.posting, wording.item(item)
    return ItemJson(
        kind=posting.kind,
        source=posting.source,
        at=posting.at.isoformat(),
        amount=money.plain(posting.amount, club),
        title=title,
        working=working,
    )


def due_json(due: dues.Due, club: Club) -> DueJson:
    """`amount` is what is still to pay."""
    shown = _owed(due.payer, due.payee, due.left, club)
    if due.is_refund:
        shown["refund"] = True
    if due.rerouted:
        shown["rerouted"] = money.plain(due.rerouted, club)
    if due.paid or due.last_payment:
        shown["paid"] = money.plain(due.paid, club)
    if due.last_payment:
        shown["last_payment"] = due.last_payment.pk
    return shown


def _transfer_json(line: Debt, now: Standing) -> DueJson:
    shown = _owed(now.players[line.payer], now.players[line.payee], line.left, now.club)
    shown["announced"] = line.announced
    if line.last_payment:
        shown["paid"], shown["last_payment"] = money.plain(line.paid, now.club), line.last_payment
    return shown


def _owed(payer: Player, payee: Player, amount: int, club: Club) -> DueJson:
    shown: DueJson = {"from": payer.pk, "to": payee.pk, "amount": money.plain(amount, club)}
    return {**shown, "pay_to": payee.pay_to} if payee.pay_to else shown


def settlement_json(now: Standing) -> SettlementJson:
    return SettlementJson(
        version=now.club.ledger_version,
        balances=[balance_json(each, now.club) for each in now.figures],
        transfers=[_transfer_json(line, now) for line in now.unpaid],
        minimal=now.is_minimal,
        spare=now.spare,
        announced_at=iso(now.announced_at),
        text=wording.plan_for_a_chat(now),
    )


def charge_json(charge: Charge) -> ChargeJson:
    club, shares = charge.club, charge.shares.all()
    return ChargeJson(
        id=charge.pk,
        title=charge.title,
        to=charge.payee_id,
        amount=money.plain(charge.amount, club),
        among=[share.player_id for share in shares],
        shares=[
            ShareJson(player=each.player_id, amount=money.plain(each.amount, club))
            for each in shares
        ],
        reverses=charge.reverses_id,
        reversed=hasattr(charge, "reversal"),
        made_at=charge.made_at.isoformat(),
        role=charge.role,
    )


def ledger_edition(club: Club, own: Player | None) -> Edition:
    return edition(club, marks(club, "ledger_version"), tonight(club), own and own.pk)
