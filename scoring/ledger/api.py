from typing import Any
from uuid import UUID, uuid4

from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.clubs.endpoints import ClubEndpoint
from scoring.common import money
from scoring.common.api import Input, PeriodQuery
from scoring.common.evenings import Period
from scoring.common.schema import PAGE, described, paged
from scoring.ledger import payments, statements
from scoring.ledger.plan import standing
from scoring.ledger.shapes import (
    ItemJson,
    PaymentJson,
    SettlementJson,
    balance_json,
    due_json,
    item_json,
    payment_json,
)
from scoring.models import Payment, Role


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


class SettlementView(ClubEndpoint):
    @described(parameters=[PeriodQuery], responses=SettlementJson)
    def get(self, request: Request, club_id: UUID) -> Response:
        """Balances at the end of a period (tonight by default), and the transfers still to make."""
        club = self.ring.club(club_id, Role.MEMBER).club
        club, balances, plan = standing(Period.asked(club, **self.query(PeriodQuery)))
        return Response(
            SettlementJson(
                version=club.ledger_version,
                balances=[balance_json(each, club) for each in balances],
                transfers=[due_json(due, club) for due in plan.unpaid],
                minimal=plan.minimal,
            )
        )


class PaymentsView(ClubEndpoint):
    @described(parameters=[PAGE], responses=paged(PaymentJson))
    def get(self, request: Request, club_id: UUID) -> Response:
        """Newest first, reversals included."""
        found = self.ring.club(club_id, Role.MEMBER).club.payments.select_related("reversal")
        return self.paged(found.reverse(), lambda rows: map(payment_json, rows))

    @described(request=PaymentInput, responses={200: PaymentJson, 201: PaymentJson})
    def post(self, request: Request, club_id: UUID) -> Response:
        access = self.ring.club(club_id, Role.MEMBER)
        body = self.body(PaymentInput)
        payment = Payment(
            pk=body.get("id") or uuid4(),
            payer_id=body["from"],
            payee_id=body["to"],
            amount=money.read(body["amount"], access.club),
            kind=body["kind"],
            note=body.get("note", ""),
            match_id=body.get("match"),
        )
        payment, new = payments.pay(access, payment, body.get("settlement_version"))
        return Response(payment_json(payment), 201 if new else 200)


class ReversalView(ClubEndpoint):
    @described(request=NoteInput, responses={200: PaymentJson, 201: PaymentJson})
    def post(self, request: Request, payment_id: UUID) -> Response:
        """Cancel a payment by a further entry. Safe to repeat."""
        reversal, new = payments.reverse(*self.ring.payment(payment_id), **self.body(NoteInput))
        return Response(payment_json(reversal), 201 if new else 200)


class StatementView(ClubEndpoint):
    @described(parameters=[PAGE], responses=paged(ItemJson))
    def get(self, request: Request, player_id: UUID) -> Response:
        """What a player's balance is made of, newest first."""
        access, player = self.ring.player(player_id, Role.MEMBER)
        return self.paged(
            statements.statement(player),
            lambda rows: (item_json(item, access.club) for item in statements.explained(rows)),
        )
