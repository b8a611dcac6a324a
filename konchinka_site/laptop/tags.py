from datetime import datetime

from django import template
from django.utils.formats import date_format
from tzlocal import get_localzone

register = template.Library()


@register.filter
def moment(at: datetime) -> str:
    """By this computer's own clock."""
    return date_format(at.astimezone(get_localzone()), "j E Y, H:i")
