"""Whose phone this is. It is a convenience, and grants nothing.

The server sets the cookie, because Safari clears within a week whatever a script has stored.
"""

import re
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from scoring.models import Club, Player, reads

NOBODY = "nobody"


def was_asked(request: HttpRequest, club: Club) -> bool:
    return _cookie(club) in request.COOKIES


def recall(request: HttpRequest, club: Club) -> Player | None:
    """It follows a merge."""
    if not _is_an_id(chosen := request.COOKIES.get(_cookie(club), "")):
        return None
    return reads.player(club.pk, UUID(chosen))


def remember(request: HttpRequest, response: HttpResponse, club: Club, chosen: str) -> None:
    value = chosen if _is_an_id(chosen) else NOBODY
    response.set_cookie(
        _cookie(club),
        value,
        settings.YEAR,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )


def _cookie(club: Club) -> str:
    return f"me-{club.pk.hex[:12]}"


def _is_an_id(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", text))
