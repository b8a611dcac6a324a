"""A tournament as people see it: numbered tables with names and live scores, and the standings."""

from datetime import datetime
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import Any

from scoring.clubs.access import Access
from scoring.common.etags import ETag, etag_for, versions_of
from scoring.matches import cards
from tournaments.board.outline import Outline
from tournaments.board.people import People
from tournaments.board.tiles import Tile, by_number
from tournaments.common.stored import Stored
from tournaments.formats.tables import Slot, Status
from tournaments.models import Adjustment, EntrantRow, Tournament


class Board:
    spans = 5, 10, 15, 20, 30, 45
    """The minutes that the desk offers."""

    def __init__(self, tournament: Tournament) -> None:
        self.stored = Stored.read(tournament)
        self.tournament, self.event = self.stored.tournament, self.stored.event
        self.outline = Outline.of(self.event)

    @cached_property
    def tiles(self) -> dict[Slot, Tile]:
        rows, entrants = self.stored.rows, self.stored.entrants
        is_over = self.event.is_over
        in_play = {
            row.match_id: slot
            for slot, row in rows.items()
            if row.match_id and row.begun and not row.result
        }
        conceded = {in_play[match]: sides for match, sides in cards.conceded(in_play).items()}
        return {
            table.slot: Tile.of(
                rows[table.slot],
                entrants,
                is_ended=is_over,
                counts=self.event.counts(table),
                conceded_so_far=conceded.get(table.slot, ()),
            )
            for table in self.event.tables
        }

    @cached_property
    def people(self) -> People:
        return People(each for entrant in self.stored.entrants.values() for each in entrant.people)

    @cached_property
    def now(self) -> list[Tile]:
        """The round on hand, or the tables of a bracket that somebody is at or waiting for."""
        event = self.event
        if not event.bracket:
            tiles = [tile for tile in self.tiles.values() if tile.table.round == event.opened]
            return by_number(tiles)
        ahead = [self.tiles[table.slot] for table in event.undecided if table.present]
        return sorted(ahead, key=lambda tile: tile.table.status != Status.PLAYING)

    @cached_property
    def playing(self) -> list[Tile]:
        return [tile for tile in self.now if tile.table.status == Status.PLAYING]

    @property
    def holding_up(self) -> list[Tile]:
        """The tables that the next round waits for, once others have finished."""
        is_late = any(tile.table.result for tile in self.now)
        return self.playing if is_late else []

    @cached_property
    def ends_at(self) -> datetime | None:
        """When the tables in play share one clock."""
        clocks = {tile.ends_at for tile in self.playing}
        return clocks.pop() if len(clocks) == 1 else None

    @property
    def listed(self) -> list[EntrantRow]:
        """Before round 1: by seed, or as they signed up while the seeds are still to be drawn."""
        rows = list(self.stored.entrants.values())
        if self.event.is_seeded_at_the_start and self.tournament.seeding != "listed":
            rows.sort(key=lambda row: row.turn)
        return rows

    @property
    def by_name(self) -> list[EntrantRow]:
        return sorted(self.stored.entrants.values(), key=lambda each: each.player.name_key)

    @property
    def may_take_back(self) -> bool:
        return self.event.may_take_back

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """The standings as Celery last left them, or as they were given at the finish."""
        entrants = self.stored.entrants
        return [
            row | {"entrant": entrant, "withdrawn": entrant.left is not None}
            for row in self.tournament.standings
            if (entrant := entrants.get(row["player"]))
        ]

    @property
    def by_group(self) -> bool:
        """Until the playoff has ranked them together."""
        return (
            self.event.format.groups > 1
            and self.event.status == "running"
            and not self.event.bracket
        )

    @cached_property
    def groups(self) -> list[list[dict[str, Any]]]:
        """The standings as they are shown. Before the first result there are none."""
        if not any(table.result for table in self.event.tables) and not self.event.is_over:
            return []
        if not self.by_group:
            return [self.rows]
        rows = (row | {"place": row["stage_place"]} for row in self.rows)
        return [
            list(each)
            for _, each in groupby(sorted(rows, key=itemgetter("group")), itemgetter("group"))
        ]

    @property
    def adjustments(self) -> list[tuple[Adjustment, EntrantRow]]:
        stored = self.stored
        named = ((each, stored.entrant(each.player_id)) for each in stored.adjustments)
        return [(each, stored.entrants[name]) for each, name in named if name in stored.entrants]

    @cached_property
    def prizes(self) -> dict[EntrantRow, int]:
        if self.tournament.status != "finished":
            return {}
        return {row["entrant"]: row["prize"] for row in self.rows if row["prize"]}


def board_etag(access: Access, tournament: Tournament) -> ETag:
    return etag_for(
        access.club, versions_of(tournament, "version", "computed_version"), access.role
    )
