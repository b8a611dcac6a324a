"""Reading the ledger: everyone's balance over a period, and what lies behind one of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Prefetch, Q, QuerySet, Sum

from scoring.common.evenings import Period
from scoring.models import Match, Payment, Player, Posting
from scoring.models.ledger import Charge, Share
from scoring.models.record import Record, with_records


@dataclass(frozen=True)
class Balance:
    """At the end of a period, and how it came about."""

    player: Player
    amount: int
    won: int
    paid: int
    forgiven: int
    """Of their debts. What they forgave others is negative."""
    charged: int
    """The part of `won` that is charges."""
    from_pots: int
    """The part of `won` that is prizes, less buy-ins."""
    unpaid: int
    """The part of `paid` that undoes payments from before the period."""
    unforgiven: int
    """Likewise, of `forgiven`."""

    @property
    def played(self) -> int:
        return self.won - self.charged - self.from_pots

    @property
    def carried(self) -> int:
        return self.amount - self.won - self.paid - self.forgiven

    @property
    def is_blank(self) -> bool:
        return not (self.amount or self.won or self.paid or self.forgiven)


def balances(period: Period, players: Iterable[Player]) -> list[Balance]:
    """Largest first. Works back from today's balances, so that older history is never read."""
    within = Q(at__lt=period.end)
    opening = Q(kind__in=[Posting.Kind.OPENING, Posting.Kind.OPENING_REVERSED])  # carried over
    pots = Q(kind__in=[Posting.Kind.BUY_IN, Posting.Kind.PRIZE])
    paying = Q(kind=Posting.Kind.PAYMENT)
    forgivings = period.club.payments.filter(period.holds("made_at"), kind=Payment.Kind.FORGIVEN)
    forgiving = Q(source__in=forgivings.values("pk"))
    reversals = period.club.payments.filter(
        period.holds("made_at"), reverses__made_at__lt=period.start
    )
    undoing = Q(source__in=reversals.values("pk"))
    sums = (
        period.club.postings.filter(at__gte=period.start)
        .values_list("player")
        .annotate(
            later=Sum("amount", filter=~within, default=0),
            won=Sum("amount", filter=within & ~paying & ~opening, default=0),
            paid=Sum("amount", filter=within & paying & ~forgiving, default=0),
            forgiven=Sum("amount", filter=forgiving, default=0),
            charged=Sum("amount", filter=within & Q(kind=Posting.Kind.CHARGE), default=0),
            from_pots=Sum("amount", filter=within & pots, default=0),
            unpaid=Sum("amount", filter=undoing & ~forgiving, default=0),
            unforgiven=Sum("amount", filter=undoing & forgiving, default=0),
        )
    )
    moved = {player: figures for player, *figures in sums}
    found = []
    for player in players:
        later, *parts = moved.get(player.pk, (0, 0, 0, 0, 0, 0, 0, 0))
        found.append(Balance(player, player.balance - later, *parts))
    shown = [each for each in found if not (each.player.archived and each.is_blank)]
    return sorted(shown, key=lambda each: -each.amount)


@dataclass(frozen=True)
class Item:
    """A posting, with the match, payment or charge that it comes from."""

    posting: Posting
    record: Record | None
    payment: Payment | None
    charge: Charge | None

    @property
    def at(self) -> datetime:
        """A void is posted on its match's evening, to cancel it there, but may be from later."""
        if self.record and self.posting.kind == Posting.Kind.VOID:
            return self.record.voidings[-1].at
        return self.posting.at


def statement(player: Player) -> QuerySet[Posting]:
    return player.postings.order_by("-at", "-pk")


def explained(postings: Sequence[Posting]) -> list[Item]:
    sources = {posting.source for posting in postings}
    matches = with_records(Match.objects.filter(pk__in=sources).select_related("club"))
    records = {record.match.pk: record for record in Record.of_each(matches)}
    payments = with_people(Payment.objects.all()).in_bulk(sources)
    charges = with_shares(Charge.objects.all()).in_bulk(sources)
    return [
        Item(
            each,
            records[each.source] if each.kind in {Posting.Kind.MATCH, Posting.Kind.VOID} else None,
            payments[each.source] if each.kind == Posting.Kind.PAYMENT else None,
            charges[each.source] if each.kind == Posting.Kind.CHARGE else None,
        )
        for each in postings
    ]


def with_people(payments: QuerySet[Payment]) -> QuerySet[Payment]:
    return payments.select_related("payer", "payee", "reversal", "key")


def with_shares(charges: QuerySet[Charge]) -> QuerySet[Charge]:
    return charges.select_related("club", "payee", "reversal", "key").prefetch_related(
        Prefetch("shares", Share.objects.select_related("player"))
    )
