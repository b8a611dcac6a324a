"""A match as a card, with a column for each side: see `templates/common/parts/sides.html`."""

from collections.abc import Collection, Sequence
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from scoring.models import EntryRow, Match, Player
from scoring.models.record import Record, with_records
from scoring.players import avatars


class Person(NamedTuple):
    name: str
    short: str
    colour: int


class Side(NamedTuple):
    people: list[Person]
    total: int | None
    leads: bool
    won: bool
    note: str = ""
    """What the score does not say, such as that they did not come."""


def sides(
    seated: Sequence[Player],
    names: avatars.ShortNames,
    totals: Sequence[int] = (),
    winner: int | None = None,
    left: Collection[int] = (),
) -> list[Side]:
    """With no `totals`, everyone is a side of their own that has yet to sit down."""
    colours = avatars.apart([player.colour for player in seated])
    people = [
        Person(player.name, names.of(player), colour)
        for player, colour in zip(seated, colours, strict=True)
    ]
    if not totals:
        return [Side([person], total=None, leads=False, won=False) for person in people]
    highest = max(total for side, total in enumerate(totals) if side not in left)
    return [
        Side(
            people[side :: len(totals)],
            total=total,
            leads=winner is None and side not in left and total == highest > 0,
            won=side == winner,
            note=_("concedes") if side in left else "",
        )
        for side, total in enumerate(totals)
    ]


def conceded(matches: Collection[UUID]) -> dict[UUID, frozenset[int]]:
    """The sides that have, by match. Only the few sheets with a concession on them are read."""
    lines = EntryRow.objects.filter(match__in=matches, body__has_key="concede")
    found = with_records(Match.objects.filter(pk__in=lines.values("match")))
    return {record.match.pk: record.sheet.score.left for record in Record.of_each(found)}
