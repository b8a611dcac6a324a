"""What one player looks at: their table, the top of the standings and their own row.

It reads their rows and no others, since a thousand phones may be asking.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from scoring.clubs.access import Access
from scoring.common.editions import Edition, edition, marks
from scoring.common.shared import once
from scoring.models import Player
from tournaments.board.outline import Outline
from tournaments.board.tiles import Tile
from tournaments.common.stored import by_name, named, table_of, with_scores
from tournaments.formats.tables import Status
from tournaments.models import EntrantRow, Tournament, reads

ON_TOP, TO_CHOOSE_FROM = 8, 32


@dataclass(frozen=True)
class Own:
    tournament: Tournament
    entrant: EntrantRow | None

    @classmethod
    def of(cls, tournament: Tournament, player: Player | None) -> "Own":
        return cls(tournament, reads.entrant(tournament.pk, player.pk) if player else None)

    def edition(self, access: Access, player: Player | None) -> Edition:
        """In a large hall, another table's result is not worth waking every phone for."""
        own = marks(self.entrant) if self.entrant else []
        standings = marks(self.tournament, "results_version", "computed_version")
        is_urgent = self.tournament.is_over or not self.are_many
        reader = player and player.pk, access.role
        if is_urgent:
            return edition(access.club, own + standings, *reader)
        return edition(access.club, own, *reader, unhurried=standings)

    @property
    def are_many(self) -> bool:
        return self.outline.entrants > TO_CHOOSE_FROM

    @property
    def choices(self) -> list[Player]:
        entrants = {} if self.are_many else by_name(self.tournament.entrants.all())
        people = (player for each in entrants.values() for player in each.people)
        return sorted(people, key=lambda player: player.name_key)

    @cached_property
    def outline(self) -> Outline:
        return Outline.read(self.tournament)

    @cached_property
    def tile(self) -> Tile | None:
        """The table that they are at, are waiting for, or were last at."""
        if not self.entrant:
            return None
        own = self.tournament.tables.filter(is_open=True, seats__icontains=str(self.entrant.pk))
        if not (row := max(with_scores(own), key=lambda row: table_of(row).order, default=None)):
            return None
        seated = named(self.tournament, table_of(row).players)
        return (
            Tile.of(row, seated, is_ended=False)
            if len(seated) == len(table_of(row).players)
            else None
        )

    @property
    def is_seated(self) -> bool:
        tile = self.tile
        is_there = tile and not tile.table.is_decided and self.entrant in tile.present
        return bool(is_there and self.entrant and self.entrant.left is None)

    @property
    def others(self) -> list[EntrantRow]:
        return [each for each in self.tile.present if each != self.entrant] if self.tile else []

    @property
    def news(self) -> str:
        """For someone with no seat just now."""
        outline, table = self.outline, self.tile and self.tile.table
        name = str(self.entrant and self.entrant.pk)
        if not outline.opened:
            return _("You are on the list. Your table will show here.")
        if self.entrant and self.entrant.left is not None:
            return _("You have left this tournament.")
        if outline.has_bracket:
            goes_on = table and outline.in_bracket(table) and table.winner == name
            return (
                _("You have won your table.") if goes_on else _("You are out of this tournament.")
            )
        if not table or table.round < outline.opened:
            return _("You play from the next round. Your table will show here.")
        if name in table.absent:
            return _("You are marked absent in this round. If that is wrong, tell the organiser.")
        if outline.opened == outline.rounds:
            return _("That was your last round. The results will show here.")
        if table.status == Status.BYE:
            return _("You sit this round out. Your next table will show here.")
        return _("Your table has finished. The next one will show here.")

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """Within their own group, while groups are ranked apart."""
        standings = _standings(self.tournament)
        own = standings.get(str(self.entrant and self.entrant.pk))
        is_apart = self.outline.status == "running" and not self.outline.has_bracket
        group = own["group"] if own and is_apart else None
        top = list(
            islice((row for row in standings.values() if group in {None, row["group"]}), ON_TOP)
        )
        shown = top + ([own] if own and own not in top else [])
        place = "place" if self.outline.has_bracket or self.tournament.is_over else "stage_place"
        entrants = named(self.tournament, [row["player"] for row in shown])
        return [
            row | {"place": row[place], "entrant": entrant}
            for row in shown
            if (entrant := entrants.get(row["player"]))
        ]


def _standings(tournament: Tournament) -> dict[str, dict[str, Any]]:
    """By entrant, best first. Before the first result there are none."""

    def read() -> dict[str, dict[str, Any]]:
        rows = tournament.standings
        has_begun = tournament.is_over or any(row["played"] for row in rows)
        return {row["player"]: row for row in rows} if has_begun else {}

    version = tournament.club.version, tournament.computed_version, tournament.status
    return once(("standings", tournament.pk), version, read)
