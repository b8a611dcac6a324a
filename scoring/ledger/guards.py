"""What is refused, or asked about, before a payment or charge is recorded."""

from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.common import money
from scoring.common.evenings import Period
from scoring.common.problems import Problem, conflict
from scoring.common.questions import Confirmed
from scoring.ledger import dues, wording
from scoring.ledger.plan import Ledger
from scoring.models import Charge, Payment
from scoring.models.record import Record
from scoring.players import roster

JUST_NOW = timedelta(minutes=10)


def check_payment(
    payment: Payment, ledger: Ledger, confirmed: Confirmed, seen_version: int | None
) -> None:
    """Made under the club's lock, so that it catches the second of two people."""
    _require_two_players(payment)
    if seen_version is not None and seen_version != ledger.club.ledger_version:
        _require_still_owed(payment, ledger, confirmed, seen_version)
    if payment.kind == Payment.Kind.FORGIVEN:
        _require_forgivable(payment, ledger)
    if payment.match_id:
        # A sheet takes its whole offer only once, so only a part of it can be a repeat.
        if payment.amount < _offered_by_the_sheet(payment, payment.match_id):
            _ask_if_twice(payment, confirmed)
        return
    _ask_if_twice(payment, confirmed)
    _ask_if_overpaid(payment, ledger, confirmed)


def check_charge(new: Charge, confirmed: Confirmed) -> None:
    tonight = new.club.charges.filter(Charge.IN_FORCE, Period.asked(new.club).holds("made_at"))
    if twin := tonight.filter(payee=new.payee_id, amount=new.amount).last():
        detail = _("“%(title)s”, for the same amount, was recorded tonight. Add another?")
        confirmed.require("maybe_twice", detail % {"title": twin.title})


def _out_of_date(payment: Payment) -> Problem:
    """It names the line, since several can be ticked off at once."""
    detail = _(
        "Nothing was recorded. %(line)s: this debt has changed, or someone has already marked it"
        " paid."
    )
    line = wording.who_pays_whom(payment.payer, payment.payee)
    return conflict("settlement_changed", detail % {"line": line})


def _require_two_players(payment: Payment) -> None:
    roster.fetch(payment.club, [payment.payer_id], "from")
    roster.fetch(payment.club, [payment.payee_id], "to")
    if payment.payer_id == payment.payee_id:
        raise Problem("pays_self", _("Nobody can pay themselves: choose two people."), field="to")


def _require_still_owed(
    payment: Payment, ledger: Ledger, confirmed: Confirmed, seen_version: int
) -> None:
    """What other people have paid since does not matter."""
    if _payments_between(payment).filter(version__gt=seen_version).exists():
        raise _out_of_date(payment)
    if "overpaid" + _line_of(payment) in confirmed.asked:
        return  # that question named the debt, and is put again if the debt has changed
    if payment.amount > _payable(payment, ledger):
        # The debt may have fallen, or the sum may have been too much all along.
        detail = _(
            "Nothing was recorded. %(line)s: %(amount)s is more than these two now have to settle,"
            " %(debt)s."
        )
        line = wording.who_pays_whom(payment.payer, payment.payee)
        raise conflict("settlement_changed", detail % {"line": line, **_excess(payment, ledger)})


def _require_forgivable(payment: Payment, ledger: Ledger) -> None:
    most = _owed_between(payment, ledger)
    if not most:
        detail = _(
            "There is nothing to forgive: going by whole balances, the one owes nothing or the"
            " other is owed nothing."
        )
        raise Problem("forgives_too_much", detail, field="amount")
    if payment.amount > most:
        detail = _(
            "Forgiving goes by whole balances: no more than the one owes in all, and the other"
            " is owed in all. That is, here, %(most)s at most."
        )
        detail %= {"most": money.spelt(most, ledger.club)}
        raise Problem("forgives_too_much", detail, field="amount")


def _offered_by_the_sheet(payment: Payment, match_id: UUID) -> int:
    """Refuses a payment of more than that."""
    match = payment.club.matches.filter(pk=match_id).first()
    if not match:
        raise Problem("unknown_match", _("There is no such match in this club."), field="match")
    offered = dues.at_the_table(Record.of(match)).offered((payment.payer_id, payment.payee_id))
    if payment.amount > offered:
        raise _out_of_date(payment)
    return offered


def _ask_if_twice(payment: Payment, confirmed: Confirmed) -> None:
    """Payer and payee often both write it down."""
    twins = _payments_between(payment).filter(
        kind=payment.kind, amount=payment.amount, made_at__gt=timezone.now() - JUST_NOW
    )
    if twin := twins.last():
        detail = _("This has just been recorded: %(payment)s, %(amount)s. Record another?")
        detail %= {
            "payment": wording.who_pays_whom(twin.payer, twin.payee),
            "amount": money.spelt(twin.amount, payment.club),
        }
        confirmed.require("maybe_twice", detail, about=_line_of(payment))


def _ask_if_overpaid(payment: Payment, ledger: Ledger, confirmed: Confirmed) -> None:
    if payment.amount > _payable(payment, ledger):
        detail = _("%(amount)s is more than these two have to settle, %(debt)s. Record it anyway?")
        confirmed.require("overpaid", detail % _excess(payment, ledger), about=_line_of(payment))


def _excess(payment: Payment, ledger: Ledger) -> dict[str, str]:
    """Their line of the plan is the figure that pages show, though more may be paid unasked."""
    debt = ledger.left(payment.payer_id, payment.payee_id) or _owed_between(payment, ledger)
    return {
        "amount": money.spelt(payment.amount, ledger.club),
        "debt": money.spelt(debt, ledger.club),
    }


def _payable(payment: Payment, ledger: Ledger) -> int:
    """A line that was announced holds, whatever the balances have become since."""
    return max(ledger.left(payment.payer_id, payment.payee_id), _owed_between(payment, ledger))


def _line_of(payment: Payment) -> str:
    """Several lines can be ticked off at once, and each has its own words."""
    return f".{payment.payer_id}.{payment.payee_id}"


def _owed_between(payment: Payment, ledger: Ledger) -> int:
    """No more than the one owes and the other is owed."""
    return max(0, min(-ledger.balances[payment.payer_id], ledger.balances[payment.payee_id]))


def _payments_between(payment: Payment) -> QuerySet[Payment]:
    return payment.club.payments.filter(
        Payment.IN_FORCE, payer=payment.payer_id, payee=payment.payee_id
    )
