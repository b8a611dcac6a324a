"""Whose phone this is, among a tournament's entrants."""

from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from scoring.clubs.access import Keyring
from scoring.common.names import name_key
from scoring.common.pages import form_page, show
from scoring.common.paging import page_of
from scoring.models import Player
from scoring.players import me
from tournaments.common.access import tournament_for
from tournaments.models import Tournament

A_PAGE = 64


def players_in(tournament: Tournament) -> QuerySet[Player]:
    """With or without a seat."""
    entrants = tournament.listed
    is_entered = Q(pk__in=entrants.values("player")) | Q(pk__in=entrants.values("partner"))
    return Player.objects.filter(is_entered).order_by("name_key")


@form_page
def who_page(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    access, tournament = tournament_for(Keyring(request), tournament_id)
    if request.method == "POST":
        response = redirect("tournament", tournament_id)
        me.remember(request, response, access.club, request.POST.get("player", ""))
        return response
    found = players_in(tournament).filter(name_key__contains=name_key(request.GET.get("q", "")))
    page = page_of(request, found, A_PAGE)
    return show(request, access, "board/who.html", tournament=tournament, page=page)
