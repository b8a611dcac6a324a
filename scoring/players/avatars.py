"""How a player is known at a glance: a colour, an initial, and a name that fits a column.

`static/common/people.js` does the same on a phone, and `tests/cases/names.json` holds both to it.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

from scoring.models import Player

COLOURS = 24
"""`static/common/styles/1-theme.css` says what they look like."""
LONGEST_WORD = 12
VOWELS = "аеёиоуыэюяьъйaeiouy"
STANDS_ALONE = re.compile(r"[^0-9.]{3,}")
"""Not a number, nor initials."""
NAMES_KEPT = 4096


def least_used(taken: Iterable[int]) -> Iterator[int]:
    """Colours for newcomers, so that a small club has none twice."""
    uses = Counter(taken)
    while True:
        colour = min(range(COLOURS), key=lambda each: uses[each])
        uses[colour] += 1
        yield colour


def as_wished(wishes: Sequence[int | None], taken: Iterable[int]) -> list[int]:
    """Newcomers keep the colours that they had on a phone, where those are free.

    >>> as_wished([0, 1, None, 1], taken=[0])
    [2, 1, 3, 4]
    """
    used = list(taken)
    kept = {}
    for at, wish in enumerate(wishes):
        if wish is not None and wish not in used:
            kept[at] = wish
            used.append(wish)
    others = least_used(used)
    return [kept[at] if at in kept else next(others) for at in range(len(wishes))]


def apart(colours: Sequence[int]) -> list[int]:
    """At one table. In a large club two may have one colour, and then the later borrows another.

    >>> apart([5, 0, 5])
    [5, 0, 1]
    """
    spare = (colour for colour in range(COLOURS) if colour not in colours)
    return [next(spare) if colour in colours[:at] else colour for at, colour in enumerate(colours)]


def initial(name: str) -> str:
    letters = (char for char in name if char.isalnum())
    return "".join(islice(letters, 1)).upper()[:1] or name[:1]


class ShortNames:
    """For one page, given everyone whom it names, so that a short name there means one person."""

    def __init__(self, players: Iterable[Player]) -> None:
        names = list({player.name for player in players})
        self._short = dict(zip(names, short_names(names), strict=True))

    def of(self, player: Player) -> str:
        return self._short.get(player.name, player.name)


def short_names(names: Sequence[str]) -> list[str]:
    """Each as short as tells it from the others.

    >>> short_names(["Анна Котова", "Александр Иванов", "Александр Ильин"])
    ['Анна', 'Александр Ив.', 'Александр Ил.']
    """
    uses = Counter(form for name in names for form in _answers_to(name))
    shortened = []
    for name in names:
        own = (form for form in _best_first(name.split()) if uses[_folded(form)] == 1)
        shortened.append(next(own, name))
    return shortened


@lru_cache(NAMES_KEPT)
def _answers_to(name: str) -> frozenset[str]:
    """All that could be taken for this name, whichever of its words comes first."""
    words = name.split()
    orders = [words[at:] + words[:at] for at in range(len(words))]
    return frozenset(_folded(form) for order in orders for form in _best_first(order))


def _best_first(words: list[str]) -> Iterator[str]:
    first, *others = words
    short = _abbreviated(first)
    yield short
    if others:
        for length in range(1, min(len(others[0]), 5) - 1):
            yield f"{short} {others[0][:length]}."
        yield f"{short} {_abbreviated(others[0])}"
    for word in reversed(words):  # a surname alone, which is mostly last
        if STANDS_ALONE.fullmatch(word):
            yield _abbreviated(word)
            yield _contracted(word)
            yield word
    yield " ".join(words)


def _folded(form: str) -> str:
    return form.lower().replace("ё", "е")


def _abbreviated(word: str) -> str:
    """A word that no column has room for ends at a consonant, as abbreviations do."""
    if len(word) <= LONGEST_WORD or "-" in word:
        return word
    return word[: LONGEST_WORD - 3].rstrip(VOWELS) + "."


def _contracted(word: str) -> str:
    """For long surnames that differ only in their endings."""
    if _abbreviated(word) == word:
        return word
    return f"{word[:6]}-{word[-4:]}"
