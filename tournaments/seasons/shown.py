"""A season's table as people see it: with names, and a column for each evening."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from scoring.clubs.access import Access
from scoring.common.etags import ETag, etag_for, versions_of
from scoring.common.names import isolated
from scoring.common.posters import Line, Poster, people, poster
from scoring.models import Player
from tournaments.models import Season, Tournament


class Cell(NamedTuple):
    halves: int | None
    counts: bool


class Row(NamedTuple):
    player: Player
    place: int
    halves: int
    results: Sequence[int | None]
    """In halves, at each evening."""
    dropped: Sequence[int]

    @property
    def cells(self) -> list[Cell]:
        dropped = set(self.dropped)
        return [Cell(halves, at not in dropped) for at, halves in enumerate(self.results)]

    @property
    def played(self) -> int:
        return len([halves for halves in self.results if halves is not None])


class Shown:
    """As Celery last left it."""

    def __init__(self, season: Season) -> None:
        self.season = season

    @cached_property
    def evenings(self) -> list[tuple[Tournament, date]]:
        ids = list(map(UUID, self.season.table.get("evenings", ())))
        club = self.season.club
        found = club.tournaments.defer("standings").in_bulk(ids)
        # One that was reopened and deleted since has no column to head.
        listed = (found.get(each) or Tournament(pk=each, club=club) for each in ids)
        return [(each, each.evening) for each in listed]

    @property
    def headings(self) -> list[tuple[Tournament, date, int | None]]:
        """Tournaments that share an evening are numbered within it."""
        in_all = Counter(day for _tournament, day in self.evenings)
        so_far = Counter[date]()
        headings = []
        for tournament, day in self.evenings:
            so_far[day] += 1
            headings.append((tournament, day, so_far[day] if in_all[day] > 1 else None))
        return headings

    @cached_property
    def rows(self) -> list[Row]:
        stored = self.season.table.get("rows", ())
        players = self.season.club.players.in_bulk([row["player"] for row in stored])
        rows = [
            Row(
                player=player,
                place=row["place"],
                halves=row["halves"],
                results=row["results"],
                dropped=row["dropped"],
            )
            for row in stored
            if (player := players.get(UUID(row["player"])))
        ]
        return sorted(rows, key=lambda row: (row.place, row.player.name_key))

    @property
    def final(self) -> UUID | None:
        """The latest that has finished."""
        final = self.season.table.get("final")
        return UUID(final) if final else None

    @cached_property
    def champions(self) -> list[Player]:
        """Several, if a pair won the final or its first place was shared."""
        return list(self.season.club.players.filter(pk__in=self.season.table.get("champions", ())))

    @property
    def poster(self) -> Poster | None:
        if not (self.rows and self.season.is_current):
            return None
        lines = [
            Line(
                place=row.place, people=people([row.player]), figure=in_points(row.halves), money=""
            )
            for row in self.rows
        ]
        note = _("Tournaments played: %(count)s") % {"count": len(self.evenings)}
        if self.champions:
            names = ", ".join(map(isolated, self.champions))
            note = _("The season's champion: %(names)s") % {"names": names}
        _tournament, day = self.evenings[-1]
        return poster(
            self.season.club,
            day,
            self.season.name,
            lines,
            podium=True,
            measure=_("Points"),
            note=note,
        )


def in_points(halves: int) -> str:
    """
    >>> in_points(35), in_points(4)
    ('17½', '2')
    """
    return f"{halves // 2}½" if halves % 2 else str(halves // 2)


def season_etag(access: Access, season: Season) -> ETag:
    return etag_for(
        access.club, versions_of(season, "results_version", "computed_version"), access.role
    )
