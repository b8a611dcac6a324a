"""Time zones, as people know them."""

import re
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel.core import get_global
from babel.dates import get_timezone_location
from django.utils import timezone
from django.utils.translation import get_language

known = cache(available_timezones)


def choices(present: str) -> list[tuple[str, str]]:
    """A city and the time there now. Of a zone's several names, only one is offered."""
    zones = {zone for zone in get_global("zone_territories") if re.match("(?!Etc).*/", zone)}
    same = get_global("zone_aliases").get(present)
    cities = {zone: _city(zone, get_language()) for zone in (zones & known()) - {same} | {present}}
    return [(zone, in_words(zone)) for zone in sorted(cities, key=cities.__getitem__)]


def in_words(zone: str) -> str:
    return f"{_city(zone, get_language())}, {timezone.localtime(timezone=ZoneInfo(zone)):%H:%M}"


@cache
def _city(zone: str, language: str) -> str:
    return get_timezone_location(ZoneInfo(zone), language, return_city=True)
