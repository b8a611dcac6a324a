"""Grid as files that a Russian Excel opens rightly, with text kept as text."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from decimal import Decimal
from typing import IO, Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

Cell = str | int | Decimal | datetime | None
Grid = Iterable[Sequence[Cell]]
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
    return value


def write_xlsx(rows: Grid, file: IO[bytes]) -> None:
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"
    for column in range(1, 16):
        sheet.column_dimensions[get_column_letter(column)].width = 18
    for number, row in enumerate(rows):
        sheet.append([_cell(sheet, value, heading=not number) for value in row])
    book.save(file)


def _cell(sheet: Any, value: Any, heading: bool) -> Any:
    cell = WriteOnlyCell(
        sheet, value.replace(tzinfo=None) if isinstance(value, datetime) else value
    )
    match value:
        case str():
            cell.data_type = "s"  # openpyxl would take a leading = for a formula
        case Decimal():
            cell.number_format = f"#,##0.{'0' * -int(value.as_tuple().exponent)}".rstrip(".")
        case datetime():
            cell.number_format = "DD.MM.YYYY HH:MM"
    if heading:
        cell.font = Font(bold=True)
    return cell


WRITERS: dict[str, Callable[[Grid, IO[bytes]], None]] = {"xlsx": write_xlsx, "csv": write_csv}
