"""Matches and money put into words, for pages and exports."""

from collections.abc import Iterable, Sequence
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from engine.entries import Awards, Claim, Concession, Counts, Points, read_entry
from engine.payout import Stake
from scoring import money
from scoring.accounts import Item
from scoring.dues import Due
from scoring.evenings import tonight
from scoring.models import Club, Match, Payment, Player, Posting
from scoring.record import Record


def stake_in_words(stake: Stake, currency: str) -> str:
    amount = {"amount": money.show(stake.amount, currency)}
    if stake.kind == "none":
        return ""
    return (
        _("%(amount)s a point") if stake.kind == "per_point" else _("%(amount)s a match")
    ) % amount


def working(match: Match, points: int) -> str:
    """How a loser's payout comes about: (15 − 11) × 10 ₽ = 40 ₽."""
    stake, target, currency = match.stake, match.house_rules.target, match.club.currency
    short = f"{target} − {target - points}"
    if stake.kind == "flat":
        return stake_in_words(stake, currency)
    if stake.kind == "none":
        return f"{short} = {points}"
    price, amount = money.show(stake.amount, currency), money.show(points * stake.amount, currency)
    return f"({short}) × {price} = {amount}"


def result_in_words(match: Match, side: int) -> str:
    if match.status == Match.Status.FINISHED:
        return _("won") if side == match.winner else _("lost")
    return _("void") if match.status == Match.Status.VOID else _("being played")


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
        f"{record.players[row.payer]}: " * (row.payee == seat) + working(record.match, row.points)
        for row in record.payouts
        if seat in (row.payer, row.payee)
    ]
    return " · ".join(f"{name}\xa0{total}" for name, total in scores), "\n".join(workings)


def plan_for_a_chat(club: Club, lines: Iterable[tuple[Due, Player, Player]]) -> str:
    owed = [
        f"{payer} → {payee}: {money.show(due.left, club.currency)}"
        for due, payer, payee in lines
        if due.left
    ]
    heading = f"{club} · {tonight(club):%d.%m.%Y}"
    return "\n".join([heading, *(owed or [_("Nobody owes anything.")])])


def entry_in_words(body: dict[str, Any], names: Sequence[str]) -> list[str]:
    def each(figures: Sequence[int]) -> str:
        return ", ".join(f"{name} {figure}" for name, figure in zip(names, figures, strict=True))

    def holders(*awards: tuple[str, int | None]) -> list[str]:
        return [f"{award}: {names[side]}" for award, side in awards if side is not None]

    if "totals" in body:
        return [each(body["totals"])]
    match entry := read_entry(body):
        case Points(called):
            return [_("Points") + f": {each(called)}"]
        case Concession(side):
            return holders((_("Concedes"), side))
        case Awards():
            rest = [
                f"{label}: {' = '.join(names[side] for side in sides)}"
                for label, sides in ((_("Clubs"), entry.most_clubs), (_("Cards"), entry.most_cards))
            ]
        case Counts():
            rest = [_("Clubs") + f": {each(entry.clubs)}", _("Cards") + f": {each(entry.cards)}"]
        case Claim():
            rest = holders(
                ("7♣", entry.seven_of_clubs),
                (_("Seven clubs"), entry.seven_clubs),
                (_("Finishes early"), entry.side),
            )
    return holders(("10♦", entry.ten_of_diamonds), ("2♣", entry.two_of_clubs)) + rest
