"""What the page says of a parcel, before it is added and after."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from scoring.carrying.delivery import Delivery, won

VOIDINGS = {
    "voided": _("Voided on the phone: it counts for nothing."),
    "restored": _("Restored on the phone: it counts again."),
    "stays_void": _("Void in the club, and it stays so. It can be restored on its sheet."),
    "stays_restored": _("Restored in the club, and it stays so. It can be voided on its sheet."),
}


class PlayerRow(NamedTuple):
    name: str
    total: int | None
    money: int
    """What the match gives or costs them, as on its sheet, and not the change in that."""


@dataclass(frozen=True)
class Card:
    delivery: Delivery
    rows: list[PlayerRow]
    news: list[StrOrPromise]


@dataclass(frozen=True)
class Preview:
    is_added: bool
    cards: list[Card]
    """The matches of which there is something to say."""
    new: int
    changed: int
    unchanged: int
    """Those that are in the club just as on the phone."""
    money: list[tuple[str, int]]
    """How balances change, the largest gain first."""

    @property
    def changes_nothing(self) -> bool:
        return not (self.new or self.changed)


def of(deliveries: Sequence[Delivery], *, is_added: bool) -> Preview:
    outcomes = Counter(each.outcome for each in deliveries)
    notable = [each for each in deliveries if each.outcome != "known" or each.voiding]
    notable.sort(key=lambda each: each.problem is None)  # what is left out comes first
    money: Counter[str] = Counter()
    for each in deliveries:
        money.update(each.money)
    return Preview(
        is_added=is_added,
        cards=[Card(each, _rows(each), _news(each)) for each in notable],
        new=outcomes["new"],
        changed=outcomes["more"],
        unchanged=len(deliveries) - len(notable),
        money=[(name, amount) for name, amount in money.most_common() if amount],
    )


def _rows(delivery: Delivery) -> list[PlayerRow]:
    if not (record := delivery.record):
        return [PlayerRow(name, total=None, money=0) for name in delivery.names]
    winnings = won(record)
    return [
        PlayerRow(player.name, total=total, money=winnings[player.pk])
        for side, total in zip(record.sides, record.sheet.totals, strict=True)
        for player in side
    ]


def _news(delivery: Delivery) -> list[StrOrPromise]:
    news: list[StrOrPromise] = []
    if delivery.outcome == "new":
        news.append(_("The club did not have this match."))
    elif delivery.has_new_lines:
        news.append(_("New deals or corrections for a match that is here."))
    if delivery.voiding:
        news.append(VOIDINGS[delivery.voiding])
    return news
