"""The live parts of a tournament's pages. Each is rendered once for a role and a language."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from scoring.clubs.access import Access
from scoring.common.etags import ETag, etag_for, versions_of
from scoring.common.evenings import tonight
from scoring.common.live import live_page, live_part, paced
from scoring.common.shared import once
from tournaments.board import diagrams, posters, results, seating, wall
from tournaments.board.board import Board
from tournaments.board.outline import Outline
from tournaments.board.rights import Rights
from tournaments.models import Tournament

Context = dict[str, Any]


@dataclass(frozen=True)
class Part:
    name: str
    """Of its template in `board/live/`, and of the page around it in `board/`."""
    counters: tuple[str, ...]
    """The tournament's, which cover all that it shows."""
    context: Callable[[Access, Tournament], Context]
    longest_pause: float
    """Seconds between changes in the largest hall, which spares the Wi-Fi and the processor."""


@dataclass(frozen=True)
class Live:
    """A part, for one reader."""

    part: Part
    access: Access
    tournament: Tournament

    @property
    def etag(self) -> ETag:
        versions = versions_of(self.tournament, *self.part.counters)
        club = self.access.club
        return etag_for(club, versions, self.access.role, phase=[tonight(club)], shared=True)

    @property
    def pause(self) -> float:
        """It shrinks with the hall, and in a club's usual one is too short to notice."""
        return self.part.longest_pause * Outline.read(self.tournament).entrants / 1024

    def render(self) -> SafeString:
        name = self.part.name, self.tournament.pk, self.access.role, get_language()
        return once(name, self.etag.value, self._render)

    def _render(self) -> SafeString:
        access, tournament = self.access, self.tournament
        context = {
            "access": access,
            "club": access.club,
            "rights": Rights.of(access),
            "tournament": tournament,
            **self.part.context(access, tournament),
        }
        return render_to_string(f"board/live/{self.part.name}.html", context)

    def page(self, request: HttpRequest, **context: Any) -> HttpResponse:
        response = live_page(
            request,
            self.access,
            template=f"board/{self.part.name}.html",
            etag=self.etag,
            render=self.render,
            tournament=self.tournament,
            rights=Rights.of(self.access),
            **context,
        )
        return paced(response, self.pause)

    def alone(self, request: HttpRequest) -> HttpResponse:
        return paced(live_part(request, self.etag, self.render), self.pause)


def _seating(access: Access, tournament: Tournament) -> Context:
    return {"seating": seating.read(access, tournament).whole}


def _board(access: Access, tournament: Tournament) -> Context:
    board = Board(tournament)
    rematches = board.event.format.rematches(board.event)
    return _about(board) | {
        "diagrams": diagrams.whole(board),
        "rematches": [board.tiles[table.slot] for table in rematches],
        "poster": posters.of_board(access, board),
    }


def _screen(access: Access, tournament: Tournament) -> Context:
    board = Board(tournament)
    return _about(board) | wall.shown(board)


def _standings(access: Access, tournament: Tournament) -> Context:
    return _about(Board(tournament))


def _about(board: Board) -> Context:
    return {
        "board": board,
        "tournament": board.tournament,
        "outline": board.outline,
        "event": board.event,
        "people": board.people,
    }


SEATING = Part("seating", ("seating_version",), _seating, longest_pause=2)
PHONE = Part(
    "phone",
    ("seating_version", "results_version", "computed_version"),
    results.for_a_phone,
    longest_pause=25,
)
BOARD = Part("board", ("version", "computed_version"), _board, longest_pause=10)
STANDINGS = Part(
    "standings",
    ("seating_version", "results_version", "computed_version"),
    _standings,
    longest_pause=25,
)
SCREEN = Part("screen", ("version", "computed_version"), _screen, longest_pause=10)
