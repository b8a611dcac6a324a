"""The pages that anyone in the club may open. An organiser finds the desk on the same ones."""

from dataclasses import replace
from itertools import groupby
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_safe

from scoring.clubs import keys
from scoring.clubs.access import Access, Keyring
from scoring.clubs.links import Link, link_to, public_url
from scoring.clubs.table_keys import table_key
from scoring.common.live import live_page
from scoring.common.pages import show
from scoring.common.paging import page_of
from scoring.models import Match, Role
from scoring.players import me
from tournaments.board import diagrams, posters, wall
from tournaments.board.board import Board
from tournaments.board.live import live_board
from tournaments.board.own import Own
from tournaments.common.access import tournament_for
from tournaments.models import Tournament

A_PAGE, ROUNDS_A_PAGE = 30, 5


@require_safe
def all_tournaments(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id)
    page = page_of(request, access.club.tournaments.defer("standings"), A_PAGE)
    seasons = access.club.seasons.defer("table")
    return show(request, access, "board/list.html", page=page, seasons=seasons)


@require_safe
def tournament_page(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    """The desk for an organiser, and for anyone else what concerns them."""
    access, tournament = tournament_for(Keyring(request), tournament_id)
    if access.is_organiser:
        return _whole_board(request, access, tournament)
    own = Own.of(tournament, player := me.recall(request, access.club))
    edition = own.edition(access, player)
    context = {"own": own, "tournament": tournament}

    def drawn() -> str:
        shown = {**context, "access": access, "club": access.club}
        shown["poster"] = posters.of_finished(access, tournament)
        return render_to_string("board/live/own.html", shown)

    return live_page(request, access, "board/own.html", edition, drawn, **context)


@require_safe
def hall_page(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    return _whole_board(request, *tournament_for(Keyring(request), tournament_id))


def _whole_board(request: HttpRequest, access: Access, tournament: Tournament) -> HttpResponse:
    def extras(board: Board) -> dict[str, Any]:
        rematches = [board.tiles[table.slot] for table in board.event.format.rematches(board.event)]
        poster = posters.of_board(access, board)
        return {"diagrams": diagrams.whole(board), "rematches": rematches, "poster": poster}

    return live_board(request, access, tournament, "board", extras)


@require_safe
def screen(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    """The room is shown what a spectator may see, and the players' code only if that is asked."""
    access, tournament = tournament_for(Keyring(request), tournament_id)
    role = Role.MEMBER if access.is_organiser and "players" in request.GET else Role.VIEWER
    link = None if "X-Live" in request.headers else _link(request, access, role, tournament_id)
    spectator, shown = replace(access, role=Role.VIEWER), {"link": link, "role": role}
    return live_board(
        request,
        spectator,
        tournament,
        "screen",
        wall.shown,
        may_choose=access.is_organiser,
        **shown,
    )


@require_safe
def short_link(request: HttpRequest, secret: str, start: str) -> HttpResponse:
    """It has only the start of the tournament's id, so that its code scans across a room."""
    club = Keyring(request).admit(secret).club
    ids = club.tournaments.values_list("pk", flat=True)
    found = next((each for each in ids if each.hex.startswith(start)), None)
    return redirect("tournament", found) if found else redirect("club", club.pk)


@require_safe
def all_rounds(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    access, tournament = tournament_for(Keyring(request), tournament_id)
    board = Board(tournament)
    rounds = [
        list(tiles) for _, tiles in groupby(board.tiles.values(), lambda each: each.table.slot[:2])
    ]
    page = page_of(request, rounds, ROUNDS_A_PAGE)
    return show(
        request,
        access,
        "board/rounds.html",
        board=board,
        outline=board.outline,
        tournament=tournament,
        page=page,
    )


@require_safe
def standings_page(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    access, tournament = tournament_for(Keyring(request), tournament_id)
    board = Board(tournament)
    return show(
        request,
        access,
        "board/standings.html",
        board=board,
        outline=board.outline,
        tournament=tournament,
    )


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
        request,
        access,
        "board/slips.html",
        board=board,
        outline=board.outline,
        tournament=tournament,
        slips=found,
    )


def _link(request: HttpRequest, access: Access, role: Role, tournament_id: UUID) -> Link | None:
    if not (key := keys.common(access, role)):
        return None
    return Link(
        public_url(request) + reverse("short-link", args=[key.secret, tournament_id.hex[:6]])
    )
