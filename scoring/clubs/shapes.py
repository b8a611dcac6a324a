from typing import TypedDict
from uuid import UUID

from scoring.common import money
from scoring.models import Club, Key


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
