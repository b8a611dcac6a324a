"""Cash at the table: what a sheet may offer to record as paid.

A match has no account of its own. Its sheet offers a payout only while this match is the whole
story for both people, and otherwise leaves it to Settle up.
"""

from collections import Counter
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Sum

from scoring.common.evenings import Period, evening_of, tonight
from scoring.models import Match, Payment, Plan, Player, Posting
from scoring.models.record import Record

Pair = tuple[UUID, UUID]
"""A payer and a payee."""


@dataclass(frozen=True)
class Due:
    """One payout."""

    payer: Player
    payee: Player
    offered: int
    paid: int
    last_payment: Payment | None


@dataclass(frozen=True)
class Cash:
    dues: list[Due]
    handed_over: list[Payment]
    """All that was recorded as paid on this sheet, whatever has become of the match since."""
    is_pooled: bool
    """Something is left to Settle up."""

    def offered(self, pair: Pair) -> int:
        return sum(due.offered for due in self.dues if (due.payer.pk, due.payee.pk) == pair)


def at_the_table(record: Record) -> Cash:
    recorded = list(record.match.payments.filter(Payment.IN_FORCE))
    handed_over = [payment for payment in recorded if payment.kind == Payment.Kind.PAID]
    costs = {
        (record.players[payout.payer].pk, record.players[payout.payee].pk): payout.amount or 0
        for payout in record.payouts
    }
    unsettled = Counter(costs)
    unsettled.subtract(_net(recorded))
    is_overpaid = any(amount < 0 for amount in unsettled.values())
    free = set() if is_overpaid else _free_to_use_cash(record.match, unsettled)
    offers = {pair: unsettled[pair] for pair in costs if free.issuperset(pair)}

    players = {player.pk: player for player in record.players}
    paid = _net(handed_over)
    latest = {(payment.payer_id, payment.payee_id): payment for payment in handed_over}
    dues = [
        Due(
            payer=players[pair[0]],
            payee=players[pair[1]],
            offered=offers.get(pair, 0),
            paid=paid[pair],
            last_payment=latest.get(pair),
        )
        for pair in costs
    ]
    is_pooled = any(amount != offers.get(pair, 0) for pair, amount in unsettled.items())
    return Cash(dues, handed_over, is_pooled)


def _net(payments: list[Payment]) -> Counter[Pair]:
    """What went from one to another, less what came back."""
    net = Counter[Pair]()
    for payment in payments:
        net[payment.payer_id, payment.payee_id] += payment.amount
        net[payment.payee_id, payment.payer_id] -= payment.amount
    return Counter({pair: amount for pair, amount in net.items() if amount > 0})


def _free_to_use_cash(match: Match, unsettled: Counter[Pair]) -> set[UUID]:
    """Those for whom what is open on this sheet is their whole balance, or all of tonight."""
    if not unsettled or _was_announced(match):
        return set()
    open_here = Counter[UUID]()
    for (payer, payee), amount in unsettled.items():
        open_here[payer] -= amount
        open_here[payee] += amount
    people = list(open_here)
    stories = [dict(Player.objects.filter(pk__in=people).values_list("pk", "balance"))]
    if match.finished_at and evening_of(match.club, match.finished_at) == tonight(match.club):
        stories.append(_tonight(match, people))
    return {
        person
        for person in people
        if any(story.get(person, 0) == open_here[person] for story in stories)
    }


def _was_announced(match: Match) -> bool:
    sent = Plan.objects.filter(club=match.club_id, announced_at__gte=match.decided_at)
    return sent.exists()


def _tonight(match: Match, people: list[UUID]) -> dict[UUID, int]:
    """Each one's matches and payments. Rent and prizes are not paid at the table."""
    kinds = [Posting.Kind.MATCH, Posting.Kind.VOID, Posting.Kind.PAYMENT]
    postings = Posting.objects.filter(
        Period.asked(match.club).holds("at"), player__in=people, kind__in=kinds
    )
    return dict(postings.values_list("player").annotate(Sum("amount")))
