"""Whose phone this is. It names who acted, and grants nothing.

The server sets the cookie, because Safari clears within a week whatever a script has stored.
"""

from django.conf import settings
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse

from scoring.clubs.access import Access
from scoring.clubs.senders import find_player, me_cookie
from scoring.models import Club, Player

NOBODY = "nobody"


def candidates(access: Access) -> QuerySet[Player]:
    """Someone in the archive may still have money to pay or to get."""
    offered = Q(archived=False)
    if access.is_member:
        offered |= ~Q(balance=0)
    return access.club.players.filter(offered)


def was_asked(request: HttpRequest, club: Club) -> bool:
    return me_cookie(club) in request.COOKIES


def recall(request: HttpRequest, club: Club) -> Player | None:
    return find_player(club, request.COOKIES.get(me_cookie(club)))


def remember(request: HttpRequest, response: HttpResponse, club: Club, chosen: str) -> None:
    player = find_player(club, chosen)
    response.set_cookie(
        me_cookie(club),
        str(player.pk) if player else NOBODY,
        settings.YEAR,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
