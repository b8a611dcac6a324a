"""Asking before one person is added twice, as «Юрий» beside «Юрий Чернов»."""

import re

from django.utils.translation import gettext as _

from scoring.clubs.access import Access
from scoring.common.names import clean_name, isolated, name_key

MOST_NAMED = 5


def may_be_one(one: str, other: str) -> bool:
    """Whether one name is the other with words added, or in another order.

    `static/common/people.js` does the same on a phone.
    """
    fewer, more = sorted([_words(one), _words(other)], key=len)
    return bool(fewer) and set(fewer) <= set(more)


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name_key(name))


def ask_about(access: Access, typed: str) -> None:
    name = clean_name(typed)
    players = access.club.players
    if players.filter(name_key=name_key(name)).exists():
        return  # no answer would help: adding refuses it
    known = players.order_by("name_key").values_list("name", flat=True)
    if alike := [each for each in known if may_be_one(name, each)]:
        detail = _("The club already has: %(names)s. Add “%(name)s” as another player?")
        names = ", ".join(map(isolated, alike[:MOST_NAMED]))
        access.confirmed.require("similar_name", detail % {"names": names, "name": isolated(name)})
