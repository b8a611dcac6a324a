"""A coming tournament, as people are told of it: on its pages, and in the chat."""

from datetime import datetime
from typing import NamedTuple

from django.conf import settings
from django.db.models import Count, Q
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.clubs import keys
from scoring.clubs.access import Access
from scoring.common import money
from scoring.common.evenings import evening_of, local, tonight
from scoring.common.posters import Poster
from scoring.ledger.wording import stake_in_words
from scoring.models import Club
from tournaments.board.wording import format_in_words
from tournaments.models import Tournament


class Fact(NamedTuple):
    icon: str
    words: str


def start_in_words(starts_at: datetime, club: Club) -> str:
    moment, evening = local(club, starts_at), evening_of(club, starts_at)
    start = capfirst(date_format(moment, "l, j E, H:i"))
    if evening < tonight(club):
        return _("%(start)s (this date has passed)") % {"start": start}
    if evening == moment.date():
        return start
    # Its results will have that date.
    figures = {"start": start, "evening": date_format(evening, "j E")}
    return _("%(start)s (counts as the evening of %(evening)s)") % figures


def when_and_where(tournament: Tournament) -> list[Fact]:
    facts = []
    if tournament.starts_at:
        facts.append(Fact("calendar", start_in_words(tournament.starts_at, tournament.club)))
    if tournament.place:
        facts.append(Fact("map-pin", tournament.place))
    return facts


def costs(access: Access, tournament: Tournament) -> list[Fact]:
    if not access.sees_money:
        return []
    facts = []
    if tournament.buy_in:
        in_cash = tournament.buy_in_cash
        words = _("Buy-in: %(sum)s each, in cash") if in_cash else _("Buy-in: %(sum)s each")
        facts.append(Fact("ticket", words % {"sum": money.spelt(tournament.buy_in, access.club)}))
    if len(tournament.prizes) > 1:
        shares = ", ".join(f"{share}%" for share in tournament.prizes)
        facts.append(Fact("trophy", _("Prizes by place: %(shares)s") % {"shares": shares}))
    if tournament.stake_amount:
        stake = stake_in_words(tournament.stake, access.club)
        facts.append(Fact("coins", _("Stake: %(stake)s") % {"stake": stake}))
    return facts


def seats_left(tournament: Tournament) -> list[Fact]:
    if not tournament.seats:
        return []
    found = tournament.listed.aggregate(all=Count("pk"), seated=Count("pk", Q(has_seat=True)))
    figures = {
        "free": tournament.seats - found["seated"],
        "seats": tournament.seats,
        "waiting": found["all"] - found["seated"],
    }
    if figures["free"] > 0:
        words = _("Free seats: %(free)s of %(seats)s")
    else:
        words = _("All seats are taken: %(seats)s. On the waiting list: %(waiting)s")
    return [Fact("armchair", words % figures)]


def poster(access: Access, tournament: Tournament) -> Poster:
    """It stays in the chat, so it has the number of seats and not how many are left."""
    facts = [each.words for each in (*when_and_where(tournament), *costs(access, tournament))]
    if seats := tournament.seats:
        facts.append(ngettext("%s seat", "%s seats", seats) % seats)
    link = _link(tournament)
    call = _("To play, sign up by the link.") if link else _("To play, reply with your name.")
    return Poster(
        above=access.club.name,
        title=tournament.name,
        podium=False,
        rows=[],
        measure="",
        facts=facts,
        notes=[format_in_words(tournament), call],
        link=link,
    )


def _link(tournament: Tournament) -> str:
    """A laptop's address is of no use to anyone who is not yet in the room."""
    is_usable = settings.HOSTED and tournament.sign_up
    key = keys.for_guests(tournament.club, tournament.pk) if is_usable else None
    if not key:
        return ""
    path = reverse("short-link", args=[key.secret, tournament.pk.hex[:6]])
    return f"{settings.PUBLIC_URL}{path}"
