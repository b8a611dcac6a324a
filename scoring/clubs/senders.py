"""Which browser a request came from, and whom it says it acts for. Neither grants anything."""

import secrets
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.http import HttpRequest
from django.utils.translation import gettext as _

from scoring.common.problems import Problem
from scoring.models import Club, Player

PLAYER_HEADER = "Konchinka-Player"


@dataclass(frozen=True)
class Sender:
    browser: str = ""
    header: str = ""
    """The player whom a program names."""
    cookie: str = ""
    """The player whose phone this is."""

    @classmethod
    def of(cls, request: HttpRequest, club: Club, *, is_browser: bool) -> "Sender":
        return cls(
            browser=browser_tag(request) if is_browser else "",
            header=request.headers.get(PLAYER_HEADER, "").strip(),
            cookie=request.COOKIES.get(me_cookie(club), ""),
        )

    def player(self, club: Club) -> Player | None:
        player = find_player(club, self.header or self.cookie)
        if self.header and not player:
            detail = _("There is no such player in this club.")
            raise Problem("unknown_player", detail, field=PLAYER_HEADER)
        return player


def browser_tag(request: HttpRequest) -> str:
    """It is kept in the signed session, so that no browser can wear another's."""
    if request.method in {"GET", "HEAD"}:  # it is given at the first write
        return str(request.session.get("browser", ""))
    return str(request.session.setdefault("browser", secrets.token_hex(2).upper()))


def me_cookie(club: Club) -> str:
    return f"me-{club.pk.hex[:12]}"


def find_player(club: Club, typed_id: Any) -> Player | None:
    """It follows a merge."""
    try:
        player_id = UUID(str(typed_id))
    except ValueError:
        return None
    # One query with an OR would read every player of the club.
    player = club.players.filter(pk=player_id).first()
    return player or club.players.filter(former_ids=player_id).first()
