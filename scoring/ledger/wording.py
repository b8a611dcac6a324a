"""Money put into words, for pages and exports."""

from collections.abc import Iterable
from uuid import UUID

from django.utils.translation import gettext as _

from engine.payout import Stake
from scoring.common import money
from scoring.common.evenings import tonight
from scoring.ledger.dues import Due
from scoring.ledger.statements import Item
from scoring.models import Club, Payment, Player, Posting
from scoring.models.record import Record


def stake_in_words(stake: Stake, club: Club) -> str:
    amount = {"amount": money.spelt(stake.amount, club)}
    if stake.kind == "none":
        return ""
    return (
        _("%(amount)s a point") if stake.kind == "per_point" else _("%(amount)s a match")
    ) % amount


def working(record: Record, points: int) -> str:
    """How a loser's payout comes about: (15 − 11) × 10 ₽ = 40 ₽."""
    stake, target, club = record.match.stake, record.sheet.par, record.match.club
    short = f"{target} − {target - points}"
    if stake.kind == "flat":
        return stake_in_words(stake, club)
    if stake.kind == "none":
        return f"{short} = {points}"
    price, amount = (
        money.spelt(stake.amount, club),
        money.spelt(points * stake.amount, club),
    )
    return f"({short}) × {price} = {amount}"


def payment_in_words(payment: Payment) -> str:
    what = _("Debt forgiven") if payment.kind == Payment.Kind.FORGIVEN else _("Payment")
    if payment.reverses_id:
        what = _("Undone")
    return f"{what}: {payment.payer} → {payment.payee}"


def item(item: Item) -> tuple[str, str]:
    """A line of a statement: what it is, and its working or note."""
    if item.payment:
        return payment_in_words(item.payment), item.payment.note
    if item.record:
        return _match_for(item.record, item.posting.player_id)
    return _("Prize") if item.posting.kind == Posting.Kind.PRIZE else _(
        "Buy-in"
    ), item.posting.title


def _match_for(record: Record, player_id: UUID) -> tuple[str, str]:
    scores = zip(record.side_names, record.match.totals, strict=True)
    seat = [player.pk for player in record.players].index(player_id)
    workings = [
        f"{record.players[row.payer]}: " * (row.payee == seat) + working(record, row.points)
        for row in record.payouts
        if seat in (row.payer, row.payee)
    ]
    return " · ".join(f"{name}\xa0{total}" for name, total in scores), "\n".join(workings)


def plan_for_a_chat(club: Club, lines: Iterable[tuple[Due, Player, Player]]) -> str:
    owed = [
        f"{payer} → {payee}: {money.spelt(due.left, club)}"
        for due, payer, payee in lines
        if due.left
    ]
    heading = f"{club} · {tonight(club):%d.%m.%Y}"
    return "\n".join([heading, *(owed or [_("Nobody owes anything.")])])
