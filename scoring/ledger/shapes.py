from typing import NotRequired, TypedDict
from uuid import UUID

from scoring.common import money
from scoring.ledger import dues, statements, wording
from scoring.models import Club, Payment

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


class BalanceJson(TypedDict):
    player: UUID
    amount: str
    carried: str
    won: str
    paid: str


class SettlementJson(TypedDict):
    version: int
    balances: list[BalanceJson]
    transfers: list[DueJson]
    minimal: bool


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
    shown: DueJson = {"from": due.payer, "to": due.payee, "amount": money.plain(due.left, club)}
    if due.refund:
        shown["refund"] = True
    elif due.payments:
        shown["paid"], shown["last_payment"] = money.plain(due.paid, club), due.payments[-1].pk
    return shown
