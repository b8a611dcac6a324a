"""Whether a new name may be somebody whom the club already has."""

import re
from collections.abc import Iterable

from scoring.common.names import name_key
from scoring.models import Player

# Latin letters that pass for Russian ones, as capitals or as small letters.
ALIKE = str.maketrans("abcehkmoptxy", "авсенкмортху")


def likeness(name: str) -> tuple[str, ...]:
    """
    >>> likeness("Соколов, Пётр (опоздаю)") == likeness("Пeтр Соколов")
    True
    """
    words = re.findall(r"\w+", re.sub(r"\([^()]*\)", " ", name_key(name)))
    return tuple(sorted(word.translate(ALIKE) for word in words))


def similar(new: Iterable[Player], known: Iterable[Player]) -> dict[Player, Player]:
    alike = {likeness(player.name): player for player in known}
    return {each: alike[key] for each in new if (key := likeness(each.name)) and key in alike}
