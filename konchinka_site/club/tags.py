from typing import Any, NamedTuple

from django import template
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from scoring.clubs.access import Access
from scoring.common import money
from scoring.models import Role
from tournaments.ladder import ladder

register = template.Library()


class Tab(NamedTuple):
    name: str
    label: str
    icon: str
    url: str
    is_shown: bool


@register.simple_tag
def club_tabs(access: Access | None, present: str) -> list[Tab]:
    """One that has no use yet is not shown, and waits in the menu for whoever may give it one."""
    if not access or access.role == Role.TABLE or not present:
        return []
    club, sign = access.club, money.sign(access.club.currency)
    holds_events = bool(access.is_organiser and club.name) or club.tournaments.exists()
    tabs = [
        ("club", pgettext("tab", "Play"), "♣", True, True),
        ("settle", _("Settle up"), sign, access.is_member, club.currency_fixed),
        ("tournaments", _("Tournaments"), "♛", access.is_organiser or holds_events, holds_events),
        ("roster", _("Players"), "☰", True, True),
    ]
    return [
        Tab(name, label, icon, reverse(name, args=[club.pk]), has_use or name == present)
        for name, label, icon, may, has_use in tabs
        if may
    ]


@register.simple_tag(takes_context=True)
def has_ladder(context: dict[str, Any]) -> bool:
    return ladder.has_use(context["club"])
