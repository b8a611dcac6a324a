"""The pages about a match that the server draws: its history, its code, and past sheets."""

from itertools import groupby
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
from scoring.common.evenings import evening_of
from scoring.common.pages import form_page, show
from scoring.common.paging import page_of
from scoring.models import Match, Role
from scoring.models.matches import DATED_AT
from scoring.models.record import Record, with_players
from scoring.players.avatars import ShortNames

MATCHES_A_PAGE = 36


@require_safe
def history(request: HttpRequest, match_id: UUID) -> HttpResponse:
    access, match = Keyring(request).match(match_id)
    entries = list(match.entries.select_related("key"))
    record = Record(match, Record.of(match).players, entries)
    current = [line.entry for line in record.lines.values() if not line.struck]
    # These have a line, but are not deals. Striking one out goes by the same id.
    endings = {each.entry_id for each in entries if each.body.keys() & {"stop", "claim", "concede"}}
    return show(
        request, access, "matches/history.html", record=record, current=current, endings=endings
    )


@form_page
def share(request: HttpRequest, match_id: UUID) -> HttpResponse:
    needed = Role.HELPER if request.method == "POST" else Role.TABLE
    access, match = Keyring(request).match(match_id, needed)
    if not access.sees_table_key(match):
        raise problems.forbidden()
    if request.method == "POST":
        keys.renew_table_key(access, match)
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
    found = access.club.matches.exclude(never_played).order_by(DATED_AT.desc())
    if "playing" in request.GET:
        found = found.filter(status=Match.Status.PLAYING)
    page = page_of(request, with_players(found), MATCHES_A_PAGE)
    by_evening = groupby(page.rows, lambda match: evening_of(access.club, match.dated_at))
    evenings = [(day, list(matches)) for day, matches in by_evening]
    names = ShortNames(seat.player for match in page.rows for seat in match.seats.all())
    return show(request, access, "matches/matches.html", page=page, evenings=evenings, names=names)
