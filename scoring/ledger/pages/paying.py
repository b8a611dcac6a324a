"""Forms for money: another payment, forgiving a debt, a charge, and ticking off a message."""

from typing import Any, cast
from uuid import UUID, uuid4, uuid5

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from engine.plan import Debt
from scoring.clubs.access import Access, Keyring
from scoring.common import money, problems
from scoring.common.evenings import Period
from scoring.common.pages import AmountField, Form, NewId, PlayerChoice, form_page, posted, show
from scoring.common.problems import Problem
from scoring.ledger import charges, message, payments, plan, wording
from scoring.ledger.plan import Ledger
from scoring.models import Charge, Match, Payment, Role


class MoneyForm(Form):
    row_id = NewId()

    def __init__(self, access: Access, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.access = access
        players = access.club.players.filter(Q(archived=False) | ~Q(balance=0))
        self.people = list(players.values_list("pk", "name"))
        self.offer(self.people)
        self.fields["amount"].label = f"{_('Amount')}, {money.sign(access.club.currency)}"


class PaymentForm(MoneyForm):
    kind = Payment.Kind.PAID
    payer = PlayerChoice(_("Who pays"))
    to = PlayerChoice(_("To whom"))
    amount = AmountField()
    note = forms.CharField(label=_("Note, if any"), required=False)

    def record(self, data: dict[str, Any], seen_version: int | None) -> str:
        club = self.access.club
        payment = Payment(
            pk=data["row_id"] or uuid4(),
            payer_id=data["payer"],
            payee_id=data["to"],
            amount=money.read(data["amount"], club),
            kind=self.kind,
            note=data["note"],
        )
        payment, _is_new = payments.pay(self.access, payment, seen_version=seen_version)
        return f"{wording.payment_in_words(payment)}: {money.spelt(payment.amount, club)}"


class ForgivingForm(PaymentForm):
    kind = Payment.Kind.FORGIVEN
    field_order = ["to", "payer"]
    to = PlayerChoice(_("Who forgives, and will not get this money"))
    payer = PlayerChoice(_("Whose debt is forgiven"))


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
        new = Charge(
            pk=data["row_id"] or uuid4(),
            title=data["title"],
            payee_id=data["to"],
            amount=money.read(data["amount"], self.access.club),
        )
        charge, _is_new = charges.charge(self.access, new, data["among"])
        return f"{charge.title}: {wording.charge_working(charge)}"


class SeenForm(Form):
    """Apart from the form that is typed in, so that after a refusal it has the present version."""

    seen = forms.IntegerField(required=False, min_value=0, max_value=2**31 - 1)

    @property
    def version(self) -> int | None:
        return self.cleaned_data["seen"] if self.is_valid() else None


class LinesField(forms.MultipleChoiceField):
    """Each as it was shown, amount and all: the service says whether it is still owed."""

    def valid_value(self, value: str) -> bool:
        return True

    def clean(self, value: Any) -> list[Debt]:
        try:
            parts = [each.split() for each in super().clean(value)]
            lines = [Debt(UUID(payer), UUID(payee), int(left)) for payer, payee, left in parts]
        except ValueError:
            raise problems.stale_page() from None
        is_sound = all(0 < line.total < 2**63 for line in lines)
        if not is_sound or len({line.pair for line in lines}) < len(lines):
            raise problems.stale_page()
        return lines


class TickingForm(Form):
    batch_id = NewId()
    lines = LinesField(required=False)


@form_page
def payment_page(request: HttpRequest, club_id: UUID, forgiving: bool = False) -> HttpResponse:
    access = Keyring(request).club(club_id, Role.MEMBER)
    asked = {"payer": request.GET.get("payer"), "to": request.GET.get("to")}
    kind = ForgivingForm if forgiving else PaymentForm
    form = kind(access, posted(request), initial=asked)
    if done := form.submit(lambda data: form.record(data, SeenForm(request.POST).version)):
        return _done(request, club_id, done)
    line = _line_asked_for(plan.read(access.club), **asked)
    return show(request, access, "ledger/payment.html", form=form, line=line, forgiving=forgiving)


def _line_asked_for(ledger: Ledger, payer: str | None, to: str | None) -> dict[str, Any] | None:
    for line in ledger.unpaid:
        if (str(line.payer), str(line.payee)) == (payer, to):
            return {
                "payer": ledger.players[line.payer],
                "payee": ledger.players[line.payee],
                "left": ledger.left(*line.pair),
            }
    return None


@form_page
def charge_page(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id, Role.MEMBER)
    form = ChargeForm(access, posted(request))
    cast(forms.ChoiceField, form.fields["among"]).choices = form.people
    if done := form.submit(form.record):
        return _done(request, club_id, done)
    tonight = access.club.matches.filter(Period.asked(access.club).holds("started_at"))
    seated = tonight.exclude(status=Match.Status.VOID).values_list("seats__player", flat=True)
    return show(request, access, "ledger/charge.html", form=form, tonight=set(seated))


@form_page
def ticking_page(request: HttpRequest, club_id: UUID) -> HttpResponse:
    """For payments that were made from the chat's message while the laptop was shut."""
    access = Keyring(request).club(club_id, Role.HELPER)

    def record(data: dict[str, Any]) -> int:
        if not data["lines"]:
            raise Problem("nothing_ticked", _("Tick the lines that have been paid."))
        batch_id = data["batch_id"] or uuid4()
        ticked = [
            Payment(
                pk=uuid5(batch_id, f"{line.payer} {line.payee}"),
                payer_id=line.payer,
                payee_id=line.payee,
                amount=line.total,
            )
            for line in data["lines"]
        ]
        seen_version = SeenForm(request.POST).version
        return len(payments.pay_all(access, ticked, seen_version=seen_version))

    form = TickingForm(posted(request))
    if count := form.submit(record):
        done = ngettext("%(count)s payment recorded", "%(count)s payments recorded", count)
        return _done(request, club_id, done % {"count": count})
    ledger = plan.read(access.club)
    still_to_pay = message.still_to_pay(ledger, message.compared(ledger))
    rows = [
        {
            "payer": ledger.players[payer],
            "payee": ledger.players[payee],
            "left": left,
            "value": f"{payer} {payee} {left}",
        }
        for (payer, payee), left in still_to_pay.items()
    ]
    return show(request, access, "ledger/ticking.html", form=form, rows=rows, ledger=ledger)


def _done(request: HttpRequest, club_id: UUID, what: str) -> HttpResponse:
    messages.success(request, f"✓ {what}")
    return redirect("settle", club_id)
