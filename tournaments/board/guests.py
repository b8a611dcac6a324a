"""A tournament's guests: the code that lets them in, and what the tournament comes to for one."""

from collections.abc import Iterator
from typing import NamedTuple
from uuid import UUID

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from scoring.clubs import keys
from scoring.clubs.access import Access, Keyring
from scoring.clubs.links import Link, public_url
from scoring.clubs.pages.sharing import for_a_preview
from scoring.common.etags import etag_for, versions_of
from scoring.common.live import live_page, paced
from scoring.common.pages import confirmed, form_page, show
from scoring.ledger import statements, wording
from scoring.models import Key, Player, Posting, Role
from scoring.players import me
from tournaments.board.live import STANDINGS, Live
from tournaments.common.access import tournament_for
from tournaments.common.stored import entrants_with
from tournaments.models import Tournament


class Item(NamedTuple):
    title: str
    working: str
    amount: int


def link_for_the_room(request: HttpRequest, access: Access, tournament: Tournament) -> Link | None:
    """The guests' link. A spectator can pass on only their own."""
    if access.role == Role.VIEWER:
        return _link(request, access.key, tournament)
    return _link(request, keys.for_guests(access.club, tournament.pk), tournament)


def _link(request: HttpRequest, key: Key | None, tournament: Tournament) -> Link | None:
    if not key:
        return None
    path = reverse("short-link", args=[key.secret, tournament.pk.hex[:6]])
    return Link(public_url(request) + path)


@require_safe
def short_link(request: HttpRequest, secret: str, start: str) -> HttpResponse:
    """It has only the start of the tournament's id, so that its code scans across a room."""
    if invitation := for_a_preview(request):
        return invitation
    opened = Keyring(request).admit(secret)
    if opened.host:
        return redirect("tournament", opened.host)
    ids = opened.club.tournaments.values_list("pk", flat=True)
    found = next((each for each in ids if each.hex.startswith(start)), None)
    return redirect("tournament", found) if found else redirect("club", opened.club_id)


@require_safe
def share(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    access, tournament = tournament_for(Keyring(request), tournament_id, Role.MEMBER)
    link = link_for_the_room(request, access, tournament)
    return show(request, access, "board/share.html", tournament=tournament, link=link)


@form_page
def replace_link(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    access, tournament = tournament_for(Keyring(request), tournament_id, Role.HELPER)

    def replace() -> None:
        keys.replace_for_guests(access, tournament.pk, tournament.name)
        messages.success(request, _("The old link no longer works."))

    return confirmed(
        request,
        access,
        replace,
        back=reverse("share-tournament", args=[tournament_id]),
        heading=_("Replace the guests' link?"),
        about=_("Guests lose access until they scan the new code."),
        yes=_("Revoke it and make a new one"),
    )


@require_safe
def bill(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    """Anyone can say any name, so it has only what follows from the results, and no payments."""
    access, tournament = tournament_for(Keyring(request), tournament_id, Role.GUEST)
    player = me.recall(request, access.club)
    if not player:
        return redirect("who", tournament_id)

    def render() -> str:
        items = list(_items(tournament, player))
        shown = {
            "club": access.club,
            "tournament": tournament,
            "player": player,
            "items": items,
            "total": sum(item.amount for item in items),
        }
        return render_to_string("board/live/bill.html", shown)

    watched = versions_of(tournament, "seating_version", "results_version")
    etag = etag_for(access.club, watched, player.pk)
    response = live_page(request, access, "board/bill.html", etag, render, tournament=tournament)
    return paced(response, Live(STANDINGS, access, tournament).pause)


def _items(tournament: Tournament, player: Player) -> Iterator[Item]:
    has_seat = entrants_with(player).filter(tournament=tournament).exists()
    if has_seat and tournament.buy_in and not tournament.buy_in_cash and not tournament.is_over:
        yield Item(_("Buy-in"), "", -tournament.buy_in)  # it is posted only at the finish
    played = tournament.club.matches.filter(host=tournament.pk, status="finished")
    postings = player.postings.filter(
        Q(source=tournament.pk) | Q(source__in=played.values("pk"), kind=Posting.Kind.MATCH)
    )
    for item in statements.explained(list(postings.order_by("at", "pk"))):
        title, working = wording.item(item)
        yield Item(title, working if item.record else "", item.posting.amount)
