from collections.abc import Callable
from uuid import UUID

from django.db import IntegrityError
from django.utils.translation import gettext as _

from engine.plan import Debt, release, undo
from engine.plan import pay as put_towards
from scoring.clubs import founding
from scoring.clubs.access import Access
from scoring.common import problems
from scoring.common.names import clean_note
from scoring.common.problems import Problem, conflict
from scoring.common.versions import changed
from scoring.ledger import dues, plan, postings
from scoring.ledger.plan import Standing
from scoring.ledger.slips import out_of_date
from scoring.models import Match, Payment
from scoring.models.ledger import Charge
from scoring.models.record import Record
from scoring.players import roster

SENT = ["club_id", "payer_id", "payee_id", "amount", "kind", "note", "match_id"]
Check = Callable[[Payment, Standing], None]


def pay(access: Access, payment: Payment, *checks: Check) -> tuple[Payment, bool]:
    """Records a payment, and says whether it is new: the same id may be sent again.

    The `checks`, from `slips`, are made under the lock, so they catch the second of two people.
    """
    with plan.opened(access.club) as now:
        payment.club, payment.note = now.club, clean_note(payment.note, "note")
        if seen := Payment.objects.filter(pk=payment.pk).first():
            if any(getattr(seen, field) != getattr(payment, field) for field in SENT):
                raise problems.id_reused()
            return seen, False
        _require_two_players(payment)
        for check in checks:
            check(payment, now)
        match = payment.match_id and _require_due(payment, payment.match_id)
        lines, payment.in_plan = put_towards(now.lines, payment.pk, _as_debt(payment))
        # Cash for a match that was played since has nothing to do with what people were told.
        is_since = (
            match and now.announced_at and now.announced_at < (match.decided_at or match.started_at)
        )
        if not (payment.in_plan or is_since):
            lines = release(lines, payment.pk, payment.payer_id)
        _append(access, payment, lines)
    return payment, True


def reverse(access: Access, payment: Payment, note: str = "") -> tuple[Payment, bool]:
    """Cancels a payment by a further one, and says whether that is new."""
    with plan.opened(access.club) as now:
        payment = now.club.payments.get(pk=payment.pk)  # a merge may have changed its people
        if payment.reverses_id:
            raise already_a_reversal()
        if done := now.club.payments.filter(reverses=payment).first():
            return done, False
        reversal = Payment(**{field: getattr(payment, field) for field in SENT}, reverses=payment)
        reversal.club, reversal.note = now.club, clean_note(note, "note")
        is_back = payment.in_plan and payment.payer_id != payment.payee_id
        _append(access, reversal, undo(now.lines, payment.pk, _as_debt(payment), is_back))
    return reversal, True


def already_a_reversal() -> Problem:
    detail = _("This entry itself undoes another. Record that one again instead.")
    return conflict("already_a_reversal", detail)


def enter(access: Access, row: Payment | Charge) -> None:
    row.role, row.key = access.role, access.key
    try:
        row.save(force_insert=True)
    except IntegrityError:  # another club took the id at this very moment
        raise problems.id_reused() from None
    founding.fix_currency(row.club)


def _append(access: Access, payment: Payment, lines: list[Debt]) -> None:
    changed(payment.club, "ledger_version")
    payment.version = payment.club.ledger_version
    enter(access, payment)
    postings.post_payment(payment)
    plan.keep(payment.club, lines)


def _as_debt(payment: Payment) -> Debt:
    return Debt(payment.payer_id, payment.payee_id, payment.amount)


def _require_two_players(payment: Payment) -> None:
    roster.fetch(payment.club, [payment.payer_id], "from")
    roster.fetch(payment.club, [payment.payee_id], "to")
    if payment.payer_id == payment.payee_id:
        raise Problem("pays_self", _("Nobody can pay themselves: choose two people."), field="to")


def _require_due(payment: Payment, match_id: UUID) -> Match:
    if not (match := payment.club.matches.filter(pk=match_id).first()):
        raise Problem("unknown_match", _("There is no such match in this club."), field="match")
    if not dues.Account(Record.of(match)).takes(_as_debt(payment).pair, payment.amount):
        raise out_of_date()
    return match
