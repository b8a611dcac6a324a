from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django import template
from django.template.defaultfilters import floatformat
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from scoring.matches.cards import Person, Side
from scoring.players.tags import avatar, person
from tournaments.board import cut, seating, wording
from tournaments.board.board import Board
from tournaments.board.live import SEATING, Live
from tournaments.board.outline import Outline
from tournaments.board.people import People
from tournaments.board.results import PLACES_ON_A_PODIUM, still_in
from tournaments.board.rights import Rights
from tournaments.board.tiles import Tile
from tournaments.models import EntrantRow, Tournament

ENTRANTS_ON_A_STEP = 4
LONG_NAME = 15

register = template.Library()
register.filter(wording.format_in_words)
register.filter(wording.group_name)
register.filter(wording.progress)
register.filter(wording.round_name)
register.filter(wording.table_name)
register.filter(wording.table_with_score)
register.filter(wording.terms)
register.filter(wording.tile_note)
register.filter(wording.tile_title)


@register.filter
def ids(entrants: EntrantRow | Iterable[EntrantRow]) -> str:
    """For `data-player`, by which a phone marks its owner."""
    listed = [entrants] if isinstance(entrants, EntrantRow) else entrants
    return " ".join(str(player.pk) for entrant in listed for player in entrant.people)


@register.filter
def sides(tile: Tile, people: People) -> list[Side]:
    return people.at(tile)


@register.filter
def among(entrant: EntrantRow, people: People) -> list[Person]:
    return people.of(entrant)


@register.filter
def tile_url(tile: Tile, rights: Rights) -> str:
    if rights.has_desk:
        return reverse("table", args=[tile.id])
    return reverse("match", args=[tile.match])


@register.simple_tag(name="entrant")
def whole_names(entrant: EntrantRow) -> SafeString:
    """An avatar and a name, or two for a pair."""
    return format_html_join(" ", "{}", ([person(player)] for player in entrant.people))


@register.simple_tag
def short_names(people: Iterable[Person]) -> SafeString:
    """A wall sets a long one smaller, so that it does not shrink all the others."""
    html = '<span class="person">{}<bdi class="{}">{}</bdi></span>'
    parts = (
        (avatar(each.name, each.colour), "long" if len(each.short) > LONG_NAME else "", each.short)
        for each in people
    )
    return format_html_join(" ", html, parts)


@register.inclusion_tag("board/parts/seat.html", takes_context=True)
def own_seat(context: dict[str, Any], tournament: Tournament | None) -> dict[str, Any]:
    if not tournament:
        return {}
    access = context["access"]
    url = reverse("seating", args=[tournament.pk])
    etag = Live(SEATING, access, tournament).etag
    etag.admit_to(context["request"], url)
    return {
        "url": url,
        "seating": seating.read(access, tournament).excerpt(context["me"]),
        "etag": etag.value,
    }


@register.inclusion_tag("board/parts/standings.html", takes_context=True)
def standings(
    context: dict[str, Any], board: Board, with_tie_breaks: bool = False
) -> dict[str, Any]:
    """A tie-break has a column only once it, or a later one, has decided a place."""
    names, deciding = board.event.format.tie_breaks, {row["decided_by"] for row in board.rows}
    used = [name for at, name in enumerate(names) if deciding.intersection(names[at:])]
    shown = used if with_tie_breaks else []
    prizes = board.prizes if context["access"].sees_money else {}
    return {
        "club": context["access"].club,
        "board": board,
        "tie_breaks": [wording.TIE_BREAKS[name] for name in shown],
        "ties_at_the_cut": cut.ties(board),
        "still_in": still_in(board.tournament, board.outline),
        "hides_tie_breaks": used != shown,
        "groups": [
            [
                row
                | {
                    "figures": [(_figure(row[name]), name == row["decided_by"]) for name in shown],
                    "prize": prizes.get(row["entrant"]),
                }
                for row in rows
            ]
            for rows in board.groups
        ],
    }


@register.filter
def with_minus(number: object) -> str:
    return str(number).replace("-", "−")


def _figure(value: float) -> str:
    return with_minus(floatformat(value, "2").rstrip("0").rstrip(".,"))


class Step(NamedTuple):
    place: int
    points: int
    sides: list[Side]
    more: int
    """How many share the place beyond those named."""


@register.inclusion_tag("board/parts/podium.html")
def podium(rows: Sequence[dict[str, Any]], outline: Outline, people: People) -> dict[str, Any]:
    """A shared place is one step."""
    steps = []
    for place in PLACES_ON_A_PODIUM:
        if level := [row for row in rows if row["place"] == place]:
            named = [
                Side(people.of(row["entrant"]), total=None, leads=False, won=False)
                for row in level[:ENTRANTS_ON_A_STEP]
            ]
            more = len(level) - len(named)
            steps.append(Step(place, points=level[0]["points"], sides=named, more=more))
    return {"steps": steps, "by_points": not outline.has_bracket}
