"""Money put into words, for pages and exports."""

from uuid import UUID

from django.utils.translation import gettext as _

from engine.payout import Stake, payouts
from engine.plan import Debt, announce
from scoring.common import money
from scoring.common.evenings import FIRST_DAY, LAST_DAY, Period, tonight
from scoring.common.names import isolated, listed
from scoring.ledger.plan import Ledger
from scoring.ledger.statements import Balance, Item
from scoring.models import Club, Payment, Player, Posting
from scoring.models.ledger import Charge
from scoring.models.record import Record
from scoring.players import payment_details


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
    if payment.kind == Payment.Kind.FORGIVEN:
        people = {"payer": isolated(payment.payer), "payee": isolated(payment.payee)}
        forgiving = _("%(payee)s forgives %(payer)s a debt") % people
        return f"{_('Undone')}: {forgiving}" if payment.reverses_id else forgiving
    what = _("Undone") if payment.reverses_id else _("Payment")
    return f"{what}: {who_pays_whom(payment.payer, payment.payee)}"


def charge_in_words(charge: Charge) -> str:
    return f"{_('Undone')}: {isolated(charge.title)}" if charge.reverses_id else charge.title


def charge_working(charge: Charge) -> str:
    """Борис, Вера → Анна: 1 000 ₽ ÷ 2"""
    shares = charge.shares.all()
    among = listed([share.player.name for share in shares])
    amount = money.spelt(charge.amount, charge.club)
    if len(shares) > 1:
        amount = f"{amount} ÷ {len(shares)}"
    return f"{among} → {isolated(charge.payee)}: {amount}"


def period_in_words(period: Period) -> str:
    if period == Period.asked(period.club):
        return _("tonight")
    if (period.since, period.until) == (FIRST_DAY, LAST_DAY):
        return _("all time")
    since = "…" if period.since == FIRST_DAY else f"{period.since:%d.%m.%Y}"
    until = _("today") if period.until == LAST_DAY else f"{period.until:%d.%m.%Y}"
    return f"{since} – {until}"


def balance_working(balance: Balance, period: Period) -> str:
    """How it came about: carried over −100 ₽ · in play +40 ₽ · net paid 60 ₽"""
    club = period.club
    signed = {
        _("carried over"): balance.carried,
        _("in play"): balance.played,
        _("buy-ins and prizes"): balance.from_pots,
        _("charges"): balance.charged,
        _("earlier entries undone"): balance.unpaid + balance.unforgiven,
    }
    paid, forgiven = balance.paid - balance.unpaid, balance.forgiven - balance.unforgiven
    unsigned = {
        _("net paid") if paid > 0 else _("net received"): paid,
        _("debt forgiven") if forgiven > 0 else _("forgiven to others"): forgiven,
    }
    parts = [f"{word} {money.signed(part, club)}" for word, part in signed.items() if part]
    parts += [f"{word} {money.spelt(abs(part), club)}" for word, part in unsigned.items() if part]
    return " · ".join(parts)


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
    titles: dict[str, str] = {
        Posting.Kind.PRIZE: _("Prize"),
        Posting.Kind.BUY_IN: _("Buy-in"),
        Posting.Kind.OPENING: _("Opening balance"),
        Posting.Kind.OPENING_REVERSED: _("Opening balance taken back"),
    }
    return titles[item.posting.kind], item.posting.title


def _match_for(record: Record, player_id: UUID) -> tuple[str, str]:
    scores = zip(record.side_names, record.match.totals, strict=True)
    seat = [player.pk for player in record.players].index(player_id)
    workings = []
    for row in payouts(record.sheet, record.match.stake):
        if seat == row.payer:
            workings.append(working(record, row.points))
        elif seat == row.payee:
            workings.append(f"{isolated(record.players[row.payer])}: {working(record, row.points)}")
    return " · ".join(f"{isolated(name)}\xa0{total}" for name, total in scores), "\n".join(workings)


def lines_in_words(ledger: Ledger, lines: list[Debt]) -> list[str]:
    worded = []
    for line in lines:
        people = who_pays_whom(ledger.players[line.payer], ledger.players[line.payee])
        worded.append(f"{people}: {money.spelt(line.left, ledger.club)}")
    return worded


def plan_for_a_chat(ledger: Ledger) -> str:
    club, lines = ledger.club, announce(ledger.lines)
    owed = lines_in_words(ledger, lines)
    payees = dict.fromkeys(ledger.players[line.payee] for line in lines)
    where = [_where_to_pay(payee) for payee in payees if payee.pay_to]
    heading = f"{isolated(club)} · {tonight(club):%d.%m.%Y}"
    details = ["", f"{_('Where to pay')}:", *where] if where else []
    return "\n".join([heading, *(owed or [_("Nobody owes anything.")]), *details])


def _where_to_pay(payee: Player) -> str:
    line = f"{isolated(payee)}: {isolated(payee.pay_to)}"
    caveat = payment_details.caveat(payee)
    return f"{line} ({caveat})" if caveat else line
