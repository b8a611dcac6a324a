"""The base of every endpoint that needs a key."""

from functools import cached_property

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from rest_framework import exceptions
from rest_framework.authentication import SessionAuthentication
from rest_framework.request import Request

from scoring.clubs.access import Keyring
from scoring.common import problems
from scoring.common.api import Endpoint
from scoring.common.questions import Confirmed


class KeyAuthentication(SessionAuthentication):
    """A browser sends its cookie unasked, so only then does a write need a CSRF token."""

    def authenticate(self, request: Request) -> None:
        ring: Keyring = (request.parser_context or {})["view"].ring
        if ring.bearer is None and ring.secrets and request.method not in {"GET", "HEAD"}:
            try:
                self.enforce_csrf(ring.request)  # type: ignore[arg-type]
            except exceptions.PermissionDenied:
                raise problems.stale_page() from None


class ClubEndpoint(Endpoint):
    authentication_classes = [KeyAuthentication]

    @cached_property
    def ring(self) -> Keyring:
        ring = Keyring(self.http_request)
        ring.confirmed = Confirmed.read(self.request.query_params)
        return ring


class KeyScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = KeyAuthentication
    name = "key"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
