from typing import Any
from uuid import UUID, uuid4

from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.clubs.endpoints import ClubEndpoint
from scoring.common import money
from scoring.common.api import Input, PeriodQuery, new_id
from scoring.common.evenings import Period
from scoring.common.openapi import CONFIRM, PAGE, described, paged
from scoring.ledger import charges, payments, plan, statements
from scoring.ledger.schemas import (
    ChargeJson,
    ItemJson,
    PaymentJson,
    SettlementJson,
    charge_json,
    item_json,
    payment_json,
    settlement_json,
)
from scoring.models import Payment, Player, Role
from scoring.models.ledger import Charge
from scoring.players.roster import MOST_PLAYERS


class NoteInput(Input):
    note = s.CharField(required=False, allow_blank=True)


class PaymentInput(NoteInput):
    id = new_id()
    to = s.UUIDField()
    amount = s.CharField(max_length=100)
    kind = s.ChoiceField(Payment.Kind.values, default="paid", help_text="`to` may forgive `from`.")
    match = s.UUIDField(required=False, allow_null=True, help_text="Pays one of its `dues`.")
    seen_version = s.IntegerField(
        required=False,
        allow_null=True,
        help_text="Refused if this debt has since been paid, or is no longer owed.",
    )

    def get_fields(self) -> dict[str, Any]:
        return {"from": s.UUIDField(), **super().get_fields()}


class ChargeInput(Input):
    id = new_id()
    title = s.CharField()
    to = s.UUIDField()
    amount = s.CharField(max_length=100)
    among = s.ListField(
        child=s.UUIDField(), max_length=MOST_PLAYERS, help_text="Odd kopecks fall on the first."
    )


class AnnouncementInput(Input):
    seen_version = s.IntegerField(
        default=None, allow_null=True, help_text="The `version` whose `text` was sent to people."
    )
    copied = s.BooleanField(default=False, help_text="The text was copied, and not shared.")


class SettlementView(ClubEndpoint):
    @described(parameters=[PeriodQuery], responses=SettlementJson)
    def get(self, request: Request, club_id: UUID) -> Response:
        """Balances at the end of a period (tonight by default), and the transfers still to make."""
        club = self.ring.club(club_id, Role.MEMBER).club
        period = Period.asked(club, **self.query(PeriodQuery))
        return Response(settlement_json(plan.read(club, period)))


class AnnouncementView(ClubEndpoint):
    @described(request=AnnouncementInput, responses=SettlementJson)
    def post(self, request: Request, club_id: UUID) -> Response:
        """Say that `text` has been sent to people. Its transfers then stay until they are paid."""
        access = self.ring.club(club_id, Role.MEMBER)
        return Response(settlement_json(plan.announce(access, **self.body(AnnouncementInput))))

    @described(responses=SettlementJson)
    def delete(self, request: Request, club_id: UUID) -> Response:
        """Release every line, and find the plan afresh. That saves `spare` transfers."""
        access = self.ring.club(club_id, Role.MEMBER)
        plan.simplify(access)
        return Response(settlement_json(plan.read(access.club, Period.asked(access.club))))


class ChargesView(ClubEndpoint):
    @described(parameters=[PAGE], responses=paged(ChargeJson))
    def get(self, request: Request, club_id: UUID) -> Response:
        """Newest first, reversals included."""
        found = statements.with_shares(self.ring.club(club_id, Role.MEMBER).club.charges.reverse())
        return self.paged(found, lambda rows: map(charge_json, rows))

    @described(
        parameters=[CONFIRM], request=ChargeInput, responses={200: ChargeJson, 201: ChargeJson}
    )
    def post(self, request: Request, club_id: UUID) -> Response:
        """Owed to one person, and shared equally among some, who may include that person."""
        access, body = self.ring.club(club_id, Role.MEMBER), self.body(ChargeInput)
        amount = money.read(body["amount"], access.club)
        asked = Charge(
            pk=body.get("id") or uuid4(), title=body["title"], payee_id=body["to"], amount=amount
        )
        charge, new = charges.charge(access, asked, body["among"])
        return Response(charge_json(charge), 201 if new else 200)


class ChargeReversalView(ClubEndpoint):
    @described(request=None, responses={200: ChargeJson, 201: ChargeJson})
    def post(self, request: Request, charge_id: UUID) -> Response:
        """Cancel a charge by a further entry. Safe to repeat."""
        reversal, new = charges.reverse(*self.ring.owned(Charge, charge_id, Role.MEMBER))
        return Response(charge_json(reversal), 201 if new else 200)


class PaymentsView(ClubEndpoint):
    @described(parameters=[PAGE], responses=paged(PaymentJson))
    def get(self, request: Request, club_id: UUID) -> Response:
        """Newest first, reversals included."""
        found = self.ring.club(club_id, Role.MEMBER).club.payments.select_related("reversal")
        return self.paged(found.reverse(), lambda rows: map(payment_json, rows))

    @described(
        parameters=[CONFIRM], request=PaymentInput, responses={200: PaymentJson, 201: PaymentJson}
    )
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
        payment, new = payments.pay(access, payment, seen_version=body.get("seen_version"))
        return Response(payment_json(payment), 201 if new else 200)


class ReversalView(ClubEndpoint):
    @described(request=NoteInput, responses={200: PaymentJson, 201: PaymentJson})
    def post(self, request: Request, payment_id: UUID) -> Response:
        """Cancel a payment by a further entry. Safe to repeat."""
        reversal, new = payments.reverse(
            *self.ring.owned(Payment, payment_id, Role.MEMBER), **self.body(NoteInput)
        )
        return Response(payment_json(reversal), 201 if new else 200)


class StatementView(ClubEndpoint):
    @described(parameters=[PAGE], responses=paged(ItemJson))
    def get(self, request: Request, player_id: UUID) -> Response:
        """What a player's balance is made of, newest first."""
        access, player = self.ring.owned(Player, player_id, Role.MEMBER)
        return self.paged(
            statements.statement(player),
            lambda rows: (item_json(item, access.club) for item in statements.explained(rows)),
        )
