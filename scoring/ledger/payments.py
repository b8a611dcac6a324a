from uuid import UUID

from django.db import IntegrityError
from django.utils.translation import gettext as _

from scoring.clubs import founding
from scoring.clubs.access import Access
from scoring.common import problems
from scoring.common.locks import locked
from scoring.common.names import tidy
from scoring.common.problems import Problem, conflict
from scoring.common.versions import changed
from scoring.ledger import dues, postings
from scoring.ledger.plan import Progress, draw, progress
from scoring.models import Club, Payment
from scoring.models.ledger import LONGEST_NOTE
from scoring.models.record import Record
from scoring.players import roster

SENT = ["club_id", "payer_id", "payee_id", "amount", "kind", "note", "match_id"]


def pay(
    access: Access, payment: Payment, version: int | None = None, closes_line: bool = False
) -> tuple[Payment, bool]:
    """Records a payment, and says whether it is new: the same id may be sent again.

    Two people may press Paid for one debt. To catch the second, a caller states the `version` of
    the settlement that it saw, or that the payment `closes_line` of the plan exactly.
    """
    with locked(access.club) as club:
        payment.club, payment.note = club, _note(payment.note)
        if seen := Payment.objects.filter(pk=payment.pk).first():
            if any(getattr(seen, field) != getattr(payment, field) for field in SENT):
                raise problems.id_reused()
            return seen, False
        _require_two_players(payment)
        plan = progress(club)
        line = dues.find(plan.transfers, payment.payer_id, payment.payee_id)
        left = line.left if line else 0
        if version not in {None, club.ledger_version} or (closes_line and left != payment.amount):
            raise _out_of_date()
        if payment.match_id:
            _require_due(club, payment, payment.match_id)
        _append(access, payment, plan, keeps_plan=payment.amount <= left)
    return payment, True


def reverse(access: Access, payment: Payment, note: str = "") -> tuple[Payment, bool]:
    """Cancels a payment by a further one, and says whether that is new."""
    with locked(access.club) as club:
        if payment.reverses_id:
            detail = _("This entry itself undoes a payment. Record the payment again instead.")
            raise conflict("already_a_reversal", detail)
        if done := club.payments.filter(reverses=payment).first():
            return done, False
        reversal = Payment(**{field: getattr(payment, field) for field in SENT}, reverses=payment)
        reversal.club, reversal.note = club, _note(note)
        plan = progress(club)
        _append(access, reversal, plan, keeps_plan=payment.version > plan.drawn_at_version)
    return reversal, True


def _append(access: Access, payment: Payment, plan: Progress, keeps_plan: bool) -> None:
    payment.role, payment.key = access.role, access.key
    changed(payment.club, "ledger_version")
    payment.version = payment.club.ledger_version
    try:
        payment.save(force_insert=True)
    except IntegrityError:  # another club took the id at this very moment
        raise problems.id_reused() from None
    founding.fix_currency(payment.club)
    postings.post_payment(payment)
    if not keeps_plan:
        postings.drop_plan(payment.club)
        two = {payment.payer_id, payment.payee_id}
        draw(payment.club, [due for due in plan.unpaid if two.isdisjoint([due.payer, due.payee])])


def _require_two_players(payment: Payment) -> None:
    roster.fetch(payment.club, [payment.payer_id], "from")
    roster.fetch(payment.club, [payment.payee_id], "to")
    if payment.payer_id == payment.payee_id:
        raise Problem("pays_self", _("Nobody can pay themselves: choose two people."), field="to")


def _require_due(club: Club, payment: Payment, match_id: UUID) -> None:
    if not (match := club.matches.filter(pk=match_id).first()):
        raise Problem("unknown_match", _("There is no such match in this club."), field="match")
    record = Record.of(match)
    due = dues.find(dues.on_match(record), payment.payer_id, payment.payee_id)
    if not due or due.left < payment.amount or dues.is_pooled(record):
        raise _out_of_date()


def _note(typed: str) -> str:
    if len(note := tidy(typed)) > LONGEST_NOTE:
        detail = _("A note can have %(most)s characters at most.") % {"most": LONGEST_NOTE}
        raise Problem("note_too_long", detail, field="note")
    return note


def _out_of_date() -> Problem:
    detail = _("Nothing was recorded: the debt has changed, or someone has already marked it paid.")
    return conflict("settlement_changed", detail)
