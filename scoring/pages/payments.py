from typing import Any
from uuid import UUID, uuid4

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from scoring import money, wording
from scoring.access import Access, Keyring
from scoring.models import Payment, Role
from scoring.pages.base import Form, form_page, posted, show
from scoring.pages.terms import AmountField
from scoring.services import payments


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
                amount=money.read(data["amount"], self.access.club.currency),
                kind=data["kind"],
                note=data["note"],
            )
            return payments.pay(self.access, payment, closes_line=closes_line)[0]

        return self.submit(record)


@form_page
def other_payment(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id, Role.MEMBER)
    initial = {name: request.GET.get(name) for name in ("payer", "to")}
    form = PaymentForm(access, posted(request), initial=initial)
    if payment := form.pay():
        amount = money.show(payment.amount, access.club.currency)
        messages.success(request, f"✓ {wording.payment_in_words(payment)}: {amount}")
        return redirect("settle", club_id)
    return show(request, access, "scoring/payment.html", form=form)


@require_POST
def paid(request: HttpRequest, club_id: UUID) -> HttpResponse:
    form = PaymentForm(Keyring(request).club(club_id, Role.MEMBER), request.POST)
    if payment := form.pay(closes_line=True):
        return _to_its_line(payment)
    messages.error(request, str(next(iter(form.errors.values()))[0]))
    return redirect("settle", club_id)


@require_POST
def undo(request: HttpRequest, payment_id: UUID) -> HttpResponse:
    reversal, _new = payments.reverse(*Keyring(request).payment(payment_id))
    return _to_its_line(reversal)


def _to_its_line(payment: Payment) -> HttpResponse:
    page = reverse("settle", args=[payment.club_id])
    return redirect(f"{page}#to-{payment.payee_id}-from-{payment.payer_id}")
