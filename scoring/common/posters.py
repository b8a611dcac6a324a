"""Results for a chat, which `static/posters/` turns into a text and a picture."""

from collections.abc import Sequence
from datetime import date
from typing import TypedDict

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from scoring.models import Club

MOST_ROWS = 64


class Line(TypedDict):
    place: int
    name: str
    figure: str
    money: str
    """Shown only if the sender asks for it."""


class Poster(TypedDict):
    above: str
    title: str
    podium: bool
    rows: Sequence[Line]
    notes: list[str]


def poster(
    club: Club, day: date, title: str, rows: Sequence[Line], podium: bool, note: str = ""
) -> Poster:
    more = _("and %(count)s more") % {"count": len(rows) - MOST_ROWS} if rows[MOST_ROWS:] else ""
    return Poster(
        above=" · ".join(filter(None, [club.name, date_format(day, "j E Y")])),
        title=title,
        podium=podium,
        rows=rows[:MOST_ROWS],
        notes=list(filter(None, [more, note])),
    )
