"""A tournament's results, for a chat."""

from django.utils import timezone
from django.utils.translation import get_language

from scoring.clubs.access import Access
from scoring.common import money
from scoring.common.evenings import evening_of
from scoring.common.posters import Line, Poster, poster
from scoring.common.shared import once
from tournaments.board import wording
from tournaments.board.board import Board, board_edition
from tournaments.models import Tournament


def of_board(access: Access, board: Board) -> Poster | None:
    """None while there are no places, or they lag."""
    tournament, club, is_over = board.tournament, access.club, board.event.is_over
    is_ranked = is_over or not (board.event.bracket or board.by_group)
    if (
        not (is_ranked and board.groups and tournament.is_current)
        or board.event.status == "cancelled"
    ):
        return None
    prizes = board.prizes if access.sees_money else {}
    rows = [
        Line(
            place=row["place"],
            name=str(row["entrant"]),
            figure="" if board.event.bracket else str(row["points"]).replace("-", "−"),
            money=money.spelt(prizes[row["entrant"]], club) if row["entrant"] in prizes else "",
        )
        for row in board.rows
    ]
    day = evening_of(club, tournament.finished_at or timezone.now())
    note = "" if is_over else wording.progress(board.outline)
    return poster(club, day, tournament.name, rows, is_over, note)


def of_finished(access: Access, tournament: Tournament) -> Poster | None:
    """Worked out once for all the phones in the hall."""
    if tournament.status != "finished":
        return None
    name = "poster", tournament.pk, access.role, get_language()
    version = board_edition(access, tournament).etag
    return once(name, version, lambda: of_board(access, Board(tournament)))
