from typing import Any, NamedTuple

from django import template
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from scoring.clubs.access import Access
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
    """On a phone, one that has no use yet waits in the menu for whoever may give it one."""
    if not access or not access.opens_the_club:
        return []
    club = access.club

    def tab(name: str, label: str, icon: str, *, has_use: bool = True, opens: str = "") -> Tab:
        url = reverse(opens or name, args=[club.pk])
        return Tab(name, label, icon, url, is_shown=has_use or name == present)

    tabs = [tab("club", pgettext("tab", "Play"), "club")]
    if access.is_member:
        tabs.append(tab("settle", _("Settle up"), "wallet", has_use=club.currency_fixed))
    holds_events = bool(access.runs_the_evening and club.name) or club.tournaments.exists()
    if access.runs_the_evening or holds_events:
        tabs.append(tab("tournaments", _("Tournaments"), "trophy", has_use=holds_events))
    tabs.append(tab("roster", _("Players"), "users", opens="results"))
    if access.is_member:
        tabs.append(tab("log", _("The log"), "history", has_use=False))
    if access.is_member and club.name:
        tabs.append(tab("here", _("Who is here"), "user-check", has_use=False))
    if club.name:
        tabs.append(tab("evening-screen", _("Wall screen"), "monitor", has_use=False))
    return tabs


@register.filter
def home_url(access: Access | None) -> str:
    return reverse("club", args=[access.club.pk]) if access and access.opens_the_club else "/"


@register.simple_tag(takes_context=True)
def has_ladder(context: dict[str, Any]) -> bool:
    return ladder.has_use(context["club"])
