"""The periods that results are shown for: an evening, a month, a year and all time."""

from calendar import monthrange
from datetime import date
from typing import Literal

from django.db.models import QuerySet
from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from scoring.common.evenings import Period, evening_of, tonight
from scoring.models import Club, Match

Span = Literal["evening", "month", "year", "all"]


def around(club: Club, span: Span, day: date) -> Period:
    match span:
        case "evening":
            return Period(club, day, day)
        case "month":
            days = monthrange(day.year, day.month)[1]
            return Period(club, day.replace(day=1), day.replace(day=days))
        case "year":
            return Period(club, date(day.year, 1, 1), date(day.year, 12, 31))
        case "all":
            return Period(club)


def latest_evening(club: Club) -> date:
    """The last one that has a result, or else tonight."""
    return _first_evening(club, _finished(club).order_by("-finished_at")) or tonight(club)


def evening_before(period: Period) -> date | None:
    """The nearest that has a result, so that nobody leafs through empty pages."""
    earlier = _finished(period.club).filter(finished_at__lt=period.start)
    return _first_evening(period.club, earlier.order_by("-finished_at"))


def evening_after(period: Period) -> date | None:
    later = _finished(period.club).filter(finished_at__gte=period.end)
    return _first_evening(period.club, later.order_by("finished_at"))


def in_words(period: Period) -> str:
    """For a period that `around` gave."""
    if period == Period(period.club):
        return _("All time")
    if period.since == period.until:
        is_this_year = period.since.year == tonight(period.club).year
        return date_format(period.since, "j E" if is_this_year else "j E Y")
    if period.since.month == period.until.month:
        return capfirst(date_format(period.since, "F Y"))
    return _("The year %(year)s") % {"year": period.since.year}


def _finished(club: Club) -> QuerySet[Match]:
    # A filter on the status would draw SQLite to an index that is in another order.
    return club.matches.filter(finished_at__isnull=False, winner__isnull=False)


def _first_evening(club: Club, matches: QuerySet[Match]) -> date | None:
    moment = matches.values_list("finished_at", flat=True).first()
    return evening_of(club, moment) if moment else None
