"""Results for a chat, which `static/posters/` turns into a text and a picture."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import NotRequired, TypedDict

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from scoring.common.names import isolated
from scoring.models import Club, Player

MOST_ROWS = 64


class Person(TypedDict):
    name: str
    colour: int


class Line(TypedDict):
    place: int
    people: list[Person]
    """A player, or two partners."""
    figure: str
    winless: NotRequired[bool]
    """No medal or step of the podium, whatever the place."""
    money: str
    """Shown only if the sender asks for it."""


class Poster(TypedDict):
    above: str
    title: str
    podium: bool
    rows: Sequence[Line]
    measure: str
    """What the rows' figures count."""
    notes: list[str]
    facts: NotRequired[list[str]]
    """An announcement has these in place of the rows."""
    link: NotRequired[str]
    """For the text alone, where it can be tapped."""


def people(players: Iterable[Player]) -> list[Person]:
    return [Person(name=player.name, colour=player.colour) for player in players]


def poster(
    club: Club,
    day: date,
    title: str,
    rows: Sequence[Line],
    *,
    podium: bool,
    measure: str = "",
    note: str = "",
) -> Poster:
    more = _("and %(count)s more") % {"count": len(rows) - MOST_ROWS} if rows[MOST_ROWS:] else ""
    return Poster(
        above=" · ".join(filter(None, [isolated(club.name), date_format(day, "j E Y")])),
        title=title,
        podium=podium,
        rows=rows[:MOST_ROWS],
        measure=measure,
        notes=list(filter(None, [more, note])),
    )
