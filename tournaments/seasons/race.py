"""The picture of the race: the leaders' points after each tournament."""

from typing import NamedTuple

from scoring.matches.cards import Person
from scoring.players import avatars
from tournaments.seasons.shown import Row, Shown

RUNNERS = 6
WIDTH, HEIGHT = 100, 100


class Runner(NamedTuple):
    person: Person
    halves: int
    points: str
    """Of an SVG polyline."""
    end_height: int
    name_height: int
    """Names are evenly spaced, so a dotted line joins the two."""


def race(shown: Shown) -> list[Runner]:
    if len(shown.evenings) < 2 or not shown.rows:
        return []
    leaders = shown.rows[:RUNNERS]
    names = avatars.short_names([row.player.name for row in shown.rows])
    colours = avatars.apart([row.player.colour for row in leaders])
    across, up = WIDTH / len(shown.evenings), HEIGHT / leaders[0].halves
    runners = []
    for place, row in enumerate(leaders):
        heights = [HEIGHT - halves * up for halves in _so_far(row, shown.season.best)]
        runner = Runner(
            person=Person(name=row.player.name, short=names[place], colour=colours[place]),
            halves=row.halves,
            points=" ".join(f"{at * across:.1f},{y:.1f}" for at, y in enumerate(heights)),
            end_height=round(heights[-1]),
            name_height=round(HEIGHT * (place + 0.5) / len(leaders)),
        )
        runners.append(runner)
    return runners


def _so_far(row: Row, best: int | None) -> list[int]:
    results = [halves or 0 for halves in row.results]
    return [sum(sorted(results[:count], reverse=True)[:best]) for count in range(len(results) + 1)]
