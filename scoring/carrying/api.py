from typing import TypedDict
from uuid import UUID

from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.carrying import delivery, parcels
from scoring.carrying.delivery import Delivery, Outcome, Voiding
from scoring.clubs.endpoints import ClubEndpoint
from scoring.common import money
from scoring.common.api import BoundedJSONParser, Input
from scoring.common.openapi import described
from scoring.models import Club, Role
from scoring.players import who_is_who


class CarryParser(BoundedJSONParser):
    """Room for the largest parcel, and for an entry that lies deep inside it."""

    most_bytes = BoundedJSONParser.most_bytes + parcels.MOST_BYTES
    deepest = 12


class CarryInput(Input):
    parcel = s.DictField(help_text="The JSON of the file that a phone saves.")
    who = s.DictField(
        child=s.UUIDField(allow_null=True),
        default=dict,
        help_text="Players, by name. Null is the player of that very name, added if there is none.",
    )
    new_names = s.DictField(
        child=s.CharField(),
        default=dict,
        help_text="By name, for a namesake: the name under which to add them as a new player.",
    )
    preview = s.BooleanField(default=False, help_text="Add nothing.")


class DeliveryJson(TypedDict):
    id: UUID
    outcome: Outcome
    code: str | None
    detail: str | None
    voiding: Voiding | None
    money: dict[str, str]


class CarriedJson(TypedDict):
    names: dict[str, UUID | None]
    matches: list[DeliveryJson]


class CarriedView(ClubEndpoint):
    parser_classes = [CarryParser]

    @described(request=CarryInput, responses=CarriedJson)
    def post(self, request: Request, club_id: UUID) -> Response:
        """Add the matches that a phone has kept. Safe to repeat.

        `names` are those to ask about, each with the player that it is unless `who` says
        otherwise. Answers are remembered. A match's `money` is how it changes balances, by the
        club's names. Its `voiding` says what came of it if only one of phone and club had it void.
        """
        access = self.ring.club(club_id, Role.MEMBER)
        body = self.body(CarryInput)
        parcel = parcels.from_json(body["parcel"])
        guesses = delivery.guess_players(access.club, parcel)
        players = who_is_who.decide(
            access.club, guesses, chosen=body["who"], new_names=body["new_names"]
        )
        deliveries = delivery.deliver(access, parcel, players, preview=body["preview"])
        matches = [_delivery_json(each, access.club) for each in deliveries]
        return Response(CarriedJson(names=guesses, matches=matches))


def _delivery_json(done: Delivery, club: Club) -> DeliveryJson:
    return DeliveryJson(
        id=done.id,
        outcome=done.outcome,
        code=done.problem.code if done.problem else None,
        detail=str(done.problem.detail) if done.problem else None,
        voiding=done.voiding,
        money={name: money.plain(amount, club) for name, amount in done.money.items()},
    )
