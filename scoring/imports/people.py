"""Who is who in a file. An answer is remembered, so the next file does not need it again."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from scoring.common.grids.rows import too_large
from scoring.common.names import clean_name, name_key
from scoring.models import Club
from scoring.players import roster, who_is_who
from scoring.players.lists import doubles

MOST_NAMES = 2000


class Person(NamedTuple):
    """A player of the club, or with no `id` one who would be added."""

    name: str
    key: str
    id: UUID | None


@dataclass(frozen=True)
class People:
    club: Club
    by_name: dict[str, Person]
    """By each name in the file."""
    known_names: list[str]

    @classmethod
    def named(cls, club: Club, names: Iterable[str], answers: Mapping[str, str]) -> "People":
        """`answers` give a name in the file its name in the club, where that may be a new one."""
        guesses = who_is_who.guess(club, dict.fromkeys(names), certain={})
        if len(guesses) > MOST_NAMES:
            detail = _("A file can have %(most)s different names at most.")
            raise too_large(detail % {"most": MOST_NAMES})
        players = [Person(*row) for row in club.players.values_list("name", "name_key", "pk")]
        by_id = {player.id: player for player in players}
        by_key = {player.key: player for player in players}
        answered = {name_key(name): answer for name, answer in answers.items() if name_key(answer)}
        by_name = {}
        for name, guessed in guesses.items():
            answer = answered.get(name_key(name))
            if guessed in by_id and not answer:
                by_name[name] = by_id[guessed]
            else:
                called = clean_name(answer or name, field="who")
                key = name_key(called)
                by_name[name] = by_key.setdefault(key, Person(called, key, None))
        return cls(club, by_name, [player.name for player in players])

    @cached_property
    def similar(self) -> dict[str, str]:
        """For a new player's name, another that may be the same person's."""
        return doubles.similar([each.name for each in self.by_name.values()], self.known_names)

    def add(self, names: Iterable[str]) -> tuple[dict[str, UUID], list[UUID]]:
        """Gives everyone's id by their name in the file, and the ids of those who are new."""
        names = list(dict.fromkeys(names))
        people = [self.by_name[name] for name in names]
        before = set(self.club.players.values_list("pk", flat=True))
        players = roster.named(self.club, [person.name for person in people])
        who_is_who.remember(self.club, names, players)
        ids = {name: player.pk for name, player in zip(names, players, strict=True)}
        return ids, [each for each in dict.fromkeys(ids.values()) if each not in before]
