"""Who is here, the next table, and the screen for the wall."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from engine.rotation import FEWEST, MOST
from konchinka_site.club.evening import (
    Offer,
    Room,
    is_tournament_night,
    joined,
    tournaments_tonight,
)
from scoring.clubs.access import Keyring
from scoring.clubs.senders import find_player
from scoring.common.evenings import Period
from scoring.common.live import live_page
from scoring.common.names import name_key
from scoring.common.pages import Form, form_page, posted, show, way_back
from scoring.common.paging import page_of
from scoring.evening import attendance, etags
from scoring.evening.tonight import Tonight, seated
from scoring.matches import cards, next_table
from scoring.models import Attendance, Player, Role
from scoring.players import pages as players
from scoring.players.avatars import ShortNames
from scoring.results.table import Results

A_PAGE, LEADERS = 200, 8


class IdsField(forms.Field):
    """Given one by one, or with commas between."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[UUID]:
        typed = ",".join(value or []).split(",")
        return [forms.UUIDField().clean(each) for each in typed if each]


class StateForm(Form):
    players = IdsField(error_messages={"required": _("Tick whoever has come.")})
    state = forms.ChoiceField(choices=Attendance.State)


class TableForm(Form):
    match_id = forms.UUIDField()
    players = IdsField()
    first_dealer = forms.IntegerField(min_value=0)
    like = forms.UUIDField(required=False)


@form_page
def whose_phone(request: HttpRequest, club_id: UUID) -> HttpResponse:
    """In a club that takes turns, whoever says so on an evening's page has come to play."""
    response: HttpResponse = players.me_page(request, club_id)
    evening_pages = [reverse(name, args=[club_id]) for name in ("club", "here", "next-table")]
    if way_back(request, "club", club_id) not in evening_pages:
        return response  # they may be at home, looking up a debt
    access = Keyring(request).club(club_id)
    player = find_player(access.club, request.POST.get("player"))
    if player and not player.archived and access.is_member and not is_tournament_night(access.club):
        evening = Tonight(access.club)
        if evening.takes_turns and player not in [visitor.player for visitor in evening.here]:
            attendance.set_state(access, [player.pk], Attendance.State.FREE)
    return response


@form_page
def who_is_here(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id, Role.MEMBER)
    form = StateForm(posted(request))
    if form.is_done(lambda players, state: attendance.set_state(access, players, state)):
        return redirect(way_back(request, "here", club_id))
    evening = Tonight(access.club)
    here = evening.here
    others = access.club.players.filter(
        archived=False, name_key__contains=name_key(request.GET.get("q", ""))
    ).exclude(pk__in=[visitor.player.pk for visitor in here])
    page = page_of(request, others, A_PAGE)
    names = ShortNames([*evening.people, *page.rows])
    return show(request, access, "evening/here.html", form=form, here=here, names=names, page=page)


@form_page
def next_table_page(request: HttpRequest, club_id: UUID) -> HttpResponse:
    """`?players=` are the seats so far. Whoever is `?out=` gives way to the next in line."""
    access = Keyring(request).club(club_id, Role.MEMBER)
    form = TableForm(posted(request))
    if match := form.submit(lambda data: next_table.start(access, **data)):
        is_mine = match.seats.filter(player=access.player).exists()
        return redirect("match", match.pk) if is_mine else redirect("club", club_id)
    evening = Tonight(access.club)
    seats = _seats(request, evening)
    is_enough = len(seats) >= FEWEST
    return show(
        request,
        access,
        "evening/next.html",
        form=form,
        names=ShortNames(evening.people),
        seats=[(player, joined([each for each in seats if each != player])) for player in seats],
        others=[
            (player, joined([*seats[: MOST - 1], player]))
            for player in evening.queue[:A_PAGE]
            if player not in seats
        ],
        offer=is_enough and Offer(evening.table_of(seats), like=evening.usual_match, access=access),
    )


def _seats(request: HttpRequest, evening: Tonight) -> list[Player]:
    """Of those asked for, only whoever is still free."""
    free = {str(player.pk): player for player in evening.queue}
    if "players" not in request.GET:
        table = evening.next_table(min(evening.usual_size, len(free))) if free else None
        return table.players if table else []
    asked = list(dict.fromkeys(request.GET["players"].split(",")))[:MOST]
    if (out := request.GET.get("out")) in asked:
        seat, next_in_line = asked.index(out), [each for each in free if each not in asked]
        asked[seat : seat + 1] = next_in_line[:1]
    return [free[each] for each in asked if each in free]


@require_safe
def screen(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id)
    club, room = access.club, Room(access)

    def render() -> str:
        rows = Results.of(access, Period.asked(club)).rows
        leaders = [row for row in rows[:LEADERS] if row.wins]
        playing = [player for table in room.tables for player in seated(table.match)]
        names = ShortNames([*room.tonight.people, *playing, *(row.player for row in rows)])
        sides = cards.sides([row.player for row in leaders], names)
        shown = {
            "club": club,
            "room": room,
            "names": names,
            "tournaments": tournaments_tonight(club),
            "tables": [(table, table.sides(names)) for table in room.tables],
            "leaders": list(zip(leaders, sides, strict=True)),
        }
        return render_to_string("evening/live/screen.html", shown)

    return live_page(request, access, "evening/screen.html", etags.for_phones(club), render)
