from typing import TypedDict
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.api.base import Endpoint
from scoring.api.schema import PAGE, page_of
from scoring.api.terms import Input
from scoring.models import Role
from scoring.services import clubs, keys
from scoring.shapes import ClubJson, KeyJson, club_json, key_json
from scoring.throttles import NewClubs


class ClubInput(Input):
    name = s.CharField()
    currency = s.CharField(max_length=3, required=False, help_text="ISO 4217. Default: RUB.")
    time_zone = s.CharField(required=False, help_text="IANA name. Default: Europe/Moscow.")


class ClubChange(ClubInput):
    name = s.CharField(required=False)


class KeyInput(Input):
    role = s.ChoiceField(["organiser", "member", "viewer"])
    label = s.CharField(required=False, allow_blank=True)  # type: ignore[assignment]


class FirstKeysJson(TypedDict):
    organiser: str
    member: str
    viewer: str


class NewClubJson(ClubJson):
    keys: FirstKeysJson


class ClubsView(Endpoint):
    authentication_classes = []

    @extend_schema(request=ClubInput, responses={201: NewClubJson})
    def post(self, request: Request) -> Response:
        """Make a club. This needs no key, and answers with the club's first three."""
        body = self.body(ClubInput)
        NewClubs().count(request)
        club = clubs.found(**body)
        secrets = {key.role: key.secret for key in club.keys.all()}
        return Response({**club_json(club), "keys": secrets}, 201)


class ClubView(Endpoint):
    @extend_schema(responses=ClubJson)
    def get(self, request: Request, club_id: UUID) -> Response:
        return Response(club_json(self.ring.club(club_id).club))

    @extend_schema(request=ClubChange, responses=ClubJson)
    def patch(self, request: Request, club_id: UUID) -> Response:
        club = self.ring.club(club_id, Role.ORGANISER).club
        return Response(club_json(clubs.change(club, **self.body(ClubChange))))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, club_id: UUID) -> Response:
        """Delete the club and all that is in it, for good."""
        clubs.delete(self.ring.club(club_id, Role.ORGANISER).club)
        return Response(status=204)


class KeysView(Endpoint):
    @extend_schema(parameters=[PAGE], responses=page_of(KeyJson))
    def get(self, request: Request, club_id: UUID) -> Response:
        """The working keys that this key may hand out."""
        shareable = keys.shareable(self.ring.club(club_id, Role.MEMBER))
        return self.paged(shareable, lambda rows: map(key_json, rows))

    @extend_schema(request=KeyInput, responses={201: KeyJson})
    def post(self, request: Request, club_id: UUID) -> Response:
        club = self.ring.club(club_id, Role.ORGANISER).club
        return Response(key_json(keys.issue(club, **self.body(KeyInput))), 201)


class KeyView(Endpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, key_id: UUID) -> Response:
        """Revoke a key, end its sessions, and renew the table keys that it could see."""
        keys.revoke(self.ring.key(key_id)[1])
        return Response(status=204)


class KeyReplacementView(Endpoint):
    @extend_schema(request=None, responses={201: KeyJson})
    def post(self, request: Request, key_id: UUID) -> Response:
        """Revoke a key and issue another like it."""
        return Response(key_json(keys.replace(self.ring.key(key_id)[1])), 201)
