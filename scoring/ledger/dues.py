"""What the ledger says is still to pay for one match.

A match has no account of its own. It asks for no more than its payer owes the club, and money that
is paid or won elsewhere goes to a person's oldest debts first.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet, Sum

from engine.plan import Debt
from scoring.models import Payment, Plan, Player, Posting
from scoring.models.record import Record

Pair = tuple[UUID, UUID]
LATER_PAYMENTS = 100
"""Any after these can only have been for later debts."""


@dataclass(frozen=True)
class Due:
    payer: Player
    payee: Player
    left: int
    paid: int
    """Negative, if it went the other way."""
    last_payment: Payment | None
    is_refund: bool
    rerouted: int
    """All that the payer still owes for it, if the club's plan has them pay someone else."""


def standing(payments: QuerySet[Payment]) -> QuerySet[Payment]:
    return payments.filter(reverses=None, reversal=None)


class Account:
    def __init__(self, record: Record) -> None:
        self.record, match = record, record.match
        self.since = match.finished_at or match.started_at
        self.cost = _costs(record)
        self.own = list(standing(match.payments.all()))
        self.handed: Counter[Pair] = Counter()
        """For this very match, less what was handed back."""
        self.covered: Counter[Pair] = Counter()
        """The most that can have been paid for it in the club's settlement."""
        self.is_pooled = False
        theirs = Q(payer__in=record.players) | Q(payee__in=record.players)
        later = match.club.payments.filter(theirs, made_at__gt=self.since, match=None)
        for each in sorted([*self.own, *standing(later)[:LATER_PAYMENTS]], key=lambda p: p.version):
            (self._hand_over if each.match_id else self._pool)(each)

    def _hand_over(self, payment: Payment) -> None:
        self.handed[payment.payer_id, payment.payee_id] += payment.amount
        self.handed[payment.payee_id, payment.payer_id] -= payment.amount

    def _pool(self, payment: Payment) -> None:
        for pair, cost in (+_costs(self.record.as_of(payment.made_at))).items():
            unpaid = max(0, cost - self.handed[pair] - self.covered[pair])
            self.covered[pair] += min(unpaid, payment.amount) * (pair[0] == payment.payer_id)
            self.is_pooled |= pair[0] == payment.payer_id or pair[1] == payment.payee_id

    @cached_property
    def dues(self) -> list[Due]:
        """One for each payout, and for any other two between whom money has passed."""
        found: dict[frozenset[UUID], Pair] = {}
        for pair in [*+self.cost, *+self.covered, *((p.payer_id, p.payee_id) for p in self.own)]:
            found.setdefault(frozenset(pair), pair[::-1] if self.left(pair[::-1]) else pair)
        return list(map(self._due, found.values()))

    def left(self, pair: Pair) -> int:
        owing = self._owing(pair)
        if owing and self.is_pooled:
            return max(0, min(owing, self._players[pair[1]].balance))
        return owing

    def _owing(self, pair: Pair) -> int:
        """Whether or not others have since paid the payee."""
        most = self.cost[pair] - self.handed[pair] + self.covered[pair[::-1]]
        return min(most, self._debts[pair[0]]) if most > 0 else 0

    def _rerouted(self, pair: Pair) -> int:
        """Once people pay by the plan, two pages must not ask two of them for the same money."""
        if not (self.is_pooled and self.cost[pair] > 0 and (owing := self._owing(pair))):
            return 0
        planned = sum(line.left for line in self._plan if line.pair == pair)
        return owing if min(planned, self.left(pair)) < owing else 0

    def takes(self, pair: Pair, amount: int) -> bool:
        """Cash straight after a match is welcome, even from someone whom the club owes more."""
        is_untouched = not (self.handed[pair] or self.covered[pair])
        return amount <= max(self.left(pair), self.cost[pair] * is_untouched)

    def _due(self, pair: Pair) -> Due:
        left, handed = self.left(pair), self.handed[pair]
        pooled = min(self.covered[pair], max(0, self.cost[pair] - left - handed))
        between = [each for each in self.own if {each.payer_id, each.payee_id} == {*pair}]
        return Due(
            self._players[pair[0]],
            self._players[pair[1]],
            left,
            paid=handed + pooled - self.covered[pair[::-1]],
            last_payment=between[-1] if between else None,
            is_refund=left > 0 >= self.cost[pair],
            rerouted=self._rerouted(pair),
        )

    @cached_property
    def _plan(self) -> list[Debt]:
        """As the last payment left it: a deal's answer must not wait for a search."""
        return Plan.of(self.record.match.club).lines

    @cached_property
    def _players(self) -> dict[UUID, Player]:
        """Read afresh: the record's are from before its latest entry moved their balances."""
        return Player.objects.in_bulk([player.pk for player in self.record.players])

    @cached_property
    def _debts(self) -> Counter[UUID]:
        """What each owes the club, less what they have run up since and not paid on the spot."""
        debts = +Counter({each.pk: -each.balance for each in self._players.values()})
        since = Posting.objects.filter(player__in=list(debts), at__gt=self.since)
        losses = since.filter(amount__lt=0).exclude(kind__in=["payment", "void"])
        voided = since.filter(amount__gt=0, kind="void")
        lost = -_sums(losses | voided, "player")
        paid = self.record.match.club.payments.filter(
            payer__in=list(lost), made_at__gt=self.since, match__finished_at__gt=self.since
        )
        return debts - (lost - _sums(standing(paid), "payer"))


def _costs(record: Record) -> Counter[Pair]:
    """Each payout both ways round: what one pays, the other pays minus."""
    costs: Counter[Pair] = Counter()
    for row in record.payouts:
        pair = record.players[row.payer].pk, record.players[row.payee].pk
        costs[pair], costs[pair[::-1]] = row.amount or 0, -(row.amount or 0)
    return costs


def _sums(rows: QuerySet[Any], by: str) -> Counter[UUID]:
    return Counter(dict(rows.order_by().values_list(by).annotate(Sum("amount"))))
