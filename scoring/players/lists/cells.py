"""A pasted list, a CSV or an XLSX file, as rows of text."""

import csv
import re
import warnings
from collections import Counter
from collections.abc import Collection, Iterable
from io import BytesIO
from itertools import islice
from zipfile import ZipFile

import chardet
from django.utils.translation import gettext as _
from openpyxl import load_workbook

from scoring.common.names import name_key, tidy
from scoring.common.problems import Problem
from scoring.players.lists.headings import Rows, below_heading

MOST_BYTES, MOST_UNPACKED = 2 * 1024 * 1024, 20 * 1024 * 1024
MOST_ROWS, MOST_COLUMNS = 5000, 100
MOST_LINES = 10 * MOST_ROWS  # with the empty ones, which spreadsheets save by the thousand
SEPARATORS = "\t;|,"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1251", "cp866", "cp1252", "cp1253"]


def from_file(data: bytes, known: Collection[str] = ()) -> list[Rows]:
    """Each sheet that has anything on it, the likeliest first."""
    if len(data) > MOST_BYTES:
        raise _too_large(_("The file is over %(most)s MB.") % {"most": MOST_BYTES >> 20})
    if data.startswith(b"PK\x03\x04"):
        return _from_workbook(data)
    encoding = chardet.detect(data, include_encodings=ENCODINGS)["encoding"]
    if not encoding or re.search("[\x00-\x08]", text := data.decode(encoding, "replace")):
        raise _unreadable()
    return [from_text(text, known)]


def from_text(text: str, known: Collection[str] = ()) -> Rows:
    """A line whose key is `known` is one name, whatever is in it."""
    text = re.sub(r"(?i)\A\ufeff?(sep=.\s*[\r\n])?", "", text)
    lines = list(filter(str.strip, text.splitlines()))
    if len(lines) > MOST_LINES:
        raise _too_long()
    lines = [_quoted(line) if name_key(line) in known else line for line in lines]
    sample = [re.sub(r'"[^"]*"|\([^()]*\)', "", line) for line in lines[:200]]
    # The separator is the one on the most lines, outside quotes.
    found = Counter(mark for line in sample for mark in set(line))
    separator = max(SEPARATORS, key=lambda mark: found[mark])
    commas = [line.strip(" ,").count(",") for line in sample]
    if separator == "," and set(commas) == {0, 1} and not re.search(r",[\s+(]*\d", text):
        separator = "\t"  # among plain names, "Иванов, Пётр" is one too
    if text.count('"') % 2:  # a stray one would swallow every line after it
        lines = [line.replace('"', "") if line.count('"') % 2 else line for line in lines]
    try:
        rows = csv.reader(
            (f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True
        )
        return _bounded(rows, MOST_ROWS if len(sample) < 3 else MOST_COLUMNS)
    except csv.Error as error:
        raise _unreadable() from error


def _quoted(line: str) -> str:
    return '"' + line.replace('"', '""') + '"'


def _from_workbook(data: bytes) -> list[Rows]:
    try:
        if sum(part.file_size for part in ZipFile(BytesIO(data)).infolist()) > MOST_UNPACKED:
            detail = _("Unpacked, the file is over %(most)s MB.") % {"most": MOST_UNPACKED >> 20}
            raise _too_large(detail)
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
        shown = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
        # A sheet's stated size is often wrong, so ours is used.
        bounds = {"max_row": MOST_LINES, "max_col": MOST_COLUMNS}
        sheets = (sheet.iter_rows(**bounds, values_only=True) for sheet in islice(shown, 10))
        found = filter(None, map(_bounded, sheets))
        return sorted(found, key=lambda rows: (not below_heading(rows), len(rows) == 1)) or [[]]
    except Problem:
        raise
    except Exception as error:  # a damaged workbook raises whatever its zip or its XML does
        raise _unreadable() from error


def _bounded(rows: Iterable[Iterable[object]], widest: int = MOST_COLUMNS) -> Rows:
    kept = []
    for row in filter(any, rows):
        cells = [tidy(str(cell)) if cell else "" for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        kept += [cells] if cells else []
        if len(kept) > MOST_ROWS or len(cells) > widest:
            raise _too_long()
    return kept


def _too_long() -> Problem:
    detail = _("A list can have %(rows)s rows and %(columns)s columns at most.")
    return _too_large(detail % {"rows": MOST_ROWS, "columns": MOST_COLUMNS})


def _too_large(detail: str) -> Problem:
    return Problem("too_large", detail, 413)


def _unreadable() -> Problem:
    detail = _("This file cannot be read. Save it as XLSX or CSV, or paste the names as text.")
    return Problem("bad_file", detail)
