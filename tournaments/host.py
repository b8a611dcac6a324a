"""This module is the `scoring.matches.hosts.Host`."""

from collections.abc import Collection
from uuid import UUID

from django.urls import reverse

from scoring.clubs.access import Access
from scoring.matches.hosts import Venue
from scoring.models import Match
from scoring.models.record import Record
from tournaments.board import wording
from tournaments.board.board import Board
from tournaments.common.stored import slot_of
from tournaments.events import results
from tournaments.ladder import ratings
from tournaments.models import TableRow


def venue(match: Match) -> Venue | None:
    row = TableRow.objects.filter(match=match).first() if match.host else None
    if not row:
        return None
    board = Board(row.tournament)
    if not (tile := board.tiles.get(slot_of(row))):  # reseated between the two reads
        return None
    return Venue(name=wording.table_name(tile, board), page=reverse("table", args=[row.pk]))


def sheet_changed(access: Access, record: Record, void: Collection[UUID]) -> None:
    results.take(access, record, void)
    ratings.outdate(record.match.club, record.match.finished_at)
