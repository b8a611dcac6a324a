from contextlib import suppress
from typing import Any
from uuid import UUID

from babel.numbers import get_currency_precision, is_currency
from django.db import IntegrityError
from django.dispatch import Signal
from django.utils.translation import gettext as _

from scoring.clubs import log, zones
from scoring.clubs.access import Access, Keyring
from scoring.common import problems
from scoring.common.locks import locked, writing
from scoring.common.names import clean_name
from scoring.common.problems import Problem, conflict
from scoring.common.versions import changed
from scoring.models import Club, Key, Role

DEFAULT_ZONE = "Europe/Moscow"
deleting = Signal()  # the site saves a copy first


@writing()
def found(
    name: str = "", currency: str = "RUB", time_zone: str = DEFAULT_ZONE, **fields: Any
) -> Club:
    """A new club with one key of each kind. A quick game's club has no name until it gets one."""
    club = Club.objects.create(
        name=name and clean_name(name), time_zone=_zone(time_zone), **_currency(currency), **fields
    )
    roles = Role.ORGANISER, Role.MEMBER, Role.VIEWER
    Key.objects.bulk_create(Key(club=club, role=role) for role in roles)
    with locked(club):
        log.record(Access(club, Role.ORGANISER), "club.founded")
    return club


@writing()
def found_for(ring: Keyring, name: str, currency: str, time_zone: str) -> Club:
    """If the browser has no room for its key, there is no club."""
    club = found(name, currency, time_zone)
    ring.hold(club.keys.get(role=Role.ORGANISER).secret)
    return club


def found_once(
    club_id: UUID, name: str, currency: str = "RUB", time_zone: str = DEFAULT_ZONE
) -> tuple[Club, bool]:
    """Says whether it is new: the same id may be sent again."""
    with suppress(IntegrityError):
        return found(name, currency, time_zone, pk=club_id, keys_used=False), True
    same = Club.objects.filter(
        name=clean_name(name), currency=currency.upper(), time_zone=time_zone
    )
    if not (club := same.filter(pk=club_id).first()):
        raise problems.id_reused()
    return club, False


def for_quick_games(secret: str, currency: str, time_zone: str) -> Key:
    """A club with no name, opened by a key that the phone made up, so that it can ask twice."""
    with suppress(IntegrityError), writing():
        if not Key.objects.filter(secret=secret).exists():
            club = found(currency=currency, time_zone=nearest_zone(time_zone))
            club.keys.filter(role=Role.ORGANISER).update(secret=secret)
    if not (key := Key.objects.filter(secret=secret, revoked_at=None).first()):
        raise problems.no_key()
    return key


def change(access: Access, name: str = "", currency: str = "", time_zone: str = "") -> Club:
    with locked(access.require(Role.ORGANISER).club) as club:
        before = _settings(club)
        if currency and (new := _currency(currency))["currency"] != club.currency:
            if club.currency_fixed:
                detail = _("The currency cannot change once money has been recorded in it.")
                raise conflict("currency_in_use", detail, field="currency")
            changed(club, **new)
        name = clean_name(name) if name else club.name
        changed(club, name=name, time_zone=_zone(time_zone) if time_zone else club.time_zone)
        if new_settings := [each for each in _settings(club) if each not in before]:
            log.record(access, "club.changed", settings=new_settings)
    return club


def _settings(club: Club) -> list[str]:
    return [club.name, club.currency, club.time_zone]


def delete(club: Club) -> None:
    deleting.send(Club, club=club)
    with locked(club) as club:
        club.delete()


def fix_currency(club: Club) -> None:
    """Amounts are kept in minor units, which another currency would misread."""
    if not club.currency_fixed:
        Club.objects.filter(pk=club.pk).update(currency_fixed=True)


def nearest_zone(reported: str) -> str:
    """A browser reports its zone unasked, so one that we do not know is nobody's mistake."""
    return reported if reported in zones.known() else DEFAULT_ZONE


def _currency(code: str) -> dict[str, Any]:
    if not is_currency(code.upper()):
        detail = _("There is no such currency. Use a code such as RUB or EUR.")
        raise Problem("bad_currency", detail, field="currency")
    return {"currency": code.upper(), "decimals": get_currency_precision(code.upper())}


def _zone(name: str) -> str:
    if name not in zones.known():
        detail = _("There is no such time zone. Use a name such as Europe/Moscow.")
        raise Problem("bad_time_zone", detail, field="time_zone")
    return name
