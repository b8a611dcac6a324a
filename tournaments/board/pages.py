"""The pages that anyone in the club may open. An organiser finds the desk on the same ones."""

from dataclasses import replace
from itertools import groupby
from uuid import UUID

from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from scoring.clubs.access import Keyring
from scoring.clubs.links import link_to
from scoring.clubs.table_keys import table_key
from scoring.common.pages import show
from scoring.common.paging import page_of
from scoring.models import Match, Role
from tournaments.board.board import Board
from tournaments.board.guests import link_for_the_room
from tournaments.board.live import BOARD, PHONE, SCREEN, SEATING, STANDINGS, Live
from tournaments.board.rights import Rights
from tournaments.board.tiles import by_number
from tournaments.common.access import tournament_for

A_PAGE, ROUNDS_A_PAGE = 30, 5


@require_safe
def all_tournaments(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id)
    date = Coalesce("finished_at", "starts_at", "created_at")  # as in `Tournament.evening`
    latest_first = access.club.tournaments.defer("standings").order_by(date.desc(), "-created_at")
    page = page_of(request, latest_first, A_PAGE)
    seasons = access.club.seasons.defer("table")
    return show(request, access, "board/list.html", page=page, seasons=seasons)


@require_safe
def tournament_page(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    """The desk for an organiser, and for anyone else what concerns them."""
    access, tournament = tournament_for(Keyring(request), tournament_id)
    if Rights.of(access).has_desk:
        back = reverse("club", args=[access.club.pk])
        return Live(BOARD, access, tournament).page(request, back=back)
    return Live(PHONE, access, tournament).page(request)


@require_safe
def seating(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    return Live(SEATING, *tournament_for(Keyring(request), tournament_id)).alone(request)


@require_safe
def hall_page(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    access, tournament = tournament_for(Keyring(request), tournament_id)
    back = reverse("tournament", args=[tournament_id])
    return Live(BOARD, access, tournament).page(request, back=back)


@require_safe
def screen(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    """The room is shown what a spectator may see, and the guests' code."""
    access, tournament = tournament_for(Keyring(request), tournament_id)
    link = None if "X-Live" in request.headers else link_for_the_room(request, access, tournament)
    wall = Live(SCREEN, replace(access, role=Role.VIEWER), tournament)
    return wall.page(request, link=link, lets_sign_up=Rights.of(access).may_sign_up)


@require_safe
def all_rounds(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    access, tournament = tournament_for(Keyring(request), tournament_id)
    board = Board(tournament)
    by_round = groupby(board.tiles.values(), lambda each: each.table.slot[:2])
    rounds = [by_number(tiles) for _round, tiles in by_round]
    page = page_of(request, rounds, ROUNDS_A_PAGE)
    return show(
        request,
        access,
        "board/rounds.html",
        board=board,
        outline=board.outline,
        tournament=tournament,
        people=board.people,
        rights=Rights.of(access),
        page=page,
    )


@require_safe
def standings_page(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    return Live(STANDINGS, *tournament_for(Keyring(request), tournament_id)).page(request)


@require_safe
def slips(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    access, tournament = tournament_for(Keyring(request), tournament_id, Role.HELPER)
    board = Board(tournament)
    playing = access.club.matches.filter(status=Match.Status.PLAYING, host=tournament_id).in_bulk()
    found = [
        (tile, board.people.present_at(tile), link_to(request, table_key(playing[tile.match])))
        for tile in board.playing
        if tile.match in playing
    ]
    return show(
        request,
        access,
        "board/slips.html",
        board=board,
        outline=board.outline,
        tournament=tournament,
        slips=found,
    )
