"""Where everyone sits: the one document that a hall's phones wait for, in `static/board/seat.js`.

A thousand phones fetch it whenever it changes. So it holds nothing that a deal changes, nor a
result outside a bracket: those are in `results`. A page opens with only its reader's `excerpt`.
"""

from typing import TypedDict

from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from scoring.clubs.access import Access
from scoring.common.shared import once
from scoring.models import Player
from tournaments.board import wording
from tournaments.board.board import Board
from tournaments.board.outline import Outline
from tournaments.board.rights import Rights
from tournaments.board.tiles import Tile
from tournaments.formats.tables import Status, Table
from tournaments.models import EntrantRow, Tournament

ID_LENGTH = 13
"""Of a player's id. Its first 48 bits tell a club's players apart, and ids do not compress."""


class TableJson(TypedDict):
    number: int | None
    round: str
    match: str | None
    ends_at: str | None
    reseated: bool
    seeds: list[int]


class EntrantJson(TypedDict):
    seed: int
    """0 for those who have no seat."""
    players: list[str]
    names: list[str]
    short: list[str]
    """Among all who entered, as on the tournament's other pages."""
    colours: list[int]
    note: str
    """What to say while they are at no table."""


class SeatingJson(TypedDict):
    name: str
    url: str
    progress: str
    may_score: bool
    entrants: list[EntrantJson]
    tables: list[TableJson]
    after_table: str
    """What to say to those whose table `results` lists as finished."""
    is_over: bool


class Seating:
    """Indexed once, or each phone of a hall would search all of it."""

    def __init__(self, whole: SeatingJson) -> None:
        self.whole = whole
        # After a merge one player may be two entrants. A phone takes the first.
        last_first = reversed(whole["entrants"])
        self._by_player = {key: each for each in last_first for key in each["players"]}
        self._by_seed = {each["seed"]: each for each in whole["entrants"]}
        self._tables: dict[int, list[TableJson]] = {}
        for table in whole["tables"]:
            for seed in table["seeds"]:
                self._tables.setdefault(seed, []).append(table)

    def excerpt(self, player: Player | None) -> SeatingJson:
        """This player, their table, and those who are at it."""
        own = self._by_player.get(str(player.pk)[:ID_LENGTH]) if player else None
        if not own:
            return self.whole | {"entrants": [], "tables": []}
        tables = self._tables.get(own["seed"], [])
        seeds = {seed for table in tables for seed in table["seeds"]} - {own["seed"]}
        others = [self._by_seed[seed] for seed in sorted(seeds)]
        return self.whole | {"entrants": [own, *others], "tables": tables}


def read(access: Access, tournament: Tournament) -> Seating:
    name = "seats", tournament.pk, access.role, get_language()
    version = access.club.version, tournament.seating_version
    return once(name, version, lambda: Seating(_of(Board(tournament), Rights.of(access))))


def _of(board: Board, rights: Rights) -> SeatingJson:
    outline = board.outline
    opened = [tile for tile in board.tiles.values() if tile.table.is_open]
    latest = {name: tile.table for tile in opened for name in tile.table.players}
    tables = [_table(tile, outline) for tile in opened if _is_on_hand(tile.table, outline)]
    seated = {seed for table in tables for seed in table["seeds"]}
    turns = {each.player: turn for turn, each in enumerate(board.event.waiting, 1)}

    def note_for(name: str, entrant: EntrantRow) -> str:
        if not outline.opened:
            return _note_before_the_start(entrant, turns.get(name))
        if not entrant.has_seat:
            return _("It began without you, and you owe nothing. If you are here, tell the desk.")
        return "" if entrant.seed in seated else _note(entrant, latest.get(name), outline)

    return SeatingJson(
        name=board.tournament.name,
        url=reverse("tournament", args=[board.tournament.pk]),
        progress=wording.progress(outline),
        may_score=rights.may_score,
        entrants=[
            EntrantJson(
                seed=entrant.seed,
                players=[str(player.pk)[:ID_LENGTH] for player in entrant.people],
                names=[player.name for player in entrant.people],
                short=[person.short for person in board.people.of(entrant)],
                colours=[player.colour for player in entrant.people],
                note=note_for(name, entrant),
            )
            for name, entrant in board.stored.listed.items()
        ],
        tables=tables,
        after_table=_after_table(outline),
        is_over=board.event.is_over,
    )


def _is_on_hand(table: Table, outline: Outline) -> bool:
    """Somebody is at it or waits for it. A round's tables stay until the next round."""
    if outline.in_bracket(table):
        return bool(table.present) and not table.is_decided
    return table.round == outline.opened and table.status in {Status.PLAYING, Status.FINISHED}


def _table(tile: Tile, outline: Outline) -> TableJson:
    return TableJson(
        number=tile.number,
        round=wording.round_name(tile.table, outline),
        match=str(tile.match) if tile.match else None,
        ends_at=tile.ends_at.isoformat() if tile.ends_at else None,
        reseated=tile.reseated,
        seeds=[entrant.seed for entrant in tile.present if entrant.left is None],
    )


def _note_before_the_start(entrant: EntrantRow, turn: int | None) -> str:
    if entrant.has_seat:
        note = _("You are on the list. Your table will show here.")
    else:
        note = _("You are number %(turn)s on the waiting list. If a seat comes free, you move up.")
        note %= {"turn": turn}
    checked_in = _("You are checked in.")
    return f"{checked_in} {note}" if entrant.arrived else note


def _note(entrant: EntrantRow, latest: Table | None, outline: Outline) -> str:
    name = str(entrant.pk)
    if entrant.left is not None:
        return _("You are no longer in this tournament. If that is wrong, tell the organiser.")
    if outline.has_bracket:
        goes_on = latest and outline.in_bracket(latest) and latest.winner == name
        return _("You have won your table.") if goes_on else _("You are out of this tournament.")
    if not latest or latest.round < outline.opened:
        return _("You play from the next round. Your table will show here.")
    if name in latest.absent:
        return _("You are marked absent in this round. If that is wrong, tell the organiser.")
    if latest.status == Status.WALKOVER:
        return _("You have won this round with no match: nobody else came to your table.")
    if latest.status == Status.BYE and outline.opened < outline.rounds:
        return _("You sit this round out. Your next table will show here.")
    return _after_table(outline)


def _after_table(outline: Outline) -> str:
    if outline.opened != outline.rounds:
        return _("Your table has finished. The next one will show here.")
    if outline.format.playoff:
        return _("The playoff is next, so stay near. If you go through, your table will show here.")
    return _("That was your last round. The results will show here.")
