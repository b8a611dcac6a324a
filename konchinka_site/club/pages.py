from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from konchinka_site.backups import reminder
from konchinka_site.club.home import Home
from scoring.clubs.access import Keyring
from scoring.common.live import live_page, paced
from scoring.matches.home import own_club_json
from scoring.players import me

PAUSE, TOURNAMENT_PAUSE = 1, 25
"""Seconds between refreshes. A seat in a tournament comes at once, since it is watched apart."""


@require_safe
def club_page(request: HttpRequest, club_id: UUID) -> HttpResponse:
    ring = Keyring(request)
    access = ring.club(club_id)
    home = Home(access, me.recall(request, access.club))
    context: dict[str, Any] = {"home": home}
    if "X-Live" not in request.headers:
        if access.key and ring.bearer is None:
            ring.hold(access.key.secret)  # home starts its matches in the club last visited
        context["own_club"] = access.is_member and own_club_json(access)
        context["remind"] = access.is_organiser and access.club.name and reminder.is_due()

    def render() -> str:
        shown = {"home": home, "names": home.names, "access": access, "club": access.club}
        return render_to_string("site/live/club.html", shown, request)

    page = live_page(request, access, "site/club.html", home.etag, render, **context)
    return paced(page, TOURNAMENT_PAUSE if home.is_tournament_night else PAUSE)
