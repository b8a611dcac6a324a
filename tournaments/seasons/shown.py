"""A season's table as people see it: with names, and a column for each evening."""

from collections.abc import Sequence
from datetime import date
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from scoring.clubs.access import Access
from scoring.common.editions import Edition, edition, marks
from scoring.common.evenings import evening_of
from scoring.common.posters import Line, Poster, poster
from scoring.models import Player
from tournaments.models import Season, Tournament


class Cell(NamedTuple):
    halves: int | None
    counts: bool


class Row(NamedTuple):
    player: Player
    place: int
    halves: int
    cells: list[Cell]

    @property
    def played(self) -> int:
        return sum(cell.halves is not None for cell in self.cells)


class Shown:
    """As Celery last left it."""

    def __init__(self, season: Season) -> None:
        self.season = season

    @cached_property
    def evenings(self) -> list[tuple[Tournament, date]]:
        ids = list(map(UUID, self.season.table.get("evenings", ())))
        found = Tournament.objects.defer("standings").in_bulk(ids)
        # One that was reopened and deleted since has no column to head.
        listed = (found.get(each) or Tournament(pk=each) for each in ids)
        club = self.season.club
        return [(each, evening_of(club, each.finished_at or each.created_at)) for each in listed]

    @cached_property
    def rows(self) -> list[Row]:
        stored = self.season.table.get("rows", ())
        players = self.season.club.players.in_bulk([row["player"] for row in stored])
        rows = [
            Row(player, row["place"], row["halves"], _cells(row["results"], row["dropped"]))
            for row in stored
            if (player := players.get(UUID(row["player"])))
        ]
        return sorted(rows, key=lambda row: (row.place, row.player.name_key))

    @property
    def poster(self) -> Poster | None:
        if not (self.rows and self.season.is_current):
            return None
        lines = [
            Line(place=row.place, name=row.player.name, figure=in_points(row.halves), money="")
            for row in self.rows
        ]
        note = _("Evenings played: %(count)s") % {"count": len(self.evenings)}
        return poster(self.season.club, self.evenings[-1][1], self.season.name, lines, True, note)


def _cells(results: Sequence[int | None], dropped: Sequence[int]) -> list[Cell]:
    return [Cell(halves, at not in dropped) for at, halves in enumerate(results)]


def in_points(halves: int) -> str:
    """
    >>> in_points(35), in_points(4)
    ('17½', '2')
    """
    return f"{halves // 2}{'½' * (halves % 2)}"


def season_edition(access: Access, season: Season) -> Edition:
    return edition(access.club, marks(season, "results_version", "computed_version"), access.role)
