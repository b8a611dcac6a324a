"""Finds the players in a list. Every line with a word in it is a name or is shown as left out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _

from scoring.common.grids import files, text
from scoring.common.grids.rows import LONGEST_CELL, Grid, too_large
from scoring.common.names import name_key, tidy
from scoring.common.problems import Problem
from scoring.players.lists import chat, columns, headings, lines
from scoring.players.lists.columns import Chosen, Found
from scoring.players.lists.lines import Line

MOST_NAMES, LONGEST_LINE = 5000, 20_000


class Skipped(NamedTuple):
    text: str
    why: str


@dataclass
class Reading:
    names: list[str] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    heading: str = ""


def read(data: bytes, *, known: Collection[str] = (), chosen: Chosen = ()) -> Reading:
    """`known` are the name keys of the club's players.

    >>> read("Пятница\\n1. Анна\\n2) Борис".encode()).names
    ['Анна', 'Борис']
    """
    content = files.content_of(data)
    if isinstance(content, str):
        found = _from_text(content, known, chosen)
    else:
        found = _from_workbook(content, known, chosen)
    reading = _sorted_out(found)
    if not reading.names:
        skipped = [each._asdict() for each in reading.skipped]
        raise Problem("no_names", _("No names were found. Put one on each line."), skipped=skipped)
    return reading


def _from_text(content: str, known: Collection[str], chosen: Chosen) -> Found:
    written = [line for line in text.lines_of(content) if line.strip()]
    _require_few([line for line in written if line.strip(text.SEPARATORS)])
    if any(len(line) > LONGEST_LINE for line in written):
        raise _too_many()
    typed = [tidy(line.replace("\t", "; ").strip("; ")) for line in written]
    is_a_long_run = len(typed) == 1 and len(typed[0]) > LONGEST_CELL  # more than a row can hold
    if not is_a_long_run:
        grid = text.as_grid(content)
        if chosen or _is_a_grid(grid, [line for line in typed if name_key(line) not in known]):
            return columns.read(grid, known, chosen)
    return Found(chat.read([_unquoted(line) for line in typed if line], known))


def _is_a_grid(grid: Grid, typed: Sequence[str]) -> bool:
    """As opposed to something that a person has typed."""
    if chat.has_messages(typed[: text.SAMPLE]):
        return False
    if typed and headings.find(grid.rows):
        return len(typed) > 1 or name_key(typed[0]) != "ник"  # typed alone, he is a player
    divided = [row for row in grid.rows if len(row.filled) > 1]
    if min(len(typed), len(divided)) < 2 or 2 * len(divided) <= len(grid.rows):
        return False
    return not any(chat.is_a_run(line) or lines.NUMBER.match(line) for line in typed)


def _unquoted(line: str) -> str:
    """A CSV file of one column has quotes too."""
    if line.startswith('"') and line.endswith('"'):
        return line[1:-1].replace('""', '"')
    return line.replace('"', "") if line.count('"') % 2 else line


def _from_workbook(grids: list[Grid], known: Collection[str], chosen: Chosen) -> Found:
    """From the likeliest worksheet. The others are listed."""
    first, *others = sorted(
        grids, key=lambda grid: (not headings.find(grid.rows), len(grid.rows) == 1)
    )
    _require_few(first.rows)
    found = columns.read(first, known, chosen)
    for grid in others:
        try:
            texts = [line.text for line in columns.read(Grid(grid.rows[:MOST_NAMES]), known).lines]
        except Problem:
            texts = [row.text for row in grid.rows[:MOST_NAMES]]
        found.lines.extend(Line(each, _("on another sheet of the file")) for each in texts)
    return found


def _require_few(rows: Sequence[object]) -> None:
    if len(rows) > MOST_NAMES + headings.ROWS_SEARCHED:
        raise _too_many()


def _too_many() -> Problem:
    return too_large(_("A list can have %(most)s names at most.") % {"most": MOST_NAMES})


def _sorted_out(found: Found) -> Reading:
    reading, seen = Reading(heading=found.heading), set()
    for line in found.lines:
        if line.doubt:
            if lines.may_be_someone(line.text):
                reading.skipped.append(Skipped(line.text, line.doubt))
        elif name_key(line.text) in seen:
            why = _("listed twice: for a namesake, add a surname or an initial")
            reading.skipped.append(Skipped(line.text, why))
        else:
            reading.names.append(line.text)
            seen.add(name_key(line.text))
    if len(reading.names) > MOST_NAMES:
        raise _too_many()
    return reading
