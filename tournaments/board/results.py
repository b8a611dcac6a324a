"""What a player's page shows beside their seat: the same for all, and small, as it changes often.

It never reads the whole tournament. An entrant is their seed, and only the leaders are named.
"""

from collections import Counter
from typing import Any, NamedTuple, TypedDict

from scoring.clubs.access import Access
from scoring.common.shared import once
from tournaments.board import posters
from tournaments.board.outline import Outline
from tournaments.board.people import People
from tournaments.board.who import players_in
from tournaments.common.stored import table_of
from tournaments.formats.tables import Stage
from tournaments.models import Tournament

MOST_TO_CHOOSE_FROM = 32
PLACES_ON_A_PODIUM = 1, 2, 3
MOST_LEADERS = 8


class Line(NamedTuple):
    seed: int
    place: int | None
    """None for those who are `still_in`."""
    points: int | None
    group: int
    is_out_by_seed: bool
    """Level with someone who went to the playoff."""


class LeaderJson(TypedDict):
    seed: int
    names: list[str]
    colours: list[int]


def for_a_phone(access: Access, tournament: Tournament) -> dict[str, Any]:
    outline = Outline.read(tournament)
    # While a round ends, tables finish far more often than the standings are worked out.
    version = access.club.version, tournament.seating_version, tournament.computed_version
    standings = once(("standings", tournament.pk), version, lambda: _standings(tournament, outline))
    leaders = once(("leaders", tournament.pk), version, lambda: _leaders(tournament, standings))
    is_finished = tournament.status == "finished"
    return {
        "outline": outline,
        "choices": players_in(tournament) if outline.entrants <= MOST_TO_CHOOSE_FROM else [],
        "finished": finished_tables(tournament),
        "standings": standings,
        "leaders": leaders,
        "most_leaders": MOST_LEADERS,
        "rows": _podium(tournament) if is_finished else [],
        "people": People(players_in(tournament) if is_finished else []),
        "poster": posters.of_finished(access, tournament),
    }


def finished_tables(tournament: Tournament) -> list[str]:
    """Those of the round on hand, each by the start of its match's id."""
    if Outline.read(tournament).has_bracket:
        return []
    tables = tournament.tables.filter(stage=Stage.MAIN, round=tournament.opened)
    finished = tables.filter(result__isnull=False).order_by("index")
    return [str(match)[:8] for match in finished.values_list("match", flat=True)]


def still_in(tournament: Tournament, outline: Outline) -> set[str]:
    """Those who can yet win a bracket, or its third place. Their rows say how it would end now."""
    if outline.status != "running" or not outline.has_bracket:
        return set()
    first = {row["player"] for row in tournament.standings if row["place"] == 1}
    unplaced = first if len(first) > 1 else set()
    if outline.format.third_place:
        for table in map(table_of, tournament.tables.filter(stage=Stage.THIRD_PLACE)):
            unplaced.update([] if table.is_decided else table.present)
    return unplaced


def _standings(tournament: Tournament, outline: Outline) -> list[Line]:
    """Best first. Before the first result there are none."""
    rows = tournament.standings
    has_begun = tournament.is_over or any(row["played"] for row in rows)
    if not has_begun or tournament.status == "cancelled":
        return []
    entrants = tournament.entrants.values_list("pk", "seed", "left")
    seeds = {str(pk): seed for pk, seed, _left in entrants}
    leavers = {str(pk) for pk, _seed, left in entrants if left is not None}
    out_by_seed = _level_with_a_qualifier(rows, set(tournament.qualified)) - leavers
    by_group = not (outline.has_bracket or tournament.is_over)
    unplaced = still_in(tournament, outline)
    place = "stage_place" if by_group else "place"
    return [
        Line(
            seed=seeds[row["player"]],
            place=None if row["player"] in unplaced else row[place],
            points=None if outline.has_bracket else row["points"],
            group=row["group"] if by_group else 0,
            is_out_by_seed=outline.has_bracket and row["player"] in out_by_seed,
        )
        for row in rows
        if row["player"] in seeds
    ]


def _level_with_a_qualifier(rows: list[dict[str, Any]], qualified: set[str]) -> set[str]:
    places = {row["player"]: (row["group"], row["stage_place"]) for row in rows}
    through = {place for player, place in places.items() if player in qualified}
    return {player for player, place in places.items() if place in through} - qualified


def _leaders(tournament: Tournament, standings: list[Line]) -> list[LeaderJson]:
    """The first few of each group."""
    seeds, seen = [], Counter[int]()
    for line in standings:
        seen[line.group] += 1
        if seen[line.group] <= MOST_LEADERS:
            seeds.append(line.seed)
    leaders = tournament.entrants.filter(seed__in=seeds).select_related("player", "partner")
    return [
        LeaderJson(
            seed=entrant.seed,
            names=[player.name for player in entrant.people],
            colours=[player.colour for player in entrant.people],
        )
        for entrant in leaders
    ]


def _podium(tournament: Tournament) -> list[dict[str, Any]]:
    best = [row for row in tournament.standings if row["place"] in PLACES_ON_A_PODIUM]
    found = tournament.entrants.filter(pk__in=[row["player"] for row in best])
    entrants = {str(each.pk): each for each in found.select_related("player", "partner")}
    return [row | {"entrant": entrants.get(row["player"])} for row in best]
