from collections.abc import Iterable
from datetime import datetime

from django import template
from django.conf import settings
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from konchinka_site.backups import losses
from konchinka_site.backups.folder import Copy
from konchinka_site.laptop import run
from scoring.common.names import isolated

register = template.Library()


@register.filter
def moment(at: datetime) -> str:
    """By this computer's own clock."""
    return date_format(at.astimezone(settings.COMPUTER_ZONE), "j E Y, H:i")


@register.filter
def copy_label(copy: Copy) -> str:
    """Several can be made in one minute. Those of older releases have no number."""
    if not copy.number:
        return moment(copy.at)
    return _("%(moment)s, no. %(number)s") % {"moment": moment(copy.at), "number": copy.number}


@register.filter
def listed(names: Iterable[object]) -> str:
    return ", ".join(map(isolated, names))


@register.inclusion_tag("laptop/lost_club.html")
def lost_club_notice() -> dict[str, bool]:
    """Anyone on the network can read it, so it names no club."""
    return {"is_lost": bool(run.current and losses.found())}
