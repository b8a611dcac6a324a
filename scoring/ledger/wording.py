"""Money put into words, for pages and exports."""

from uuid import UUID

from django.utils.translation import gettext as _

from engine.payout import Stake, payouts
from engine.plan import announce
from scoring.common import money
from scoring.common.evenings import tonight
from scoring.common.names import isolated
from scoring.ledger.plan import Standing
from scoring.ledger.statements import Item
from scoring.models import Club, Payment, Player, Posting
from scoring.models.ledger import Charge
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


def who_pays_whom(payer: Player, payee: Player) -> str:
    return f"{isolated(payer)} → {isolated(payee)}"


def payment_in_words(payment: Payment) -> str:
    what = _("Debt forgiven") if payment.kind == Payment.Kind.FORGIVEN else _("Payment")
    what = _("Undone") if payment.reverses_id else what
    return f"{what}: {who_pays_whom(payment.payer, payment.payee)}"


def charge_in_words(charge: Charge) -> str:
    return f"{_('Undone')}: {isolated(charge.title)}" if charge.reverses_id else charge.title


def charge_working(charge: Charge) -> str:
    """1 000 ₽ ÷ 4 → Анна"""
    amount, count = money.spelt(charge.amount, charge.club), len(charge.shares.all())
    return f"{amount}{f' ÷ {count}' * (count > 1)} → {isolated(charge.payee)}"


def item(item: Item) -> tuple[str, str]:
    """A line of a statement: what it is, and its working or note."""
    if item.payment:
        return payment_in_words(item.payment), item.payment.note
    if item.charge:
        return charge_in_words(item.charge), charge_working(item.charge)
    if item.record:
        title, sums = _match_for(item.record, item.posting.player_id)
        return (
            (_("Match voided"), title) if item.posting.kind == Posting.Kind.VOID else (title, sums)
        )
    title = _("Prize") if item.posting.kind == Posting.Kind.PRIZE else _("Buy-in")
    return title, item.posting.title


def _match_for(record: Record, player_id: UUID) -> tuple[str, str]:
    scores = zip(record.side_names, record.match.totals, strict=True)
    seat = [player.pk for player in record.players].index(player_id)
    workings = [
        f"{isolated(record.players[row.payer])}: " * (row.payee == seat)
        + working(record, row.points)
        for row in payouts(record.sheet, record.match.stake)
        if seat in (row.payer, row.payee)
    ]
    return " · ".join(f"{isolated(name)}\xa0{total}" for name, total in scores), "\n".join(workings)


def plan_for_a_chat(now: Standing) -> str:
    club, lines = now.club, announce(now.lines)
    people = [(now.players[line.payer], now.players[line.payee]) for line in lines]
    owed = [
        f"{who_pays_whom(*two)}: {money.spelt(line.left, club)}"
        for two, line in zip(people, lines, strict=True)
    ]
    where = {
        f"{isolated(payee)}: {isolated(payee.pay_to)}": None
        for _payer, payee in people
        if payee.pay_to
    }
    heading = f"{isolated(club)} · {tonight(club):%d.%m.%Y}"
    details = ["", f"{_('Where to pay')}:", *where] if where else []
    return "\n".join([heading, *(owed or [_("Nobody owes anything.")]), *details])
