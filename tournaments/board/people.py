"""A tournament's players as they are drawn: each with a colour, and a name that fits a column."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from scoring.matches.cards import Person, Side
from scoring.models import Player
from scoring.players import avatars
from tournaments.board.tiles import Sitter, Tile
from tournaments.formats.tables import Status
from tournaments.models import EntrantRow


class People:
    """Names are shortened among all of them, since a player looks for theirs at every table."""

    def __init__(self, players: Iterable[Player]) -> None:
        self._names = avatars.ShortNames(players)

    def of(self, entrant: EntrantRow) -> list[Person]:
        return self._together(entrant.people)

    def at(self, tile: Tile) -> list[Side]:
        """A side for each seat. One that nobody has reached yet has no people."""
        seated = [seat.entrant.people if seat.entrant else [] for seat in tile.seats]
        people = iter(self._together([player for side in seated for player in side]))
        highest = max((seat.total or 0 for seat in tile.seats if not seat.conceded), default=0)
        has_leader = tile.status == Status.PLAYING and highest > 0
        return [
            Side(
                people=[next(people) for _player in players],
                total=seat.total,
                leads=has_leader and not seat.conceded and seat.total == highest,
                won=seat.won,
                note=_note(seat, tile),
            )
            for seat, players in zip(tile.seats, seated, strict=True)
        ]

    def present_at(self, tile: Tile) -> list[Side]:
        sides = zip(self.at(tile), tile.seats, strict=True)
        return [side for side, seat in sides if not seat.absent]

    def _together(self, players: list[Player]) -> list[Person]:
        colours = avatars.apart([player.colour for player in players])
        return [
            Person(name=player.name, short=self._names.of(player), colour=colour)
            for player, colour in zip(players, colours, strict=True)
        ]


def _note(seat: Sitter, tile: Tile) -> str:
    if seat.absent:
        return _("absent")
    if seat.conceded:
        return _("concedes")
    if not seat.entrant and tile.status == Status.WAITING:
        return _("not known yet")
    return ""
