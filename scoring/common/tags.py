from datetime import datetime
from functools import cache

from django import template
from django.utils.formats import date_format
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from lucide.templatetags.lucide import lucide

from scoring.common.evenings import evening_of, local
from scoring.models import Club

register = template.Library()


@register.simple_tag(name="icon")
@cache
def icon(name: str) -> SafeString:
    """One of lucide.dev's. It is never the only label of a control."""
    return mark_safe(lucide(name, size=None, **{"class": "lucide", "aria-hidden": "true"}))


@register.simple_tag
def evening(club: Club, moment: datetime, form: str = "j E Y") -> str:
    """The date that a match goes by, which after midnight is still the day before."""
    return date_format(evening_of(club, moment), form)


@register.simple_tag
def time_of_evening(club: Club, moment: datetime) -> str:
    """To stand beside an evening's date, where a bare 00:20 would be a day too early."""
    on_the_clock = local(club, moment)
    time = f"{on_the_clock:%H:%M}"
    if on_the_clock.date() == evening_of(club, moment):
        return time
    return _("that night at %(time)s") % {"time": time}


@register.simple_tag
def evening_and_time(club: Club, moment: datetime, form: str = "j E Y") -> str:
    return f"{evening(club, moment, form)}, {time_of_evening(club, moment)}"
