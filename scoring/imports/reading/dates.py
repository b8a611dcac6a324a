"""A column of dates, as people and spreadsheets write them."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from babel.dates import get_day_names, get_month_names
from dateutil import parser
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.common.evenings import FIRST_DAY, LAST_DAY, evening_of, require_past
from scoring.common.problems import Problem
from scoring.models import Club

Order = Literal["dmy", "mdy"]

NUMERIC = re.compile(r"(?<![\d./-])(\d{1,2}) ?([./-]) ?(\d{1,2}) ?\2 ?(?:\d{4}|\d\d)(?!\d)")
YEAR_FIRST = re.compile(r"(?<![\d./-])\d{4}([./-]?)\d{1,2}\1\d{1,2}(?!\d)")
# What Excel shows of a date whose cell has lost its format: 1954 to 2064.
SERIAL = re.compile(r"[2-5]\d{4}(?:[.,]\d+)?")
EXCEL_EPOCH = datetime.fromisoformat("1899-12-30")
# Whatever differs between two readings with these was not in the text.
DEFAULTS = datetime.fromisoformat("2004-01-01 00:00"), datetime.fromisoformat("2008-03-02 01:00")
LONGEST = 50


class When(NamedTuple):
    evening: date
    moment: datetime | None
    """Only where the time is stated."""


class Dates:
    """Reads the cells of one column. With slashes, the whole column says which comes first."""

    def __init__(self, club: Club, cells: Iterable[str], order: Order | None) -> None:
        self.club = club
        distinct = list(dict.fromkeys(filter(None, cells)))
        self.order = _order_of(distinct, order)
        self._parsed = {cell: _parse(cell, self.order or "dmy") for cell in distinct}
        # Programs write midnight for a date that has no time, so it counts only among real times.
        found = list(filter(None, self._parsed.values()))
        timed = [each for each in found if each.time() != time()]
        self._has_times = 2 * len(timed) > len(found)
        self._read: dict[str, When] = {}

    def read(self, cell: str) -> When:
        if cell not in self._read:
            self._read[cell] = self._when(cell)
        return self._read[cell]

    def _when(self, cell: str) -> When:
        if not cell:
            raise Problem("bad_date", _("There is no date in this row or above it."))
        if not (parsed := self._parsed[cell]):
            detail = _("“%(text)s” is not a date with a day, a month and a year.")
            raise Problem("bad_date", detail % {"text": cell[:LONGEST]})
        if parsed.time() == time() and not (self._has_times and ":" in cell):
            when = When(parsed.date(), None)
        else:
            zone = ZoneInfo(self.club.time_zone)
            moment = parsed if parsed.tzinfo else parsed.replace(tzinfo=zone)
            when = When(evening_of(self.club, moment), moment)
        require_past(self.club, when.evening)
        return when


def is_date(cell: str) -> bool:
    return bool(_parse(cell, "dmy") or _parse(cell, "mdy"))


def _order_of(cells: list[str], said: Order | None) -> Order | None:
    """None, where no date leaves any doubt."""
    found = filter(None, map(NUMERIC.search, cells))
    pairs = {each[0]: (int(each[1]), int(each[3])) for each in found if each[2] != "."}
    doubtful = [text for text, (first, second) in pairs.items() if first != second]
    if not doubtful:
        return None
    if said:
        return said
    is_day_first = any(first > 12 >= second for first, second in pairs.values())
    is_month_first = any(second > 12 >= first for first, second in pairs.values())
    if is_day_first == is_month_first:
        detail = _("In “%(text)s”, which comes first: the day or the month?")
        raise Problem("unclear_dates", detail % {"text": doubtful[0]}, field="dates")
    return "dmy" if is_day_first else "mdy"


def _parse(cell: str, order: Order) -> datetime | None:
    """
    >>> [str(_parse(cell, "mdy")) for cell in ("пт, 1 мар. 24 г.", "3/1/24 8:10 PM", "1 марта")]
    ['2024-03-01 00:00:00', '2024-03-01 20:10:00', 'None']
    """
    if len(cell) > LONGEST or not re.search(r"\d\d", cell):
        return None
    if SERIAL.fullmatch(cell):
        return EXCEL_EPOCH + timedelta(seconds=round(float(cell.replace(",", ".")) * 86400))
    numeric = NUMERIC.search(cell)
    is_day_first = not YEAR_FIRST.search(cell)
    if numeric:
        is_day_first = numeric[2] == "." or order == "dmy"
    text = re.sub(r"(?<=\d)(?=г)|(?<=[^\W\d])\.|,", " ", cell)
    try:
        one, other = (
            _parser().parse(text, default=each, dayfirst=is_day_first, tzinfos=_zone)
            for each in DEFAULTS
        )
    except (ValueError, ArithmeticError):
        return None
    # The library swaps a day and a month that do not fit, which would hide a slip.
    is_swapped = numeric and one.day != int(numeric[1] if is_day_first else numeric[3])
    if one.date() != other.date() or is_swapped or not FIRST_DAY < one.date() < LAST_DAY:
        return None
    return one


def _zone(name: str | None, offset: int | None) -> int | None:
    """Only an offset counts: without one, the time is the club's."""
    if offset and abs(offset) >= 86400:
        raise ValueError(offset)
    return offset


@cache
def _parser() -> parser.parser:
    return parser.parser(_RussianAndEnglish())


class _RussianAndEnglish(parser.parserinfo):
    JUMP = [*parser.parserinfo.JUMP, "г", "год", "года", "в", "(", ")"]

    def month(self, name: str) -> int | None:
        return _russian_months().get(name.lower()) or super().month(name)

    def weekday(self, name: str) -> int | None:
        return _russian_weekdays().get(name.lower(), super().weekday(name))

    def convertyear(self, year: int, century_specified: bool = False) -> int:
        """68 is 1968. A year just ahead is a slip, and stays in the future to be refused."""
        if century_specified or year > 99:
            return year
        return 2000 + year if 2000 + year <= timezone.now().year + 10 else 1900 + year


@cache
def _russian_months() -> dict[str, int]:
    found: dict[str, int] = {}
    for context in "format", "stand-alone":
        for number, name in get_month_names("wide", context, "ru").items():
            found |= dict.fromkeys([name, name[:3], name[:4]], number)
    return found


@cache
def _russian_weekdays() -> dict[str, int]:
    forms = [get_day_names("wide", locale="ru"), get_day_names("abbreviated", locale="ru")]
    return {name: number for names in forms for number, name in names.items()}
