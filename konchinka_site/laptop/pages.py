"""This computer's page. `owner.guard` stands before all of it."""

import signal
from hashlib import sha256
from threading import Timer
from typing import Any, cast
from uuid import UUID

from django.conf import settings
from django.db import Error
from django.db.models import Count, OuterRef, Subquery
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from konchinka_site.backups import folder, losses, reminder, schedule, writing
from konchinka_site.database import faults
from konchinka_site.laptop import owner, run, strays, upkeep
from scoring.clubs import keys
from scoring.clubs.access import Keyring
from scoring.clubs.links import Link
from scoring.common import problems
from scoring.common.downloads import download
from scoring.common.etags import ETag
from scoring.common.live import live_page
from scoring.common.pages import form_page, show
from scoring.common.problems import Problem
from scoring.models import Club, Match, Role
from scoring.models.matches import DATED_AT

CLUBS_ON_SHOW = 50


def here() -> run.Run:
    return cast(run.Run, run.current)


@require_safe
def open_link(request: HttpRequest, token: str) -> HttpResponse:
    if not (here().accepts(token) or owner.is_owner(request)):
        raise owner.not_the_owner()
    response = redirect("computer")
    response.set_cookie(
        owner.cookie(here()), here().owner_token, path="/computer", httponly=True, samesite="Lax"
    )
    return response


@require_safe
def computer(request: HttpRequest) -> HttpResponse:
    """No counter covers a network or a disk, so its ETag is that of its own text."""
    addresses = here().addresses()
    shown = {"run": here(), "addresses": addresses, "link": Link(addresses[0])}
    shown |= _clubs() | _copies()
    text = render_to_string("laptop/live/computer.html", shown)
    etag = ETag(f'"{sha256(text.encode()).hexdigest()[:16]}"', UUID(int=0))
    return live_page(request, None, "laptop/computer.html", etag, lambda: text)


def _clubs() -> dict[str, Any]:
    own = Match.objects.filter(club=OuterRef("pk"))
    last = own.annotate(at=DATED_AT).order_by("-at").values("at")
    found = Club.objects.annotate(count=Count("players"), last=Subquery(last[:1]))
    shown: dict[str, Any] = {}
    try:
        shown["clubs"] = list(found.order_by("-created_at")[:CLUBS_ON_SHOW])
        shown["strays"] = list(strays.found()) if len(shown["clubs"]) > 1 else []
        shown["remind"] = reminder.is_due()
        faults.require_room()
    except Problem as problem:
        shown["problem"] = problem
    except Error as error:
        shown["problem"] = faults.problem_for(error)
    return shown


def _copies() -> dict[str, Any]:
    return {
        "keeps_copies": settings.KEEPS_COPIES,
        "folder": folder.path(),
        "copies": folder.listed(),
        "latest": folder.latest_good(),
        "losses": losses.found(),
        "copy_failed": schedule.is_failing.is_set(),
    }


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
    upkeep.follow_address(here())
    return redirect("computer")


@require_safe
def take_copy(request: HttpRequest) -> HttpResponseBase:
    reminder.note_taken()
    today = timezone.localdate(timezone=settings.COMPUTER_ZONE)
    return download(f"konchinka-{today}.jsonl.gz", writing.write)


@form_page
def stop(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        Timer(0.5, signal.raise_signal, [signal.SIGTERM]).start()  # once its styles have gone too
    return show(request, None, "laptop/stop.html")
