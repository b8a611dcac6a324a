"""This computer's page. `owner.guard` stands before all of it."""

import signal
from hashlib import sha256
from threading import Timer
from typing import Any, cast
from uuid import UUID

from django.db import Error
from django.db.models import Count, OuterRef, Subquery
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from konchinka_site.backups import copies, writing
from konchinka_site.database import troubles
from konchinka_site.laptop import keeper, owner, reminder, run
from scoring.clubs import keys
from scoring.clubs.access import Keyring
from scoring.clubs.links import Link
from scoring.common import problems
from scoring.common.downloads import download
from scoring.common.editions import Edition
from scoring.common.live import live_page
from scoring.common.pages import form_page, show
from scoring.common.problems import Problem
from scoring.models import Club, Match, Role

CLUBS_ON_SHOW = 50


def here() -> run.Run:
    return cast(run.Run, run.current)


@require_safe
def open_link(request: HttpRequest, token: str) -> HttpResponse:
    if not (here().accepts(token) or owner.is_owner(request)):
        raise owner.not_the_owner()
    response = redirect("computer")
    response.set_cookie(
        owner.cookie(here()), here().pass_, path="/computer", httponly=True, samesite="Lax"
    )
    return response


@require_safe
def computer(request: HttpRequest) -> HttpResponse:
    """No counter covers a network or a disk, so its ETag is that of its own text."""
    addresses, saved = here().addresses(), copies.listed()
    shown = {"run": here(), "addresses": addresses, "link": Link(addresses[0]), "copies": saved}
    shown |= {"folder": copies.folder(), "latest": copies.latest_good(), **_clubs()}
    text = render_to_string("laptop/live/computer.html", shown)
    edition = Edition(f'"{sha256(text.encode()).hexdigest()[:16]}"', UUID(int=0), (), (), None)
    return live_page(request, None, "laptop/computer.html", edition, lambda: text)


def _clubs() -> dict[str, Any]:
    last = Match.objects.filter(club=OuterRef("pk")).order_by("-started_at").values("started_at")
    found = Club.objects.annotate(count=Count("players"), last=Subquery(last[:1]))
    try:
        clubs = list(found.order_by("-created_at")[:CLUBS_ON_SHOW])
        troubles.require_room()
        return {"clubs": clubs, "remind": reminder.is_due()}
    except Problem as problem:
        return {"clubs": clubs, "trouble": problem}
    except Error as error:
        return {"trouble": troubles.of(error)}


@require_POST
def enter_club(request: HttpRequest, club_id: UUID) -> HttpResponse:
    """As its organiser."""
    if not (key := keys.live(Club(pk=club_id)).filter(role=Role.ORGANISER).first()):
        raise problems.not_found()
    Keyring(request).hold(key.secret)
    return redirect("links" if "links" in request.POST else "club", club_id)


@require_POST
def choose_address(request: HttpRequest) -> HttpResponse:
    here().choose(request.POST.get("address", ""))
    keeper.follow_address(here())
    return redirect("computer")


@require_safe
def take_copy(request: HttpRequest) -> HttpResponseBase:
    reminder.note_taken()
    return download(f"konchinka-{timezone.now():%Y-%m-%d}.jsonl.gz", writing.write)


@form_page
def stop(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        Timer(0.5, signal.raise_signal, [signal.SIGTERM]).start()  # once its styles have gone too
    return show(request, None, "laptop/stop.html")
