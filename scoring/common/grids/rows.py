"""What a file is read into, and how large it may be."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from scoring.common.names import name_key, tidy
from scoring.common.problems import Problem

MEGABYTE = 1024 * 1024
MOST_BYTES = 4 * MEGABYTE
MOST_ROWS, MOST_COLUMNS = 100_000, 256
LONGEST_CELL = 300
# The apostrophe that keeps a spreadsheet from taking text for a formula or a number.
ESCAPE = re.compile(r"^'(?=[-=+@＝＋－＠\d])")
SUM_WORDS = {"итого", "итог", "всего", "сумма", "total", "totals", "sum"}


class Row(NamedTuple):
    number: int
    """As the file's own program shows it."""
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return " ".join(self.filled)


class Grid(NamedTuple):
    """A CSV file, or one worksheet. It has no empty rows."""

    rows: list[Row]
    title: str = ""

    @property
    def width(self) -> int:
        return max((len(row.cells) for row in self.rows), default=0)


def grid_of(numbered: Iterable[tuple[int, Iterable[str]]], title: str = "") -> Grid:
    rows = []
    tidied: dict[str, str] = {"": ""}  # most cells are repeats
    for number, raw in numbered:
        cells = []
        for cell in raw:
            if cell not in tidied:
                tidied[cell] = ESCAPE.sub("", tidy(cell.strip()[:LONGEST_CELL]))
            cells.append(tidied[cell])
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells))
        if len(rows) > MOST_ROWS or len(cells) > MOST_COLUMNS:
            raise too_many_cells()
    return Grid(rows, title)


def words_of(cell: str) -> list[str]:
    """For comparing headings: without case, figures, or remarks in brackets.

    >>> words_of("Игрок_2 (фамилия)"), words_of("Ф.И.О.")
    (['игрок'], ['ф', 'и', 'о'])
    """
    return re.findall(r"[^\W\d_]+", re.sub(r"\([^()]*\)", " ", name_key(cell)))


def is_a_sum(cell: str) -> bool:
    """Whether it labels the line that adds up those above."""
    return not SUM_WORDS.isdisjoint(words_of(cell)[:1])


def too_many_cells() -> Problem:
    detail = _("A file can have %(rows)s rows and %(columns)s columns at most. Split it in two.")
    return too_large(detail % {"rows": MOST_ROWS, "columns": MOST_COLUMNS})


def too_large(detail: str) -> Problem:
    return Problem("too_large", detail, 413)


def unreadable() -> Problem:
    detail = _("This file cannot be read. Save it as XLSX or CSV, or paste it as text.")
    return Problem("bad_file", detail)
