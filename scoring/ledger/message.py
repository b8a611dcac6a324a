"""The message that people were sent, held against the plan as it is now."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Sum

from scoring.ledger.dues import Pair
from scoring.ledger.plan import Ledger
from scoring.models import Payment, Player


@dataclass(frozen=True)
class Comparison:
    """What one person was told to pay another, if anything, and what they should pay now."""

    payer: Player
    payee: Player
    asked: int
    paid: int
    """Since the message."""
    forgiven: int
    """Since the message, and apart from what was paid."""
    left: int
    """By the present plan."""
    is_released: bool
    """Its line of the message is no longer held. The plan may still ask for just the same."""

    @property
    def left_by_message(self) -> int:
        return max(0, self.asked - self.paid - self.forgiven)

    @property
    def moved_otherwise(self) -> int:
        """What makes the other figures add up to `left`."""
        return self.left - (self.asked - self.paid - self.forgiven)

    @property
    def may_be_overpaid(self) -> bool:
        """A payer knows what they have paid, but may not know what they were forgiven."""
        is_paid_off = self.paid and not self.left
        return bool(self.asked and self.forgiven and not is_paid_off)

    @property
    def is_the_same(self) -> bool:
        return self.left_by_message == self.left


def compared(ledger: Ledger) -> dict[Pair, Comparison]:
    """Every pair, since what a released line asked for may have moved to any of them."""
    if not any(line.announced for line in ledger.lines):
        return {}
    dropped = {line.pair for line in ledger.lines if line.is_dropped}
    asked = Counter[Pair]()
    left = Counter[Pair]()
    for line in ledger.lines:
        left[line.pair] += line.left
        if line.announced:
            asked[line.pair] += line.asked
    paid = _recorded_since(ledger, Payment.Kind.PAID)
    forgiven = _recorded_since(ledger, Payment.Kind.FORGIVEN)
    return {
        (payer, payee): Comparison(
            payer=ledger.players[payer],
            payee=ledger.players[payee],
            asked=asked[payer, payee],
            paid=paid.get((payer, payee), 0),
            forgiven=forgiven.get((payer, payee), 0),
            left=left[payer, payee],
            is_released=(payer, payee) in dropped,
        )
        for payer, payee in left
    }


def still_to_pay(ledger: Ledger, comparisons: dict[Pair, Comparison]) -> dict[Pair, int]:
    """What the message asked for, as far as the plan still does."""
    left = Counter[Pair]()
    for line in ledger.unpaid:
        if line.announced:
            left[line.pair] += line.left  # after a merge, two people may have two lines
    drawn_again = {
        pair: each.left
        for pair, each in comparisons.items()
        if each.is_released and each.is_the_same and each.left
    }
    return dict(left) | drawn_again


def _recorded_since(ledger: Ledger, kind: Payment.Kind) -> dict[Pair, int]:
    """From the payments themselves, since a released line is told of none."""
    since = ledger.club.payments.filter(Payment.IN_FORCE, made_at__gt=ledger.stored.announced_at)
    sums = since.filter(kind=kind).order_by().values_list("payer", "payee").annotate(Sum("amount"))
    return {(payer, payee): amount for payer, payee, amount in sums}
