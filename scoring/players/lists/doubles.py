"""Whether a new name may be somebody who is there already."""

import re
from collections.abc import Iterable

from scoring.common.names import name_key

# Latin letters that pass for Russian ones, as capitals or as small letters.
ALIKE = str.maketrans("abcehkmoptxy", "авсенкмортху")

# Enough to tell surnames apart, and to pass over a misremembered ending of a long one.
STEM = 8

Likeness = tuple[str, ...]


def likeness(name: str) -> Likeness:
    """
    >>> likeness("Соколов, Пётр (опоздаю)") == likeness("Пeтр Соколов")
    True
    """
    words = re.findall(r"\w+", re.sub(r"\([^()]*\)", " ", name_key(name)))
    return tuple(sorted(word.translate(ALIKE) for word in words))


def similar(names: Iterable[str], known: Iterable[str]) -> dict[str, str]:
    """For the names that are not `known`: a known one that is like it, or else an earlier one.

    >>> similar(["Ли Анна", "Анна Ли", "Соколов Пётр Ильич"], known=["Пётр Соколов"])
    {'Анна Ли': 'Ли Анна', 'Соколов Пётр Ильич': 'Пётр Соколов'}
    >>> similar(["Преображенцев А.К.", "Ли Б."], known=["Антон Кузьмич Преображенский", "Анна Ли"])
    {'Преображенцев А.К.': 'Антон Кузьмич Преображенский'}
    """
    seen = _Index()
    for name in known:
        seen.add(name)
    found = {}
    for name in names:
        if name_key(name) in seen.keys:
            continue
        if other := seen.like(name):
            found[name] = other
        seen.add(name)
    return found


class _Index:
    def __init__(self) -> None:
        self.keys: set[str] = set()
        self.whole: dict[Likeness, str] = {}
        self.shortened: dict[Likeness, str] = {}
        self.initialled: dict[Likeness, str] = {}
        self.spelt_out: dict[Likeness, str] = {}

    def add(self, name: str) -> None:
        self.keys.add(name_key(name))
        if words := likeness(name):
            self.whole.setdefault(words, name)
            for fewer in _without_a_word(words):
                self.shortened.setdefault(fewer, name)
            kind = self.initialled if _has_initials(words) else self.spelt_out
            for signature in _signatures(words):
                kind.setdefault(signature, name)

    def like(self, name: str) -> str | None:
        words = likeness(name)
        found = [self.whole.get(words), self.shortened.get(words)]
        found += [self.whole.get(fewer) for fewer in _without_a_word(words)]
        other_kind = self.spelt_out if _has_initials(words) else self.initialled
        found += [other_kind.get(signature) for signature in _signatures(words)]
        return next(filter(None, found), None)


def _without_a_word(words: Likeness) -> list[Likeness]:
    """Such as a patronymic. Two words must remain: a first name alone is anybody's."""
    if len(words) < 3:
        return []
    return [words[:at] + words[at + 1 :] for at in range(len(words))]


def _has_initials(words: Likeness) -> bool:
    return any(len(word) == 1 for word in words)


def _signatures(words: Likeness) -> list[Likeness]:
    """Each word's stem with the initials of the others, since any of them may be the surname."""
    if len(words) < 2 or not all(word.isalpha() for word in words):
        return []
    found = []
    for at, word in enumerate(words):
        if len(word) > 1:
            initials = [other[0] for other in words[:at] + words[at + 1 :]]
            found.append((word[:STEM], *initials))
    return found
