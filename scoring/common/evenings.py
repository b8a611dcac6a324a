"""Dates as a club counts them: an evening lasts until six the next morning, in its time zone."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.common.problems import Problem
from scoring.models import Club

MORNING = 6
FIRST_DAY, LAST_DAY = date(1000, 1, 1), date(2999, 12, 31)


def local(club: Club, moment: datetime) -> datetime:
    return moment.astimezone(ZoneInfo(club.time_zone))


def utc_offset(club: Club, moment: datetime) -> int:
    """In minutes. A phone is given this and not the zone's name, which an old one may not know."""
    offset = local(club, moment).utcoffset() or timedelta()
    return offset // timedelta(minutes=1)


def evening_of(club: Club, moment: datetime) -> date:
    return (local(club, moment) - timedelta(hours=MORNING)).date()


def tonight(club: Club) -> date:
    return evening_of(club, timezone.now())


@dataclass(frozen=True)
class Period:
    """From the evening of `since` to the evening of `until`, both included."""

    club: Club
    since: date = FIRST_DAY
    until: date = LAST_DAY

    def __post_init__(self) -> None:
        for field in "since", "until":
            _require_four_digits(getattr(self, field), field=field)
        if self.since > self.until:
            raise Problem("bad_period", _("The period ends before it begins."), field="until")

    @classmethod
    def asked(cls, club: Club, since: date | None = None, until: date | None = None) -> "Period":
        """Tonight, unless a date is given."""
        if not since and not until:
            return cls(club, tonight(club))
        return cls(club, since or FIRST_DAY, until or LAST_DAY)

    @property
    def start(self) -> datetime:
        return self._morning_of(self.since)

    @property
    def end(self) -> datetime:
        return self._morning_of(self.until + timedelta(days=1))

    def holds(self, field: str) -> Q:
        return Q(**{f"{field}__gte": self.start, f"{field}__lt": self.end})

    def _morning_of(self, day: date) -> datetime:
        return datetime.combine(day, time(MORNING), ZoneInfo(self.club.time_zone))


def require_past(club: Club, evening: date) -> None:
    """For a date that a person states, which is kept however old it is."""
    _require_four_digits(evening, field="date")
    if evening > tonight(club):
        detail = _("The evening of %(date)s is in the future.") % {"date": f"{evening:%d.%m.%Y}"}
        raise Problem("future_date", detail, field="date")


def _require_four_digits(day: date, *, field: str) -> None:
    if not FIRST_DAY <= day <= LAST_DAY:
        raise Problem("bad_date", _("Check the year: type it in four digits."), field=field)


def believed(said: datetime | None, not_before: datetime | None = None) -> datetime | None:
    """What a phone's clock said, unless that is the future, over a year ago, or out of order."""
    now = timezone.now()
    is_sound = said and now - timedelta(days=365) <= said <= now and said >= (not_before or said)
    return said if is_sound else None


def iso(moment: datetime | None) -> str | None:
    return moment.isoformat() if moment else None
