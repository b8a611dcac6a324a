"""Reading the ledger: everyone's balance over a period, and what lies behind one of them."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q, QuerySet, Sum

from scoring.common.evenings import Period
from scoring.models import Match, Payment, Player, Posting
from scoring.models.record import Record, with_records


@dataclass(frozen=True)
class Balance:
    """At the end of a period, and how it came about."""

    player: Player
    amount: int
    won: int
    paid: int

    @property
    def carried(self) -> int:
        return self.amount - self.won - self.paid

    @property
    def is_blank(self) -> bool:
        return not (self.amount or self.won or self.paid)


def balances(period: Period) -> list[Balance]:
    """Largest first. Works back from today's balances, so that older history is never read."""
    paying, within = Q(kind=Posting.Kind.PAYMENT), Q(at__lt=period.end)
    sums = (
        period.club.postings.filter(at__gte=period.start)
        .values_list("player")
        .annotate(
            later=Sum("amount", filter=~within, default=0),
            won=Sum("amount", filter=within & ~paying, default=0),
            paid=Sum("amount", filter=within & paying, default=0),
        )
    )
    moved = {player: figures for player, *figures in sums}
    found = []
    for player in period.club.players.all():
        later, won, paid = moved.get(player.pk, (0, 0, 0))
        found.append(Balance(player, player.balance - later, won, paid))
    shown = [each for each in found if not (each.player.archived and each.is_blank)]
    return sorted(shown, key=lambda each: -each.amount)


@dataclass(frozen=True)
class Item:
    """A posting, with the match or the payment that it comes from."""

    posting: Posting
    record: Record | None
    payment: Payment | None


def statement(player: Player) -> QuerySet[Posting]:
    return player.postings.order_by("-at", "-pk")


def explained(postings: Sequence[Posting]) -> list[Item]:
    sources = {posting.source for posting in postings}
    matches = with_records(Match.objects.filter(pk__in=sources).select_related("club"))
    records = {record.match.pk: record for record in Record.of_each(matches)}
    payments = with_people(Payment.objects.all()).in_bulk(sources)
    return [
        Item(
            each,
            records[each.source] if each.kind == Posting.Kind.MATCH else None,
            payments[each.source] if each.kind == Posting.Kind.PAYMENT else None,
        )
        for each in postings
    ]


def with_people(payments: QuerySet[Payment]) -> QuerySet[Payment]:
    return payments.select_related("payer", "payee", "reversal", "key")
