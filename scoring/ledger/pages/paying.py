from typing import Any
from uuid import UUID, uuid4

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from scoring.clubs.access import Access, Keyring
from scoring.common import money
from scoring.common.evenings import Period
from scoring.common.pages import AmountField, Form, form_page, posted, show
from scoring.common.problems import Problem
from scoring.ledger import payments, wording
from scoring.ledger.plan import standing
from scoring.models import Payment, Plan, Role


class PaymentForm(Form):
    payer = forms.TypedChoiceField(label=_("Who pays"), coerce=UUID)
    to = forms.TypedChoiceField(label=_("To whom"), coerce=UUID)
    amount = AmountField(label=_("Amount"))
    kind = forms.ChoiceField(
        label=_("What happened"),
        choices=[
            ("paid", _("the money was handed over")),
            ("forgiven", _("the debt was forgiven")),
        ],
    )
    note = forms.CharField(label=_("Note, if any"), required=False)
    payment_id = forms.UUIDField(required=False, widget=forms.HiddenInput({"data-new-id": ""}))

    agreed = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, access: Access, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.access = access
        people = [("", "—"), *access.club.players.values_list("pk", "name")]
        for name in "payer", "to":
            self.fields[name].choices = people  # type: ignore[attr-defined]
        self.fields["amount"].label = f"{_('Amount')}, {money.sign(access.club.currency)}"

    def pay(self, closes_line: bool = False) -> Payment | None:
        def record(data: dict[str, Any]) -> Payment:
            payment = Payment(
                pk=data["payment_id"] or uuid4(),
                payer_id=data["payer"],
                payee_id=data["to"],
                amount=money.read(data["amount"], self.access.club),
                kind=data["kind"],
                note=data["note"],
            )
            if not closes_line:
                self._query_overpayment(payment)
            return payments.pay(self.access, payment, closes_line=closes_line)[0]

        return self.submit(record)

    def _query_overpayment(self, payment: Payment) -> None:
        """It is allowed, but more often a slip, so the same must be sent twice."""
        club, asked = self.access.club, f"{payment.payer_id}:{payment.amount}"
        debt = max(0, -club.players.get(pk=payment.payer_id).balance)
        is_sound = payment.payer_id != payment.payee_id and not club.payments.filter(pk=payment.pk)
        if is_sound and payment.amount > debt and self.cleaned_data["agreed"] != asked:
            self.data = {**self.data.dict(), "agreed": asked}  # type: ignore[attr-defined]
            detail = _("That is more than the whole debt, %s. If it is right, press Record again.")
            raise Problem("overpaid", detail % money.spelt(debt, club), field="amount")


@form_page
def other_payment(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id, Role.MEMBER)
    initial = {name: request.GET.get(name) for name in ("payer", "to")}
    form = PaymentForm(access, posted(request), initial=initial)
    if payment := form.pay():
        amount = money.spelt(payment.amount, access.club)
        messages.success(request, f"✓ {wording.payment_in_words(payment)}: {amount}")
        if Plan.objects.filter(club=club_id, version=payment.version).exists():
            messages.success(request, _("The list of payments has changed. Share it again."))
        return redirect("settle", club_id)
    return show(request, access, "ledger/payment.html", form=form, line=_line(access, **initial))


def _line(access: Access, payer: str | None, to: str | None) -> dict[str, Any] | None:
    """The line of the plan that is being paid in part."""
    if not payer:
        return None
    club, _balances, plan = standing(Period.asked(access.club))
    for due in plan.unpaid:
        if (str(due.payer), str(due.payee)) == (payer, to):
            people = club.players.in_bulk([due.payer, due.payee])
            return {"payer": people[due.payer], "payee": people[due.payee], "left": due.left}
    return None


@require_POST
def paid(request: HttpRequest, club_id: UUID) -> HttpResponse:
    form = PaymentForm(Keyring(request).club(club_id, Role.MEMBER), request.POST)
    if payment := form.pay(closes_line=True):
        return _to_its_line(payment)
    messages.error(request, str(next(iter(form.errors.values()))[0]))
    return redirect("settle", club_id)


@require_POST
def undo_payment(request: HttpRequest, payment_id: UUID) -> HttpResponse:
    reversal, _new = payments.reverse(*Keyring(request).payment(payment_id))
    return _to_its_line(reversal)


def _to_its_line(payment: Payment) -> HttpResponse:
    page = reverse("settle", args=[payment.club_id])
    return redirect(f"{page}#to-{payment.payee_id}-from-{payment.payer_id}")
