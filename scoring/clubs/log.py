"""The club's log: one entry for each change, with who made it."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from scoring.clubs.access import Access
from scoring.clubs.actions import ACTIONS
from scoring.common import money
from scoring.common.locks import require_lock
from scoring.common.names import isolated, listed
from scoring.models import Club, LogEntry, LogTag, Player, Role
from scoring.models.log import Authored


def record(access: Access, action: str, *, about: Iterable[UUID] = (), **data: Any) -> None:
    """`about` are the players whom it concerns.

    Of the `data`, an `amount` is in minor units, a `link` is a role and a label, and any other list
    is of names. A `match` or a `tournament` is the id of the page that the entry leads to.
    """
    _save(access.sign(LogEntry(club=access.club, action=action)), about, data)


def record_unsigned(club: Club, action: str) -> None:
    """For what is done on the server itself, through no link."""
    _save(LogEntry(club=club, action=action), about=(), data={})


def _save(entry: LogEntry, about: Iterable[UUID], data: dict[str, Any]) -> None:
    club = entry.club
    require_lock(club.pk)
    entry.data = {
        name: str(value) if isinstance(value, UUID) else value for name, value in data.items()
    }
    entry.save()
    names = {*ACTIONS[entry.action].topics, *map(str, about)}
    if entry.by:
        names.add(str(entry.by))
    LogTag.objects.bulk_create(LogTag(club=club, entry=entry, name=name) for name in names)


def newest_first(club: Club, tag: str = "") -> QuerySet[LogEntry]:
    """By when they were written, and not by the clock, which may have been set back."""
    if not tag:
        return club.log.select_related("key").order_by("-pk")
    tagged = LogEntry.objects.filter(tags__club=club, tags__name=tag)
    return tagged.select_related("key").order_by("-tags__entry")


def pass_on(double: Player, kept: Player) -> None:
    """After a merge, one person's entries are found under one name."""
    tags = LogTag.objects.filter(club=kept.club_id)
    with_kept = tags.filter(name=str(kept.pk)).values("entry")
    tags.filter(name=str(double.pk), entry__in=with_kept).delete()
    tags.filter(name=str(double.pk)).update(name=str(kept.pk))


def in_words(entry: LogEntry, club: Club) -> str:
    values = {name: _value_in_words(name, value, club) for name, value in entry.data.items()}
    return str(ACTIONS[entry.action].sentence % values)


def _value_in_words(name: str, value: Any, club: Club) -> str:
    if name == "amount":
        return money.spelt(value, club)
    if name == "link":
        return link_in_words(*value)
    if isinstance(value, list):
        return listed(value)
    return "—" if value == "" else isolated(value)


def link_in_words(role: str, label: str) -> str:
    kind = str(Role(role).label)
    return f"{kind} ({isolated(label)})" if label else kind


def sender_in_words(name: str, browser: str) -> str:
    device = browser and _("device %(tag)s") % {"tag": browser}
    return ", ".join(filter(None, [isolated(name), device]))


def author_in_words(row: Authored) -> str:
    """Раиса, device 7F3A · Players' link"""
    if not row.role:
        return ""
    link = link_in_words(row.role, row.key.label if row.key else "")
    return " · ".join(filter(None, [sender_in_words(row.by_name, row.browser), link]))
