"""Names in a grid: under a heading, or in the only column that has words."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from django.utils.translation import gettext as _

from scoring.common.grids.rows import Grid, Row
from scoring.common.problems import Problem
from scoring.players.lists import chat, headings, lines
from scoring.players.lists.lines import Line

Chosen = Sequence[int] | Literal["all"]
"""The answer to `unclear_column`: columns to be joined, or every cell is a name of its own."""


class Found(NamedTuple):
    lines: list[Line]
    heading: str = ""


def read(grid: Grid, known: Collection[str], chosen: Chosen = ()) -> Found:
    heading = headings.find(grid.rows)
    start = heading.position if heading else _title_rows(grid.rows)
    found = [Line(row.text, _("looks like a title")) for row in grid.rows[:start]]
    rows = grid.rows[start + 1 :] if heading else grid.rows[start:]
    if heading and heading.columns and not chosen:
        found += [_under_heading(row, heading.columns, known) for row in rows]
    else:
        found += _without_heading(Grid(rows), known, chosen)
    return Found(found, grid.rows[start].text if heading else "")


def _title_rows(rows: list[Row]) -> int:
    """Single cells above rows that all have several."""
    for position, row in enumerate(rows[: headings.ROWS_SEARCHED]):
        if len(row.filled) > 1:
            # Not where it stands over the names: that is a player whose other cells are empty.
            is_regular = all(len(each.filled) > 1 for each in rows[position:])
            return position if is_regular and not lines.is_wordy(row.cells[0]) else 0
    return 0


def _under_heading(row: Row, columns: Sequence[int], known: Collection[str]) -> Line:
    if name := _joined(row, columns):
        return lines.read(name, known, is_under_heading=True)
    return Line(row.text, _("does not look like a name"))


def _without_heading(grid: Grid, known: Collection[str], chosen: Chosen) -> list[Line]:
    wordy = [column for column in range(grid.width) if _is_wordy(grid, column)]
    if chosen == "all" or (len(grid.rows) == 1 and not chosen):
        cells = [row.cell(column) for column in wordy for row in grid.rows]
        return chat.read_items(list(filter(None, cells)), known)
    if len(wordy) > 1 and not chosen:
        detail = _("It is not clear which column has the names. Choose it, or head it “Name”.")
        samples = [{"column": each, "examples": _cells(grid, each)[:3]} for each in wordy]
        raise Problem("unclear_column", detail, columns=samples)
    columns = chosen or wordy
    found = chat.read_items([_joined(row, columns) or row.text for row in grid.rows], known)
    others = (cell for column in wordy if column not in columns for cell in _cells(grid, column))
    return found + [Line(cell, _("in another column")) for cell in dict.fromkeys(others)]


def _joined(row: Row, columns: Sequence[int]) -> str:
    return " ".join(filter(None, map(row.cell, columns)))


def _cells(grid: Grid, column: int) -> list[str]:
    return [row.cell(column) for row in grid.rows if lines.without_number(row.cell(column))]


def _is_wordy(grid: Grid, column: int) -> bool:
    cells = _cells(grid, column)
    return 2 * len(list(filter(lines.is_wordy, cells))) > len(cells)
