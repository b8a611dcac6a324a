import json
from typing import Literal, TypedDict
from uuid import UUID

from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.carrying import delivery, parcels
from scoring.carrying.delivery import Delivery
from scoring.clubs.endpoints import ClubEndpoint
from scoring.common.api import Input
from scoring.common.schema import described
from scoring.models import Role


class CarryInput(Input):
    parcel = s.DictField(help_text="The JSON of the file that a phone saves.")
    who = s.DictField(
        child=s.UUIDField(allow_null=True), default=dict, help_text="Players, by name."
    )
    preview = s.BooleanField(default=False, help_text="Add nothing.")


class DeliveryJson(TypedDict):
    id: UUID
    outcome: Literal["new", "more", "known", "refused"]
    code: str | None
    detail: str | None


class CarriedJson(TypedDict):
    names: dict[str, UUID | None]
    matches: list[DeliveryJson]


class CarriedView(ClubEndpoint):
    @described(request=CarryInput, responses=CarriedJson)
    def post(self, request: Request, club_id: UUID) -> Response:
        """Add the matches that a phone has kept. Safe to repeat. `names` are those to ask about."""
        access, body = self.ring.club(club_id, Role.MEMBER), self.body(CarryInput)
        carried = parcels.read(json.dumps(body["parcel"]).encode())
        names = delivery.names_in(access.club, carried)
        done = delivery.deliver(access, carried, body["who"], body["preview"])
        return Response(CarriedJson(names=names, matches=list(map(_delivery_json, done))))


def _delivery_json(done: Delivery) -> DeliveryJson:
    code, detail = (done.problem.code, str(done.problem.detail)) if done.problem else (None, None)
    return DeliveryJson(id=done.id, outcome=done.outcome, code=code, detail=detail)
