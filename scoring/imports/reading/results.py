"""The finished matches in a file, and why each other row is not one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from engine.rules import HouseRules
from engine.sheet import Sheet
from scoring.common.grids import files
from scoring.common.grids.rows import Row, is_a_sum, too_large
from scoring.common.names import clean_name, name_key
from scoring.common.problems import Problem
from scoring.imports.reading.columns import Block, Column, Layout, Meaning, Skipped
from scoring.imports.reading.dates import Dates, Order, When
from scoring.imports.reading.result_columns import ABSENT, NUMBER, RESULTS, SCORE
from scoring.matches.refusals import worded
from scoring.matches.wording import RESULT_WORDS
from scoring.models import Club

MOST_MATCHES = 50_000


class PastMatch(NamedTuple):
    when: When
    written_date: str
    names: list[str]
    """In seat order."""
    totals: list[int]
    """One for each side."""
    rules: HouseRules
    left: list[int]
    winner: int
    place: Skipped
    """Where in the file it is, should it be left out later."""

    @property
    def is_short(self) -> bool:
        """The rules allow it as an early finish, but it may have been abandoned."""
        return not self.left and max(self.totals) < self.rules.target


@dataclass
class Reading:
    matches: list[PastMatch]
    skipped: list[Skipped]
    columns: list[Column]
    order: Order | None
    """How dates with slashes were read, if there are any."""


class Seat(NamedTuple):
    name: str
    total: str
    result: str = ""


class Dated(NamedTuple):
    row: Row
    date: str
    """Its own, or the one above it."""


def read(
    club: Club, data: bytes, *, columns: Sequence[Meaning], dates: Order | None, target: int
) -> Reading:
    """`target` is for matches whose rows do not state one."""
    laid_out = RESULTS.lay_out(files.read(data), columns)
    blocks = [(block, layout, list(_dated(block, layout))) for block, layout in laid_out.blocks]
    try:
        calendar = Dates(club, (each.date for *_rest, rows in blocks for each in rows), dates)
    except Problem as problem:
        problem.extra["columns"] = [each._asdict() for each in laid_out.columns]
        raise
    reading = Reading([], laid_out.skipped, laid_out.columns, calendar.order)
    for block, layout, rows in blocks:
        reader = _BlockReader(block, layout, calendar, target)
        for group in reader.groups(rows):
            try:
                if match := reader.match(group):
                    reading.matches.append(match)
            except Problem as problem:
                reading.skipped += [block.skip(each.row, problem.detail) for each in group]
    if len(reading.matches) > MOST_MATCHES:
        detail = _("A file can have %(most)s matches at most. Split it in two.")
        raise too_large(detail % {"most": MOST_MATCHES})
    return reading


def _dated(block: Block, layout: Layout) -> Iterator[Dated]:
    above = ""
    for row in block.rows:
        above = layout.cell(row, Meaning.DATE) or above
        clock = layout.cell(row, Meaning.TIME)
        has_time = (
            above and ":" not in above and re.fullmatch(r"\d\d?:\d\d(:\d\d)?( [AP]M)?", clock)
        )
        yield Dated(row, f"{above} {clock}" if has_time else above)


class _BlockReader:
    def __init__(self, block: Block, layout: Layout, calendar: Dates, target: int) -> None:
        self.block, self.layout, self.calendar, self.target = block, layout, calendar, target
        self.players, self.totals = layout.all(Meaning.PLAYER), layout.all(Meaning.TOTAL)
        self.named_totals = layout.all(Meaning.NAMED_TOTAL)
        # A club has few names, and this is most of the work of a row.
        self.clean_name, self.name_key = cache(clean_name), cache(name_key)

    def groups(self, rows: list[Dated]) -> list[list[Dated]]:
        """The rows of each match."""
        if len(self.players) != 1:
            return [[each] for each in rows]
        groups: dict[tuple[str, str], list[Dated]] = {}
        number = ""
        for each in rows:
            number = self.layout.cell(each.row, Meaning.MATCH) or number
            if is_a_sum(each.row.filled[0]) or not each.row.cell(self.players[0]):
                groups["", str(each.row.number)] = [each]
            else:
                groups.setdefault((each.date, number), []).append(each)
        return list(groups.values())

    def match(self, group: list[Dated]) -> PastMatch | None:
        """None, for a row that only gives the date of those under it."""
        row, date = group[0]
        if is_a_sum(row.filled[0]):
            raise _left_out(_("It adds up the other rows."))
        when = self.calendar.read(date)
        if len(group) == 1 and row.filled == [date]:
            return None
        seats = [seat for each in group for seat in self._seats(each.row)]
        if any(seat.result in {"void", "playing", "empty"} for seat in seats):
            raise _left_out(_("The match was voided, or is not over."))
        names = [self.clean_name(seat.name) for seat in seats]
        if len(set(map(self.name_key, names))) < len(names):
            raise _left_out(_("Somebody is listed twice."))
        totals = [_number(seat.total) for seat in seats]
        # Our own export says so only in this way.
        partners = [seat.result for seat in seats].count("won") == 2 and totals[:2] == totals[2:]
        stated_target = self.layout.cell(row, Meaning.TARGET)
        with worded(names):
            target = _number(stated_target) if stated_target else self.target
            rules = HouseRules(target=target, partners=partners)
            sides = rules.sides_for(len(names))
            left = [side for side in range(sides) if seats[side].result == "conceded"]
            sheet = Sheet.from_paper(totals[:sides], sides=sides, rules=rules, left=left)
        winner = sheet.winner or 0
        if seats[winner].result == "lost":
            raise _left_out(_("The one with the most points is said to have lost."))
        return PastMatch(
            when=when,
            written_date=date,
            names=names,
            totals=totals[:sides],
            rules=rules,
            left=left,
            winner=winner,
            place=self.block.skip(row, ""),
        )

    def _seats(self, row: Row) -> list[Seat]:
        if self.named_totals:
            filled = (column for column in self.named_totals if row.cell(column) not in ABSENT)
            return [Seat(self.block.heading.cell(column), row.cell(column)) for column in filled]
        names = [row.cell(column) for column in self.players]
        totals = [row.cell(column) for column in self.totals]
        if len(totals) < len(names):  # as in "15:11"
            names = [name for name in names if name not in ABSENT]
            totals = re.findall(r"\d+", totals[0]) if SCORE.fullmatch(totals[0]) else []
            if len(totals) != len(names):
                raise _left_out(_("Each player needs a name and a number of points."))
        result = _results().get(self.layout.cell(row, Meaning.RESULT).casefold(), "")
        seats = []
        for name, total in zip(names, totals, strict=True):
            if name not in ABSENT and total not in ABSENT:
                seats.append(Seat(name, total, result if len(names) == 1 else ""))
            elif name not in ABSENT or total not in {*ABSENT, "0"}:
                raise _left_out(_("Each player needs a name and a number of points."))
        return seats


def _number(cell: str) -> int:
    if not (found := NUMBER.fullmatch(cell)):
        raise _left_out(_("“%(text)s” is not a number of points.") % {"text": cell[:20]})
    return int(found[1].replace("−", "-"))


def _left_out(why: str) -> Problem:
    return Problem("bad_row", why)


@cache
def _results() -> dict[str, str]:
    """What our own export writes, in any language."""
    found: dict[str, str] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            found |= {str(words).casefold(): result for result, words in RESULT_WORDS.items()}
    return found
