from itertools import groupby
from typing import NamedTuple
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from scoring.clubs import log
from scoring.clubs.access import Keyring
from scoring.clubs.actions import CORRECTIONS, MONEY, ROUTINE
from scoring.clubs.senders import find_player
from scoring.common.evenings import evening_of
from scoring.common.pages import show
from scoring.common.paging import page_of
from scoring.models import Club, LogEntry, Role

ROWS_A_PAGE = 50
TOPICS = {"": _("All"), MONEY: _("Money"), CORRECTIONS: _("Corrections")}


class Row(NamedTuple):
    entry: LogEntry
    text: str
    url: str
    colour: int | None
    """Of whoever did it."""


@require_safe
def log_page(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id, Role.MEMBER)
    club = access.club
    player = find_player(club, request.GET.get("player"))
    topic = request.GET.get("topic", "")
    if player or topic not in TOPICS:
        topic = ""
    entries = log.newest_first(club, str(player.pk) if player else topic).exclude(action=ROUTINE)
    page = page_of(request, entries, ROWS_A_PAGE)
    players = list(club.players.only("name", "colour", "club"))
    colours: dict[UUID | None, int] = {each.pk: each.colour for each in players}
    evenings = [
        (day, [_row(entry, club, colours.get(entry.by)) for entry in of_that_day])
        for day, of_that_day in groupby(page.rows, lambda entry: evening_of(club, entry.at))
    ]
    return show(
        request,
        access,
        "clubs/log.html",
        page=page,
        evenings=evenings,
        topics=TOPICS,
        topic=topic,
        player=player,
        players=players,
    )


def _row(entry: LogEntry, club: Club, colour: int | None) -> Row:
    pages = [name for name in ("match", "tournament") if name in entry.data]
    url = reverse(pages[0], args=[entry.data[pages[0]]]) if pages else ""
    return Row(entry, log.in_words(entry, club), url, colour)
