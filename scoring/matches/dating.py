"""When a match was played: by its sheet, or on a date that a person states."""

from collections.abc import Mapping
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Max
from django.utils import timezone

from scoring.common.evenings import Period, evening_of, require_past
from scoring.models import PAPER, Club, Match
from scoring.models.record import Record

USUAL_TIME = time(18)
# Too little to show, and enough to give ratings an order. A backup keeps nothing finer.
TICK = timedelta(milliseconds=1)
ROOM = timedelta(minutes=1)
"""For the ticks of a whole file."""


class Clock:
    """Gives each match a moment on its evening, after the one before and never in the future."""

    def __init__(self, club: Club, latest: Mapping[date, datetime]) -> None:
        """`latest` is when the club's last match of each evening finished."""
        self.club, self.now = club, timezone.now().replace(microsecond=0)
        self._latest = dict(latest)
        self._last_at: dict[datetime, datetime] = {}

    def next(self, evening: date, stated: datetime | None = None) -> datetime:
        if stated:
            wanted = min(stated, self._last_chance(evening)) if stated > self.now else stated
            moment = self._last_at[wanted] + TICK if wanted in self._last_at else wanted
            self._last_at[wanted] = moment
        elif evening in self._latest:
            moment = min(self._latest[evening] + TICK, Period(self.club, until=evening).end - TICK)
        else:
            usual = datetime.combine(evening, USUAL_TIME, ZoneInfo(self.club.time_zone))
            moment = min(usual, self._last_chance(evening))
        self._latest[evening] = max(moment, self._latest.get(evening, moment))
        return moment

    def _last_chance(self, evening: date) -> datetime:
        return max(self.now - ROOM, Period(self.club, evening).start)


def moment_on(match: Match, evening: date) -> datetime | None:
    """Where to move a match that is said to be of that evening. None, if it is there already."""
    club = match.club
    require_past(club, evening)
    if match.finished_at and evening_of(club, match.finished_at) == evening:
        return None
    if not match.finished_at and evening_of(club, timezone.now()) == evening:
        return timezone.now()
    that_evening = club.matches.filter(Period(club, evening, evening).holds("finished_at"))
    latest = that_evening.aggregate(at=Max("finished_at"))["at"]
    return Clock(club, {evening: latest} if latest else {}).next(evening)


def played_until(record: Record) -> datetime:
    """When the line that ends a finished sheet was first filled.

    A stop or a concession on a later evening only closes the sheet: play ended at its last deal.
    """
    if record.paper:
        return _first_filled(record, PAPER)
    counted = [number for number, line in enumerate(record.sheet.lines, 1) if line.counted]
    played = [number for number in counted if record.lines[number].entry.is_play]
    closed_at = _first_filled(record, counted[-1])
    played_at = _first_filled(record, played[-1]) if played else closed_at
    club = record.match.club
    is_closed_later = evening_of(club, played_at) < evening_of(club, closed_at)
    return played_at if is_closed_later else closed_at


def _first_filled(record: Record, number: int) -> datetime:
    return next(entry.at for entry in record.entries if entry.number == number)
