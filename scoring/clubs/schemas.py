from typing import NotRequired, TypedDict
from uuid import UUID

from scoring.clubs import log
from scoring.common import money
from scoring.models import Club, FormerId, Key, LogEntry


class ClubJson(TypedDict):
    id: UUID
    name: str
    currency: str
    time_zone: str


class KeyJson(TypedDict):
    id: UUID
    role: str
    label: str
    key: str


class FirstKeysJson(TypedDict):
    organiser: str
    member: str
    viewer: str


class NewClubJson(ClubJson):
    keys: FirstKeysJson


class SameClubJson(ClubJson):
    keys: NotRequired[FirstKeysJson]


def club_json(club: Club) -> ClubJson:
    return ClubJson(id=club.pk, name=club.name, currency=club.currency, time_zone=club.time_zone)


def key_json(key: Key) -> KeyJson:
    return KeyJson(id=key.pk, role=key.role, label=key.label, key=key.secret)


class CurrencyJson(TypedDict):
    code: str
    sign: str
    decimals: int


def currency_json(club: Club) -> CurrencyJson:
    return CurrencyJson(code=club.currency, sign=money.sign(club.currency), decimals=club.decimals)


class LogEntryJson(TypedDict):
    at: str
    action: str
    text: str
    role: str | None
    link: str
    browser: str | None
    by: UUID | None


def log_json(entries: list[LogEntry], club: Club) -> list[LogEntryJson]:
    former = FormerId.objects.filter(pk__in=[entry.by for entry in entries if entry.by])
    merged: dict[UUID | None, UUID] = dict(former.values_list("pk", "player"))
    return [
        LogEntryJson(
            at=entry.at.isoformat(),
            action=entry.action,
            text=log.in_words(entry, club),
            role=entry.role or None,
            link=entry.key.label if entry.key else "",
            browser=entry.browser or None,
            by=merged.get(entry.by, entry.by),
        )
        for entry in entries
    ]
