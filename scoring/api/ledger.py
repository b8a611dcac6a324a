from typing import Any, TypedDict
from uuid import UUID, uuid4

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from scoring import accounts, money, wording
from scoring.api.base import Endpoint
from scoring.api.schema import PAGE, page_of
from scoring.api.terms import Input
from scoring.evenings import Period
from scoring.models import Payment, Role
from scoring.services import payments
from scoring.services.locks import locked
from scoring.services.settlement import settlement
from scoring.shapes import DueJson, due_json


class PeriodQuery(Input):
    since = s.DateField(required=False, help_text="From 06:00 that day, in the club's time zone.")
    until = s.DateField(required=False, help_text="To 06:00 the next day.")


class NoteInput(Input):
    note = s.CharField(required=False, allow_blank=True)


class PaymentInput(NoteInput):
    id = s.UUIDField(required=False, help_text="Choose it, and sending again is safe.")
    to = s.UUIDField()
    amount = s.CharField(max_length=100)
    kind = s.ChoiceField(Payment.Kind.values, default="paid", help_text="`to` may forgive `from`.")
    match = s.UUIDField(required=False, allow_null=True, help_text="Pays one of its `dues`.")
    settlement_version = s.IntegerField(required=False, allow_null=True)

    def get_fields(self) -> dict[str, Any]:
        return {"from": s.UUIDField(), **super().get_fields()}


class BalanceJson(TypedDict):
    player: UUID
    amount: str
    carried: str
    won: str
    paid: str


class SettlementJson(TypedDict):
    version: int
    balances: list[BalanceJson]
    transfers: list[DueJson]
    minimal: bool


class ItemJson(TypedDict):
    kind: str
    source: UUID
    at: str
    amount: str
    title: str
    working: str


PaymentJson = TypedDict(
    "PaymentJson",
    {
        "id": UUID,
        "from": UUID,
        "to": UUID,
        "amount": str,
        "kind": str,
        "note": str,
        "match": UUID | None,
        "reverses": UUID | None,
        "reversed": bool,
        "made_at": str,
        "role": str,
    },
)


def payment_json(payment: Payment) -> PaymentJson:
    return {
        "id": payment.pk,
        "from": payment.payer_id,
        "to": payment.payee_id,
        "amount": money.plain(payment.amount, payment.club.currency),
        "kind": payment.kind,
        "note": payment.note,
        "match": payment.match_id,
        "reverses": payment.reverses_id,
        "reversed": hasattr(payment, "reversal"),
        "made_at": payment.made_at.isoformat(),
        "role": payment.role,
    }


def balance_json(balance: accounts.Balance, currency: str) -> BalanceJson:
    return BalanceJson(
        player=balance.player.pk,
        amount=money.plain(balance.amount, currency),
        carried=money.plain(balance.carried, currency),
        won=money.plain(balance.won, currency),
        paid=money.plain(balance.paid, currency),
    )


def item_json(item: accounts.Item, currency: str) -> ItemJson:
    posting, (title, working) = item.posting, wording.item(item)
    return ItemJson(
        kind=posting.kind,
        source=posting.source,
        at=posting.at.isoformat(),
        amount=money.plain(posting.amount, currency),
        title=title,
        working=working,
    )


class SettlementView(Endpoint):
    @extend_schema(parameters=[PeriodQuery], responses=SettlementJson)
    def get(self, request: Request, club_id: UUID) -> Response:
        """Balances at the end of a period (tonight by default), and the transfers still to make."""
        with locked(self.ring.club(club_id, Role.MEMBER).club) as club:
            balances = accounts.balances(Period.asked(club, **self.query(PeriodQuery)))
            plan = settlement(club)
        return Response(
            SettlementJson(
                version=club.ledger_version,
                balances=[balance_json(each, club.currency) for each in balances],
                transfers=[due_json(due, club.currency) for due in plan.unpaid],
                minimal=plan.minimal,
            )
        )


class PaymentsView(Endpoint):
    @extend_schema(parameters=[PAGE], responses=page_of(PaymentJson))
    def get(self, request: Request, club_id: UUID) -> Response:
        """Newest first, reversals included."""
        found = self.ring.club(club_id, Role.MEMBER).club.payments.select_related("reversal")
        return self.paged(found.reverse(), lambda rows: map(payment_json, rows))

    @extend_schema(request=PaymentInput, responses={200: PaymentJson, 201: PaymentJson})
    def post(self, request: Request, club_id: UUID) -> Response:
        access = self.ring.club(club_id, Role.MEMBER)
        body = self.body(PaymentInput)
        payment = Payment(
            pk=body.get("id") or uuid4(),
            payer_id=body["from"],
            payee_id=body["to"],
            amount=money.read(body["amount"], access.club.currency),
            kind=body["kind"],
            note=body.get("note", ""),
            match_id=body.get("match"),
        )
        payment, new = payments.pay(access, payment, body.get("settlement_version"))
        return Response(payment_json(payment), 201 if new else 200)


class ReversalView(Endpoint):
    @extend_schema(request=NoteInput, responses={200: PaymentJson, 201: PaymentJson})
    def post(self, request: Request, payment_id: UUID) -> Response:
        """Cancel a payment by a further entry. Safe to repeat."""
        reversal, new = payments.reverse(*self.ring.payment(payment_id), **self.body(NoteInput))
        return Response(payment_json(reversal), 201 if new else 200)


class StatementView(Endpoint):
    @extend_schema(parameters=[PAGE], responses=page_of(ItemJson))
    def get(self, request: Request, player_id: UUID) -> Response:
        """What a player's balance is made of, newest first."""
        access, player = self.ring.player(player_id, Role.MEMBER)
        return self.paged(
            accounts.statement(player),
            lambda rows: (
                item_json(item, access.club.currency) for item in accounts.explained(rows)
            ),
        )
