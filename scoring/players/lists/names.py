"""Finds the players' names among a list's titles, headings, numbers and other columns."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _

from scoring.common.names import clean_name, name_key
from scoring.common.problems import Problem
from scoring.players.lists.cells import MOST_ROWS
from scoring.players.lists.headings import Rows, below_heading

TITLE = re.compile(
    r"\b(?:список|игрок(?:и|ов)|участник(?:и|ов)|турнира?|кубок|клуба?)\b"
    r"|\b(?:players|participants|roster|tournament|cup|club)\b|[:?]$"
)
ASIDE = re.compile(r"^(?:итого|всего|total)\b|:$|\b\d{1,2}:\d\d\b|^(?:\S+ ){6}")
NUMBERED = re.compile(
    r"^(?:[№#] ?)?\d{1,4}(?: ?[.):\-–—]+ ?|\ufe0f?\u20e3 ?| )(?!\d)|^[-–—•*·+✅] ?"
)
# What people put after a name in a chat: "+1", a tick, a phone number, a handle.
MARK = re.compile(r"(?: ?\+ ?\d*| \+?\d[\d ()\-]{8,20}| @\w+|[ ,;?!\-–—]|[^\w\x00-\u2000’”])$")
RUN_ON = re.compile(r" (?=\d{1,4}[.)] ?\D)")


class Skipped(NamedTuple):
    text: str
    why: str


@dataclass
class Reading:
    """Every line that has a word in it is in one of these."""

    names: list[str] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    heading: str = ""


class UnclearColumn(Problem):
    def __init__(self, rows: Rows, columns: Sequence[int]) -> None:
        detail = _("It is not clear which column has the names. Choose it, or head it “Name”.")
        samples = [{"column": at, "examples": _column(rows, at)[:3]} for at in columns]
        super().__init__("unclear_column", detail, columns=samples)


def read(
    sheets: Sequence[Rows], columns: Sequence[int] = (), known: Collection[str] = ()
) -> Reading:
    """`columns` answers an `unclear_column`. A name whose key is `known` is never a title.

    >>> read([[["Пятница"], ["1. Анна"], ["2) Борис"]]]).names
    ['Анна', 'Борис']
    """
    reading = _read(sheets[0], columns, known)
    if not reading.names:
        raise Problem("no_names", _("No names were found. Put one on each line."))
    for rows in sheets[1:]:
        try:
            others = _read(rows, (), known).names
        except Problem:
            others = list(map(_line, rows))
        reading.skipped += [Skipped(name, _("on another sheet of the file")) for name in others]
    return reading


def _read(whole: Rows, columns: Sequence[int], known: Collection[str]) -> Reading:
    headed = below_heading(whole)
    named, rows = headed or ([], _below_title(whole, known))
    above = list(map(_line, whole[: len(whole) - len(rows)]))
    reading = Reading(heading=above.pop() if headed else "")
    reading.skipped += [Skipped(text, _("looks like a title")) for text in above]
    if not (named or columns) and _is_a_run(rows):
        rows = [[name] for row in rows for cell in row for name in RUN_ON.split(cell)]
    wordy = columns or named or _wordy_columns(rows)
    if len(wordy) > 1 and not (columns or named):
        raise UnclearColumn(rows, wordy)
    if len(rows) > MOST_ROWS:
        detail = _("A list can have %(most)s names at most.") % {"most": MOST_ROWS}
        raise Problem("too_large", detail, 413)
    _add_names(reading, rows, wordy, known)
    return reading


def _add_names(
    reading: Reading, rows: Rows, columns: Sequence[int], known: Collection[str]
) -> None:
    seen = set()
    for row in rows:
        name = _bare(" ".join(row[at] for at in columns if at < len(row)).strip(), known)
        if name and name_key(name) not in seen:
            reading.names.append(clean_name(name, field=""))
            seen.add(name_key(name))
        elif name:
            why = _("listed twice: for a namesake, add a surname or an initial")
            reading.skipped.append(Skipped(name, why))
        elif _is_wordy(_line(row)):
            reading.skipped.append(Skipped(_line(row), _("does not look like a name")))


def _line(row: list[str]) -> str:
    return " ".join(filter(None, row))


def _below_title(rows: Rows, known: Collection[str]) -> Rows:
    """A title is at the top. It reads as one, or it alone lacks the number that the rest have."""
    numbered = list(map(_is_numbered, rows))
    is_a_list = 2 * sum(numbered) >= len(rows) > 1
    for number, row in enumerate(rows):
        text = name_key(_line(row))
        is_title = sum(map(bool, row)) == 1 and TITLE.search(text)
        is_odd = is_a_list and (
            numbered[number + 1 : number + 2] == [True] or re.search(r"\d", text)
        )
        if (
            numbered[number]
            or text in known
            or number > 4
            or len(rows) == 1
            or not (is_title or is_odd)
        ):
            return rows[number:]
    return []


def _is_numbered(row: list[str]) -> bool:
    first = next(filter(None, row))
    return first.isdecimal() or bool(NUMBERED.match(first))


def _is_a_run(rows: Rows) -> bool:
    """Names one after another, on one line or on lines of any length."""
    widths = {len(row) for row in rows}
    is_ragged = len(rows) == 1 or (len(widths) > 1 and max(widths) > 2 and all(map(all, rows)))
    return is_ragged and all(_is_wordy(cell) for row in rows for cell in row if cell)


def _column(rows: Rows, at: int) -> list[str]:
    return [row[at] for row in rows if at < len(row) and NUMBERED.sub("", row[at])]


def _wordy_columns(rows: Rows) -> list[int]:
    columns = (_column(rows, at) for at in range(max(map(len, rows), default=0)))
    return [at for at, cells in enumerate(columns) if 2 * sum(map(_is_wordy, cells)) > len(cells)]


def _is_wordy(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not re.search(r"\w@|://", cell)


def _bare(cell: str, known: Collection[str]) -> str:
    if name_key(cell) in known:
        return cell
    if ASIDE.search(name_key(name := NUMBERED.sub("", cell))):
        return ""
    while len(name) < 200 and name_key(name) not in known and (mark := MARK.search(name)):
        name = name[: mark.start()]
    return name if any(map(str.isalnum, name)) else ""
