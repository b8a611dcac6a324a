"""The one page that needs no server once it is open: home, starting a match, and its sheet."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from babel.numbers import get_currency_precision
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from scoring.clubs.access import Access, Keyring
from scoring.clubs.pages.settings import currency_choices
from scoring.clubs.schemas import CurrencyJson, currency_json
from scoring.clubs.table_keys import table_key
from scoring.common import money
from scoring.common.pages import show
from scoring.matches import hosts, refusals
from scoring.matches.home import home_json, own_club_json
from scoring.matches.pages.terms import TermsForm
from scoring.matches.schemas import match_json
from scoring.models import Club, Role
from scoring.models.record import Record

TEMPLATE = "matches/shell.html"


def context(**boot: Any) -> dict[str, Any]:
    """With nothing in `boot`, the page fills itself from what the phone has stored."""
    return {
        "form": TermsForm,  # not called here, since the template draws it once for each language
        "currencies": _currencies,
        "boot": {**boot, "refusals": refusals.SENTENCES},
    }


def _currencies() -> list[tuple[str, CurrencyJson, str]]:
    clubs = [
        (name, Club(currency=code, decimals=get_currency_precision(code)))
        for code, name in currency_choices()
    ]
    return [(name, currency_json(club), money.marks(club.currency).pattern) for name, club in clubs]


def _show(request: HttpRequest, in_tabs_of: Access | None = None, **boot: Any) -> HttpResponse:
    return show(request, in_tabs_of, TEMPLATE, **context(**boot, now=timezone.now()))


@require_safe
@ensure_csrf_cookie
def home(request: HttpRequest, club_id: UUID | None = None) -> HttpResponse:
    ring = Keyring(request)
    asked_for = ring.club(club_id, Role.MEMBER) if club_id else None
    access = asked_for or next((each for each in ring.clubs() if each.is_member), None)
    if access and access.key and ring.bearer is None:
        ring.hold(access.key.secret)
    return _show(request, in_tabs_of=asked_for, home=home_json(Keyring(request)))


@require_safe
@ensure_csrf_cookie
def match_page(request: HttpRequest, match_id: UUID) -> HttpResponse:
    ring = Keyring(request)
    ring.follow(match_id)
    access, match = ring.match(match_id)
    if match.host and access.role == Role.MEMBER and access.may_score(match):
        ring.hold(table_key(match))  # so that whoever records the winning deal can still undo it
        access = replace(access, at_table=True)
    return _show(
        request,
        match=match_json(access, Record.of(match)),
        venue=hosts.host.venue(match),
        in_club=any(each.club.pk == match.club_id for each in ring.clubs()),
        club=own_club_json(access) if access.is_member and not match.host else None,
    )


@require_safe
@ensure_csrf_cookie
def blank(request: HttpRequest) -> HttpResponse:
    """For the service worker to keep, so it holds nothing private, and not even the time."""
    return show(request, None, TEMPLATE, **context())
