"""Forms for what the plan does not ask for: another payment, forgiving a debt, and a charge."""

from collections.abc import Callable
from functools import partial
from typing import Any, cast
from uuid import UUID, uuid4

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from scoring.clubs.access import Access, Keyring
from scoring.common import money
from scoring.common.evenings import Period
from scoring.common.pages import AmountField, Form, NewId, PlayerChoice, form_page, posted, show
from scoring.common.problems import Problem
from scoring.ledger import charges, payments, plan, slips, wording
from scoring.ledger.payments import Check
from scoring.models import Payment, Role
from scoring.models.ledger import Charge


class MoneyForm(Form):
    """What looks like a slip is asked about, and sending the same again agrees to it."""

    row_id = NewId()
    agreed = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, access: Access, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.access, club = access, access.club
        self.people = list(
            club.players.filter(Q(archived=False) | ~Q(balance=0)).values_list("pk", "name")
        )
        self.offer(self.people)
        self.fields["amount"].label = f"{_('Amount')}, {money.sign(club.currency)}"

    def unless_agreed(self, check: Callable[..., None]) -> Callable[..., None]:
        def ask(*given: Any) -> None:
            try:
                check(*given)
            except Problem as doubt:
                agreed = self.cleaned_data["agreed"]
                answer = f"{doubt.extra['about']}:{given[0].amount}"
                if answer not in agreed.split():
                    self.data = data = cast(QueryDict, self.data).copy()
                    data["agreed"] = f"{agreed} {answer}"
                    raise

        return ask


class PaymentForm(MoneyForm):
    kind = Payment.Kind.PAID
    payer = PlayerChoice(_("Who pays"))
    to = PlayerChoice(_("To whom"))
    amount = AmountField()
    note = forms.CharField(label=_("Note, if any"), required=False)
    seen = forms.IntegerField(
        required=False, min_value=0, max_value=2**31 - 1, widget=forms.HiddenInput
    )

    def record(self, data: dict[str, Any]) -> str:
        club = self.access.club
        payment = Payment(
            pk=data["row_id"] or uuid4(),
            payer_id=data["payer"],
            payee_id=data["to"],
            amount=money.read(data["amount"], club),
            kind=self.kind,
            note=data["note"],
        )
        twice = partial(slips.not_recorded_already, data["seen"] or club.ledger_version)
        payment, _is_new = payments.pay(
            self.access, payment, self.unless_agreed(twice), self.limit()
        )
        return f"{wording.payment_in_words(payment)}: {money.spelt(payment.amount, club)}"

    def limit(self) -> Check:
        return self.unless_agreed(slips.not_overpaid)


class ForgivingForm(PaymentForm):
    kind = Payment.Kind.FORGIVEN
    field_order = ["to", "payer"]
    to = PlayerChoice(_("Who forgives, and will not get this money"))
    payer = PlayerChoice(_("Whose debt is forgiven"))

    def limit(self) -> Check:
        return slips.forgivable


class ChargeForm(MoneyForm):
    title = forms.CharField(
        label=_("What for"), help_text=_("Rent, a fine, or a debt from before the app.")
    )
    amount = AmountField()
    to = PlayerChoice(_("Who is owed it"))
    among = forms.TypedMultipleChoiceField(
        label=_("Who shares it equally"),
        coerce=UUID,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def record(self, data: dict[str, Any]) -> str:
        amount = money.read(data["amount"], self.access.club)
        new = Charge(
            pk=data["row_id"] or uuid4(), title=data["title"], payee_id=data["to"], amount=amount
        )
        charge, _is_new = charges.charge(
            self.access, new, data["among"], self.unless_agreed(slips.not_charged_already)
        )
        return f"{charge.title}: {wording.charge_working(charge)}"


@form_page
def payment_page(request: HttpRequest, club_id: UUID, forgiving: bool = False) -> HttpResponse:
    access = Keyring(request).club(club_id, Role.MEMBER)
    two = {name: request.GET.get(name) for name in ("payer", "to")}
    kind = ForgivingForm if forgiving else PaymentForm
    form = kind(access, posted(request), initial=two | {"seen": access.club.ledger_version})
    if done := form.submit(form.record):
        return _done(request, club_id, done)
    now = plan.standing(access.club)
    pair = next(
        (line.pair for line in now.unpaid if [*map(str, line.pair)] == [*two.values()]), None
    )
    line = pair and [now.players[pair[0]], now.players[pair[1]], now.left(*pair)]
    return show(request, access, "ledger/payment.html", form=form, line=line, forgiving=forgiving)


@form_page
def charge_page(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id, Role.MEMBER)
    tonight = access.club.matches.filter(Period.asked(access.club).holds("started_at"))
    form = ChargeForm(
        access,
        posted(request),
        initial={"among": list(tonight.values_list("seats__player", flat=True))},
    )
    form.fields["among"].choices = form.people  # type: ignore[attr-defined]
    if done := form.submit(form.record):
        return _done(request, club_id, done)
    return show(request, access, "ledger/charge.html", form=form)


def _done(request: HttpRequest, club_id: UUID, what: str) -> HttpResponse:
    messages.success(request, f"✓ {what}")
    return redirect("settle", club_id)
