"""XLSX files. A small one can unpack into millions of cells, so it is measured first."""

import warnings
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from io import BytesIO
from typing import Any
from xml.parsers import expat
from zipfile import ZipFile

from django.utils.translation import gettext as _

from scoring.common.grids.rows import (
    MEGABYTE,
    MOST_COLUMNS,
    MOST_ROWS,
    Grid,
    grid_of,
    too_large,
    too_many_cells,
    unreadable,
)
from scoring.common.problems import Problem

MOST_UNPACKED = 50 * MEGABYTE
MOST_WORKSHEETS = 200
MOST_ELEMENTS = 2_000_000
MOST_IN_A_ROW = 50_000  # Excel may write all 16,384 cells of a row that has a colour
MOST_BLANK_ROWS = 2_000_000


def read(data: bytes) -> list[Grid]:
    from openpyxl import load_workbook  # here, as it would add a quarter to every start

    try:
        _require_modest(ZipFile(BytesIO(data)))
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
            return _grids([each for each in book.worksheets if each.sheet_state == "visible"])
    except Problem:
        raise
    except Exception as error:  # a damaged workbook raises whatever its zip or its XML does
        raise unreadable() from error


def _require_modest(archive: ZipFile) -> None:
    if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
        detail = _("Unpacked, the file is over %(most)s MB.")
        raise too_large(detail % {"most": MOST_UNPACKED // MEGABYTE})
    counter = _ElementCounter()
    for part in archive.infolist():
        parser = expat.ParserCreate(namespace_separator=" ")
        parser.StartElementHandler = counter.count
        counter.row_began = None
        with archive.open(part) as file, suppress(expat.ExpatError):  # a picture is not XML
            parser.ParseFile(file)


class _ElementCounter:
    """openpyxl builds a whole row in memory before it cuts it to the columns that were asked."""

    def __init__(self) -> None:
        self.total = 0
        self.row_began: int | None = None

    def count(self, name: str, attributes: object) -> None:
        self.total += 1
        if name == "row" or name.endswith(" row"):
            self.row_began = self.total
        is_too_wide = self.row_began and self.total - self.row_began > MOST_IN_A_ROW
        if is_too_wide or self.total > MOST_ELEMENTS:
            raise too_many_cells()


def _grids(worksheets: list[Any]) -> list[Grid]:
    if len(worksheets) > MOST_WORKSHEETS:
        detail = _("A workbook can have %(most)s worksheets at most.")
        raise too_large(detail % {"most": MOST_WORKSHEETS})
    blank_rows = iter(range(MOST_BLANK_ROWS))
    grids: list[Grid] = []
    for worksheet in worksheets:
        grid = grid_of(_rows(worksheet, blank_rows), worksheet.title)
        if grid.rows:
            grids.append(grid)
        if sum(len(each.rows) for each in grids) > MOST_ROWS:
            raise too_many_cells()
    return grids or [Grid([])]


def _rows(worksheet: Any, blank_rows: Iterator[int]) -> Iterator[tuple[int, list[str]]]:
    """Each blank row uses up one of `blank_rows`, since a row may claim any number."""
    worksheet.reset_dimensions()  # the size that a worksheet states is often wrong
    rows = worksheet.iter_rows(max_col=MOST_COLUMNS + 1, values_only=True)
    for number, values in enumerate(rows, 1):
        left = len(values) - values.count(None)
        if not left:
            if next(blank_rows, None) is None:
                raise too_many_cells()
            continue
        cells = []
        for value in values:
            cells.append(_as_text(value))
            if value is not None:
                left -= 1
            if not left:
                break
        yield number, cells


def _as_text(value: object) -> str:
    """
    >>> _as_text(datetime.fromisoformat("2024-03-15")), _as_text(0.1 + 0.2), _as_text(0)
    ('2024-03-15', '0.3', '0')
    """
    match value:
        case None:
            return ""
        case datetime():
            return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
        case float():
            return f"{round(value, 9):.15g}"
    return str(value)
