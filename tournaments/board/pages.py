"""The pages that anyone in the club may open. An organiser finds the desk on the same ones."""

from dataclasses import replace
from itertools import groupby
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from scoring.clubs import keys
from scoring.clubs.access import Access, Keyring
from scoring.clubs.links import Link, link_to
from scoring.clubs.table_keys import table_key
from scoring.common.pages import show
from scoring.common.paging import page_of
from scoring.models import Match, Role
from tournaments.board import diagrams
from tournaments.board.board import Board
from tournaments.board.live import live_board
from tournaments.common.access import tournament_for

A_PAGE, ROUNDS_A_PAGE = 30, 5


@require_safe
def all_tournaments(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id)
    page = page_of(request, access.club.tournaments.defer("standings"), A_PAGE)
    return show(request, access, "board/list.html", page=page)


@require_safe
def tournament_page(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    def extras(board: Board) -> dict[str, Any]:
        rematches = [board.tiles[table.slot] for table in board.event.format.rematches(board.event)]
        return {"diagrams": diagrams.whole(board), "rematches": rematches}

    return live_board(request, *tournament_for(Keyring(request), tournament_id), "board", extras)


@require_safe
def screen(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    """Whoever opens it, the room is shown only what a spectator may see."""
    access, tournament = tournament_for(Keyring(request), tournament_id)
    link = (
        None if "X-Live" in request.headers else _link(request, access, Role.VIEWER, tournament_id)
    )
    spectator = replace(access, role=Role.VIEWER)
    return live_board(request, spectator, tournament, "screen", _on_the_wall, link=link)


def _on_the_wall(board: Board) -> dict[str, Any]:
    tables_a_page = {2: 12, 3: 8, 4: 6}[board.event.format.table_size]
    return {"diagrams": diagrams.for_a_wall(board), "tables_a_page": tables_a_page}


@require_safe
def all_rounds(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    access, tournament = tournament_for(Keyring(request), tournament_id)
    board = Board(tournament)
    rounds = [list(tiles) for _, tiles in groupby(board.tiles.values(), lambda c: c.table.slot[:2])]
    page = page_of(request, rounds, ROUNDS_A_PAGE)
    return show(request, access, "board/rounds.html", board=board, tournament=tournament, page=page)


@require_safe
def standings_page(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    access, tournament = tournament_for(Keyring(request), tournament_id)
    board = Board(tournament)
    return show(request, access, "board/standings.html", board=board, tournament=tournament)


@require_safe
def share(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    access, tournament = tournament_for(Keyring(request), tournament_id, Role.MEMBER)
    links = {
        role: _link(request, access, role, tournament_id) for role in (Role.MEMBER, Role.VIEWER)
    }
    return show(request, access, "board/share.html", tournament=tournament, links=links)


@require_safe
def slips(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    access, tournament = tournament_for(Keyring(request), tournament_id, Role.ORGANISER)
    board = Board(tournament)
    playing = access.club.matches.filter(status=Match.Status.PLAYING, host=tournament_id).in_bulk()
    found = [
        (tile, link_to(request, table_key(playing[tile.match])))
        for tile in board.playing
        if tile.match in playing
    ]
    return show(
        request, access, "board/slips.html", board=board, tournament=tournament, slips=found
    )


def _link(request: HttpRequest, access: Access, role: Role, tournament_id: UUID) -> Link | None:
    page = reverse("tournament", args=[tournament_id])
    held = (key for key in keys.shareable(access) if key.role == role)
    return next((link_to(request, key.secret, page) for key in held), None)
