"""Who still has to pay whom, on a plan of transfers or on one match."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from uuid import UUID

from django.db.models import Q, QuerySet

from scoring.models import Payment
from scoring.models.record import Record


@dataclass
class Due:
    payer: UUID
    payee: UUID
    total: int
    payments: list[Payment] = field(default_factory=list)
    refund: bool = False

    @property
    def paid(self) -> int:
        return sum(
            each.amount * (1 if each.payer_id == self.payer else -1) for each in self.payments
        )

    @property
    def left(self) -> int:
        return self.total - self.paid


def standing(payments: QuerySet[Payment]) -> QuerySet[Payment]:
    return payments.filter(reverses=None, reversal=None)


def set_against(dues: list[Due], payments: Iterable[Payment]) -> list[Due]:
    """Gives each payment to the due between the same two people, or to a new due of nothing."""
    between = {frozenset([due.payer, due.payee]): due for due in dues}
    for each in payments:
        unasked = Due(each.payer_id, each.payee_id, 0)
        between.setdefault(frozenset([each.payer_id, each.payee_id]), unasked).payments.append(each)
    return list(between.values())


def find(dues: Iterable[Due], payer: UUID, payee: UUID) -> Due | None:
    return next((due for due in dues if (due.payer, due.payee) == (payer, payee)), None)


def on_match(record: Record) -> list[Due]:
    """Its payouts, less what was paid for it. What a correction has left overpaid is a refund."""
    ids = [player.pk for player in record.players]
    owed = [Due(ids[row.payer], ids[row.payee], row.amount) for row in record.payouts if row.amount]
    dues = set_against(owed, standing(record.match.payments.all()))
    return [
        Due(due.payee, due.payer, -due.total, due.payments, refund=True) if due.left < 0 else due
        for due in dues
    ]


def is_pooled(record: Record) -> bool:
    """Whether its players have since settled up in the club, which may have covered this match."""
    match, players = record.match, record.players
    since = match.club.payments.filter(
        made_at__gt=match.finished_at or match.started_at, match=None
    )
    return standing(since).filter(Q(payer__in=players) | Q(payee__in=players)).exists()
