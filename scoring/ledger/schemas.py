from typing import NotRequired, TypedDict
from uuid import UUID

from engine.plan import Debt
from scoring.common import money
from scoring.common.etags import ETag, etag_for, versions_of
from scoring.common.evenings import iso, tonight
from scoring.ledger import dues, statements, wording
from scoring.ledger.plan import Ledger
from scoring.models import Club, Payment, Player
from scoring.models.ledger import Charge
from scoring.players import payment_details

DueJson = TypedDict(
    "DueJson",
    {
        "from": UUID,
        "to": UUID,
        "amount": str,
        "paid": NotRequired[str],
        "forgiven": NotRequired[str],
        "last_payment": NotRequired[UUID],
        "announced": NotRequired[bool],
        "pay_to": NotRequired[str],
        "pay_to_caveat": NotRequired[str],
    },
)
HandedOverJson = TypedDict("HandedOverJson", {"id": UUID, "from": UUID, "to": UUID, "amount": str})


class BalanceJson(TypedDict):
    player: UUID
    amount: str
    carried: str
    won: str
    paid: str
    forgiven: str
    charged: str


class SettlementJson(TypedDict):
    version: int
    balances: list[BalanceJson]
    transfers: list[DueJson]
    minimal: bool
    spare: int
    announced_at: str | None
    outdated: bool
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
        forgiven=money.plain(balance.forgiven, club),
        charged=money.plain(balance.charged, club),
    )


def item_json(item: statements.Item, club: Club) -> ItemJson:
    posting, (title, working) = item.posting, wording.item(item)
    return ItemJson(
        kind=posting.kind,
        source=posting.source,
        at=item.at.isoformat(),
        amount=money.plain(posting.amount, club),
        title=title,
        working=working,
    )


def due_json(due: dues.Due, club: Club) -> DueJson:
    """`amount` is what the sheet offers to record as cash ledger."""
    shown = _owed(due.payer, due.payee, due.offered, club)
    shown["paid"] = money.plain(due.paid, club)
    if due.last_payment:
        shown["last_payment"] = due.last_payment.pk
    return shown


def handed_over_json(payment: Payment, club: Club) -> HandedOverJson:
    amount = money.plain(payment.amount, club)
    return {"id": payment.pk, "from": payment.payer_id, "to": payment.payee_id, "amount": amount}


def _transfer_json(line: Debt, ledger: Ledger) -> DueJson:
    club, forgiven = ledger.club, ledger.forgiven(line)
    shown = _owed(ledger.players[line.payer], ledger.players[line.payee], line.left, club)
    shown["announced"] = line.announced
    if line.last_payment:
        shown["paid"] = money.plain(line.paid - forgiven, club)
        shown["forgiven"] = money.plain(forgiven, club)
        shown["last_payment"] = line.last_payment
    return shown


def _owed(payer: Player, payee: Player, amount: int, club: Club) -> DueJson:
    shown: DueJson = {"from": payer.pk, "to": payee.pk, "amount": money.plain(amount, club)}
    if payee.pay_to:
        shown["pay_to"] = payee.pay_to
    if caveat := payment_details.caveat(payee):
        shown["pay_to_caveat"] = caveat
    return shown


def settlement_json(ledger: Ledger) -> SettlementJson:
    return SettlementJson(
        version=ledger.club.ledger_version,
        balances=[balance_json(each, ledger.club) for each in ledger.figures],
        transfers=[_transfer_json(line, ledger) for line in ledger.unpaid],
        minimal=ledger.is_minimal,
        spare=ledger.spare,
        announced_at=iso(ledger.announced_at),
        outdated=ledger.is_outdated,
        text=wording.plan_for_a_chat(ledger),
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


def ledger_etag(club: Club, own: Player | None) -> ETag:
    return etag_for(club, versions_of(club, "ledger_version"), tonight(club), own and own.pk)
