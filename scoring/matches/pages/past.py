"""The pages about a match that the server draws: its history, its code, and past sheets."""

from uuid import UUID

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from scoring.clubs import keys
from scoring.clubs.access import Keyring
from scoring.clubs.links import link_to
from scoring.clubs.table_keys import table_key
from scoring.common import problems
from scoring.common.pages import form_page, show
from scoring.common.paging import page_of
from scoring.models import Match, Role
from scoring.models.record import Record, with_records

SHEETS_A_PAGE = 12


@require_safe
def history(request: HttpRequest, match_id: UUID) -> HttpResponse:
    access, match = Keyring(request).match(match_id)
    entries = list(match.entries.select_related("key"))
    record = Record(match, Record.of(match).players, entries)
    standing = [line.entry for line in record.lines.values() if not line.struck]
    return show(request, access, "matches/history.html", record=record, standing=standing)


@form_page
def share(request: HttpRequest, match_id: UUID) -> HttpResponse:
    needed = Role.ORGANISER if request.method == "POST" else Role.TABLE
    access, match = Keyring(request).match(match_id, needed)
    if not access.may_score(match):
        raise problems.forbidden()
    if request.method == "POST":
        keys.renew_table_key(match)
        messages.success(request, _("The old link no longer works."))
        return redirect("share", match_id)
    link = link_to(request, table_key(match))
    return show(request, access, "matches/share.html", match=match, link=link)


@require_safe
def past_matches(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id)
    # A tournament table that was reseated with no score leaves nothing to look at.
    blank = Q(totals=[0, 0]) | Q(totals=[0, 0, 0]) | Q(totals=[0, 0, 0, 0])
    never_played = Q(blank, host__isnull=False, status=Match.Status.VOID)
    found = access.club.matches.exclude(never_played).order_by("-started_at")
    if "playing" in request.GET:
        found = found.filter(status=Match.Status.PLAYING)
    page = page_of(request, with_records(found), SHEETS_A_PAGE)
    return show(
        request, access, "matches/matches.html", page=page, records=Record.of_each(page.rows)
    )
