"""Keeps postings and balances in step with what they come from."""

from collections import Counter
from collections.abc import Mapping
from datetime import datetime
from uuid import UUID

from django.db.models import F

from scoring.common.locks import require_lock
from scoring.common.versions import changed
from scoring.models import Club, EntryRow, Payment, Player, Posting
from scoring.models.ledger import Charge
from scoring.models.record import Record


def post_match(record: Record) -> None:
    """A void match stays in its players' statements, beside what cancels it."""
    match = record.match
    if match.stake_amount and (at := match.finished_at):
        won = record.winnings
        post_result(match.club, Posting.Kind.MATCH, match.pk, won, at)
        if any(entry.action == EntryRow.Action.VOID for entry in record.entries):
            back = {player: -amount for player, amount in won.items() if record.is_void}
            post_result(match.club, Posting.Kind.VOID, match.pk, back, at)


def post_result(
    club: Club, kind: str, source: UUID, amounts: Mapping[UUID, int], at: datetime, title: str = ""
) -> None:
    if _post(club, kind, source, amounts, at, title):
        changed(club, "ledger_version")


def post_payment(payment: Payment) -> None:
    amounts = Counter(
        {payment.payer_id: -payment.amount if payment.reverses_id else payment.amount}
    )
    amounts[payment.payee_id] -= amounts[payment.payer_id]
    _post(payment.club, Posting.Kind.PAYMENT, payment.pk, amounts, payment.made_at)


def post_charge(charge: Charge) -> None:
    sign, amounts = -1 if charge.reverses_id else 1, Counter[UUID]()
    for share in charge.shares.all():
        amounts[share.player_id] -= sign * share.amount
    amounts[charge.payee_id] += sign * charge.amount
    post_result(charge.club, Posting.Kind.CHARGE, charge.pk, amounts, charge.made_at, charge.title)


def _post(
    club: Club, kind: str, source: UUID, amounts: Mapping[UUID, int], at: datetime, title: str = ""
) -> bool:
    require_lock(club.pk)
    posted = club.postings.filter(source=source, kind=kind)
    changes = Counter(amounts)
    changes.subtract(dict(posted.values_list("player", "amount")))
    if not any(changes.values()):
        return False
    posted.delete()
    Posting.objects.bulk_create(
        Posting(
            club=club, player_id=player, kind=kind, source=source, amount=amount, at=at, title=title
        )
        for player, amount in amounts.items()
        if amount
    )
    moved = [Player(pk=player, balance=F("balance") + by) for player, by in changes.items() if by]
    Player.objects.bulk_update(moved, ["balance"], batch_size=200)
    return True


def rebuild(club: Club) -> None:
    """Leaves only payments and charges. Matches and tournaments must then post theirs again."""
    changed(club, "ledger_version")
    club.postings.all().delete()
    club.players.update(balance=0)
    for payment in club.payments.iterator():
        post_payment(payment)
    for charge in club.charges.prefetch_related("shares"):
        post_charge(charge)
