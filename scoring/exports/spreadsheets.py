"""Grid as files that a Russian Excel opens rightly, with text kept as text."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from functools import cache
from tempfile import TemporaryDirectory
from typing import IO, Any

from xlsxwriter import Workbook

Cell = str | int | Decimal | date | datetime | None
Grid = Iterable[Sequence[Cell]]
EXCEL_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
ROWS_A_SHEET = 1_000_000
MONTH = "янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек"
MONTH += "|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
# What Excel would run, as =1+1, or take for a number or a date, as 1.5 and 8 марта.
NOT_LEFT_ALONE = re.compile(
    rf"\s*[-=+@＝＋－＠]|[\d\s.,:/%()₽$€-]+$|\d+e\d+$|\d+[\s./-]*({MONTH})\w*[\s\d./-]*$",
    re.IGNORECASE,
)


def write_csv(rows: Grid, file: IO[bytes]) -> None:
    text = io.TextIOWrapper(file, "utf-8-sig", newline="")
    csv.writer(text, delimiter=";").writerows(map(_as_typed, row) for row in rows)
    text.detach()


def _as_typed(value: Cell) -> Cell:
    match value:
        case str() if NOT_LEFT_ALONE.match(value):
            return f"'{value}"
        case Decimal():
            return f"{value:f}".replace(".", ",")
        case datetime():
            return f"{value:%d.%m.%Y %H:%M}"
        case date():
            return f"{value:%d.%m.%Y}"
    return value


def write_xlsx(rows: Grid, file: IO[bytes]) -> None:
    """What one sheet cannot hold goes on to the next."""
    heading = next(rest := iter(rows))
    with TemporaryDirectory() as folder:
        book = Workbook(file, {"constant_memory": True, "tmpdir": folder})
        style = cache(lambda pattern: book.add_format({"num_format": pattern}))
        sheet = _new_sheet(book, heading)
        for number, row in enumerate(rest):
            at = 1 + number % ROWS_A_SHEET
            if number and at == 1:
                sheet = _new_sheet(book, heading)
            for column, value in enumerate(row):
                _write(sheet, at, column, value, style)
        book.close()


def _new_sheet(book: Any, heading: Sequence[Cell]) -> Any:
    sheet = book.add_worksheet()
    sheet.freeze_panes(1, 0)
    sheet.set_column(0, len(heading), 18)
    sheet.write_row(0, 0, heading, book.add_format({"bold": True}))
    return sheet


def _write(sheet: Any, row: int, column: int, value: Cell, style: Callable[[str], Any]) -> None:
    """By its type, since a guess would take a leading = for a formula."""
    match value:
        case int():
            sheet.write_number(row, column, value)
        case str() if value:
            # The library passes on, as markup, a string that looks like its own rich text.
            sheet.write_string(row, column, value + " " * value.endswith("</r>"))
        case datetime() if value.year <= 1900:  # Excel has no number for it
            sheet.write_string(row, column, f"{value:%d.%m.%Y %H:%M}")
        case datetime():
            sheet.write_number(row, column, _days(value), style("DD.MM.YYYY HH:MM"))
        case date():
            midnight = datetime.combine(value, time())
            sheet.write_number(row, column, _days(midnight), style("DD.MM.YYYY"))
        case Decimal():
            pattern = f"#,##0.{'0' * -int(value.as_tuple().exponent)}".rstrip(".")
            sheet.write_number(row, column, value, style(pattern))


def _days(moment: datetime) -> float:
    """By its own clock, since Excel has no time zones."""
    return (moment.replace(tzinfo=UTC) - EXCEL_EPOCH) / timedelta(days=1)


WRITERS: dict[str, Callable[[Grid, IO[bytes]], None]] = {"xlsx": write_xlsx, "csv": write_csv}
