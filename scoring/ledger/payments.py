"""Money handed over, and debts forgiven."""

from collections.abc import Sequence

from django.db import IntegrityError
from django.utils.translation import gettext as _

from engine.plan import Debt, put_towards, release_payer, undo
from scoring.clubs import founding, log
from scoring.clubs.access import Access
from scoring.common import problems
from scoring.common.names import clean_note
from scoring.common.problems import Problem, conflict
from scoring.common.versions import changed
from scoring.ledger import guards, plan, postings
from scoring.models import Charge, Payment
from scoring.players import roster

SENT = ["club_id", "payer_id", "payee_id", "amount", "kind", "note", "match_id"]


def pay(access: Access, payment: Payment, *, seen_version: int | None) -> tuple[Payment, bool]:
    """Records a payment, and says whether it is new: the same id may be sent again."""
    (recorded,) = pay_all(access, [payment], seen_version=seen_version)
    return recorded, recorded is payment


def pay_all(
    access: Access, payments: Sequence[Payment], *, seen_version: int | None
) -> list[Payment]:
    """All or none. `seen_version` is that of the ledger which the sender was shown, if any."""
    with plan.locked_ledger(access.club) as ledger:
        for payment in payments:
            payment.club = ledger.club
            payment.note = clean_note(payment.note, "note")
            people = roster.as_merged([payment.payer_id, payment.payee_id])
            payment.payer_id, payment.payee_id = people
        known = Payment.objects.in_bulk([payment.pk for payment in payments])
        new = [payment for payment in payments if payment.pk not in known]
        for payment in payments:
            if payment.pk in known:
                _require_same(known[payment.pk], payment)
            else:
                guards.check_payment(payment, ledger, access.confirmed, seen_version)
        if new:
            _record(access, new, ledger.lines)
    return [known.get(payment.pk, payment) for payment in payments]


def reverse(access: Access, payment: Payment, note: str = "") -> tuple[Payment, bool]:
    """Cancels a payment by a further one, and says whether that is new."""
    with plan.locked_ledger(access.club) as ledger:
        club = ledger.club
        payment = club.payments.get(pk=payment.pk)  # a merge may have changed its people
        if payment.reverses_id:
            raise already_a_reversal()
        if done := club.payments.filter(reverses=payment).first():
            return done, False
        reversal = Payment(**{field: getattr(payment, field) for field in SENT}, reverses=payment)
        reversal.club = club
        reversal.note = clean_note(note, "note")
        is_back = payment.in_plan and payment.payer_id != payment.payee_id
        plan.store(club, undo(ledger.lines, payment.pk, _as_debt(payment), was_in_plan=is_back))
        _append(access, reversal)
    return reversal, True


def already_a_reversal() -> Problem:
    detail = _("This entry itself undoes another. Record that one again instead.")
    return conflict("already_a_reversal", detail)


def enter(access: Access, row: Payment | Charge) -> None:
    access.sign(row)
    try:
        row.save(force_insert=True)
    except IntegrityError:  # another club took the id at this very moment
        raise problems.id_reused() from None
    founding.fix_currency(row.club)


def _require_same(known: Payment, sent: Payment) -> None:
    if any(getattr(known, field) != getattr(sent, field) for field in SENT):
        raise problems.id_reused()


def _record(access: Access, payments: Sequence[Payment], lines: list[Debt]) -> None:
    for payment in payments:
        lines, payment.in_plan = put_towards(lines, payment.pk, _as_debt(payment))
        # A sheet takes cash only for a match that no message has counted.
        if not payment.in_plan and not payment.match_id:
            lines = release_payer(lines, payment.payer_id, cause=payment.pk)
    plan.store(access.club, lines)
    for payment in payments:
        _append(access, payment)


def _append(access: Access, payment: Payment) -> None:
    changed(payment.club, "ledger_version")
    payment.version = payment.club.ledger_version
    enter(access, payment)
    postings.post_payment(payment)
    what = "forgiving" if payment.kind == Payment.Kind.FORGIVEN else "payment"
    log.record(
        access,
        f"{what}.reversed" if payment.reverses_id else f"{what}.recorded",
        about=[payment.payer_id, payment.payee_id],
        payer=payment.payer.name,
        payee=payment.payee.name,
        amount=payment.amount,
    )


def _as_debt(payment: Payment) -> Debt:
    return Debt(payment.payer_id, payment.payee_id, payment.amount)
