"""A tournament's results, for a chat."""

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from scoring.clubs.access import Access
from scoring.common import money
from scoring.common.evenings import tonight
from scoring.common.posters import Line, Poster, people, poster
from scoring.common.shared import once
from tournaments.board import wording
from tournaments.board.board import Board, board_etag
from tournaments.models import Tournament


def of_board(access: Access, board: Board) -> Poster | None:
    """None while there are no places, or they lag."""
    tournament, club = board.tournament, access.club
    is_over = board.event.is_over
    is_ranked = is_over or not (board.event.bracket or board.by_group)
    has_places = is_ranked and board.groups and board.event.status != "cancelled"
    if not has_places or not tournament.is_current:
        return None
    prizes = board.prizes if access.sees_money else {}
    rows = [
        Line(
            place=row["place"],
            people=people(row["entrant"].people),
            figure="" if board.event.bracket else str(row["points"]).replace("-", "−"),
            money=money.spelt(prizes[row["entrant"]], club) if row["entrant"] in prizes else "",
        )
        for row in board.rows
    ]
    day = tournament.evening if is_over else tonight(club)
    note = "" if is_over else wording.progress(board.outline)
    if prizes and tournament.house_rules.partners:
        note = _("Each prize is for the two")
    measure = "" if board.event.bracket else _("Points")
    return poster(club, day, tournament.name, rows, podium=is_over, measure=measure, note=note)


def of_finished(access: Access, tournament: Tournament) -> Poster | None:
    """Worked out once for all the phones in the hall."""
    if tournament.status != "finished":
        return None
    name = "poster", tournament.pk, access.role, get_language()
    version = board_etag(access, tournament).value
    return once(name, version, lambda: of_board(access, Board(tournament)))
