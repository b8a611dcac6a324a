"""What JSON columns hold, spelt out so that renaming a field in `formats` changes no stored row."""

from collections.abc import Mapping, Sequence
from typing import Any

from tournaments.formats import season
from tournaments.formats.brackets import Swap
from tournaments.formats.format import Format
from tournaments.formats.kinds import KINDS
from tournaments.formats.standings import Standing
from tournaments.formats.tables import Result, Stage


def of_format(rules: Format) -> dict[str, Any]:
    """Options go by the names that the API has published."""
    return {"kind": rules.kind, **rules.options}


def read_format(column: Mapping[str, Any]) -> Format:
    return KINDS[column["kind"]].of(column)


def of_result(result: Result | None) -> dict[str, Any] | None:
    if not result:
        return None
    column = {"winner": result.winner, "totals": result.totals, "conceded": result.conceded}
    return column | {"stopped": True} if result.stopped else column


def read_result(column: Mapping[str, Any] | None) -> Result | None:
    if not column:
        return None
    return Result(column["winner"], column["totals"], column["conceded"], "stopped" in column)


def of_swap(swap: Swap) -> list[Any]:
    return [swap.stage, swap.round, swap.one, swap.other]


def read_swap(column: Sequence[Any]) -> Swap:
    return Swap(stage=Stage(column[0]), round=column[1], one=column[2], other=column[3])


def of_standing(row: Standing) -> dict[str, Any]:
    return {
        "player": row.player,
        "group": row.group,
        "place": row.place,
        "stage_place": row.stage_place,
        "points": row.points,
        "wins": row.wins,
        "played": row.played,
        "net": round(float(row.net), 2),
        "buchholz": round(float(row.buchholz), 2),
        "head_to_head": row.head_to_head,
        "decided_by": row.decided_by,
    }


def of_final_standing(row: Standing, prize: int, has_played: bool) -> dict[str, Any]:
    """`has_played` is for season points, which a match earns even if it was annulled."""
    return of_standing(row) | {"prize": prize, "has_played": has_played}


def of_season_row(row: season.Row) -> dict[str, Any]:
    return {
        "player": row.player,
        "place": row.place,
        "halves": row.halves,
        "results": row.results,
        "dropped": row.dropped,
    }
