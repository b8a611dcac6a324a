"""Checks on a new payment or charge, against what is more often a slip than meant."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.common import money
from scoring.common.evenings import Period
from scoring.common.problems import Problem, conflict
from scoring.ledger import dues
from scoring.ledger.plan import Standing
from scoring.models import Payment
from scoring.models.ledger import Charge

JUST_NOW = timedelta(minutes=10)


def same_settlement(version: int, payment: Payment, now: Standing) -> None:
    if version != now.club.ledger_version:
        raise out_of_date()


def still_owed(seen: int, payment: Payment, now: Standing) -> None:
    """Paid was pressed on the settlement of that version. Other people's payments do not matter."""
    asked = max(now.left(payment.payer_id, payment.payee_id), _between(payment, now))
    if payment.amount > asked or _between_them(payment).filter(version__gt=seen).exists():
        raise out_of_date()


def not_recorded_already(seen: int, payment: Payment, now: Standing) -> None:
    """Payer and payee often both write it down."""
    alike = Q(amount=payment.amount, made_at__gt=timezone.now() - JUST_NOW)
    if twin := _between_them(payment).filter(alike | Q(version__gt=seen)).last():
        detail = _(
            "A payment of %(amount)s between these two has just been recorded. "
            "If this is another one, press Record again."
        )
        raise conflict(
            "maybe_twice", detail % {"amount": money.spelt(twin.amount, now.club)}, about=twin.pk
        )


def not_overpaid(payment: Payment, now: Standing) -> None:
    debt = max(now.left(payment.payer_id, payment.payee_id), -now.balances[payment.payer_id])
    if payment.amount > debt:
        detail = _("That is more than the whole debt, %s. If it is right, press Record again.")
        raise Problem("overpaid", detail % money.spelt(debt, now.club), field="amount", about=debt)


def forgivable(payment: Payment, now: Standing) -> None:
    if payment.amount > (most := _between(payment, now)):
        detail = _("Only what is owed can be forgiven: here, %(most)s at most.")
        raise Problem(
            "forgives_too_much", detail % {"most": money.spelt(most, now.club)}, field="amount"
        )


def not_charged_already(new: Charge) -> None:
    tonight = new.club.charges.filter(
        Period.asked(new.club).holds("made_at"), reverses=None, reversal=None
    )
    if twin := tonight.filter(payee=new.payee_id, amount=new.amount).last():
        detail = _(
            "“%(title)s”, for the same amount, was recorded tonight. "
            "If this is another, press Record again."
        )
        raise conflict("maybe_twice", detail % {"title": twin.title}, about=twin.pk)


def out_of_date() -> Problem:
    detail = _("Nothing was recorded: the debt has changed, or someone has already marked it paid.")
    return conflict("settlement_changed", detail)


def _between(payment: Payment, now: Standing) -> int:
    """No more than the one owes and the other is owed."""
    return max(0, min(-now.balances[payment.payer_id], now.balances[payment.payee_id]))


def _between_them(payment: Payment) -> QuerySet[Payment]:
    return dues.standing(
        payment.club.payments.filter(payer=payment.payer_id, payee=payment.payee_id)
    )
