"""Limits for each network address, set so that a hall of phones behind one never meets them."""

import math
from hashlib import sha256
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext as _
from rest_framework.throttling import SimpleRateThrottle

from scoring.common.problems import Problem


class AddressThrottle(SimpleRateThrottle):
    def get_cache_key(self, request: Any, view: Any) -> str:
        return f"{self.scope}:{self.address(request)}"

    def address(self, request: Any) -> str:
        return sha256(str(self.get_ident(request)).encode()).hexdigest()[:32]

    def count(self, request: Any) -> None:
        if not self.allow_request(request, None):  # type: ignore[arg-type]
            wait = str(math.ceil(self.wait() or 1))
            detail = _("Too many attempts from this network. Try again in a few minutes.")
            raise Problem("too_often", detail, 429, headers={"Retry-After": wait})


class NewClubs(AddressThrottle):
    scope, rate = "clubs", "300/hour"

    def count(self, request: Any) -> None:
        if not settings.NEW_CLUBS:
            detail = _("New clubs cannot be made on this server. Ask your organiser for a link.")
            raise Problem("clubs_closed", detail, 403)
        super().count(request)


class SpectatorsExports(AddressThrottle):
    """Their link is on the wall, and an export is the costliest thing that it opens."""

    scope, rate = "exports", "60/hour"


class WrongKeys(AddressThrottle):
    scope, rate = "keys", "200/hour"

    def count_key(self, request: HttpRequest, secret: str) -> None:
        """A phone that keeps trying one revoked key is not guessing, and counts once."""
        tried = f"tried:{self.address(request)}:{sha256(secret.encode()).hexdigest()}"
        if not cache.has_key(tried):
            self.count(request)
            cache.set(tried, True, 60 * 60)
