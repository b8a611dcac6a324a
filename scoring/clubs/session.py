"""The keys that a browser holds. They are in one signed cookie, which has room for 4 KB."""

import re

from django.http import HttpRequest
from django.utils.translation import gettext as _

from scoring.clubs.senders import browser_tag
from scoring.common.problems import conflict
from scoring.models import Key, Role

# Each kind has its own room, so that none pushes out a key that cannot be asked for again.
MOST_TABLE_KEYS, MOST_SHARED_KEYS, MOST_OWN_KEYS = 20, 30, 60


def held(request: HttpRequest) -> list[str]:
    """The latest used come first."""
    return list(request.session.get("keys", []))


def hold(request: HttpRequest, secret: str) -> None:
    """Puts a key first, which also starts the cookie's year afresh."""
    secrets = list(dict.fromkeys([secret, *held(request)]))
    club_keys = [each for each in secrets if is_club_key(each)]
    table_keys = [each for each in secrets if not is_club_key(each)]
    if len(club_keys) > MOST_SHARED_KEYS:
        club_keys = _worth_keeping(club_keys)
    request.session["keys"] = club_keys + table_keys[:MOST_TABLE_KEYS]
    browser_tag(request)


def drop(request: HttpRequest, secrets: set[str]) -> None:
    request.session["keys"] = [each for each in held(request) if each not in secrets]


def is_club_key(secret: str) -> bool:
    return bool(re.fullmatch("[0-9a-f]{32}", secret))


def _worth_keeping(secrets: list[str]) -> list[str]:
    known = Key.objects.in_bulk(secrets, field_name="secret")
    working = [each for each in secrets if each in known and not known[each].revoked_at]
    own = [each for each in working if known[each].role == Role.ORGANISER]
    shared = [each for each in working if each not in own]
    if len(own) > MOST_OWN_KEYS:
        detail = _(
            "This browser already organises %(most)s clubs. Keep the link of one of them, "
            "and forget that club here."
        )
        raise conflict("too_many_clubs", detail % {"most": MOST_OWN_KEYS})
    # One that is not known may be an organiser's, in a club that is yet to be restored.
    unknown = [each for each in secrets if each not in known]
    kept = {*(own + unknown)[:MOST_OWN_KEYS], *shared[:MOST_SHARED_KEYS]}
    return [each for each in secrets if each in kept]
