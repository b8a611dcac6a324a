"""Records that a backup shares with a club that stays.

Phones choose ids. After a loss, one may have taken its match, with its players or its key, to a
new club. The backup's club keeps the ids, so that its links work, and the other gets new ones.
"""

import json
import re
from collections.abc import Collection, Iterator
from functools import partial
from typing import Any, NamedTuple
from uuid import UUID, uuid4

from django.db import models
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from konchinka_site.backups import tables
from scoring.models import Club, Key, Match
from scoring.models.clubs import new_secret

ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
MATCHES_NAMED = 5


class Clash(NamedTuple):
    club: Club
    """The one that was here."""
    matches: list[str]

    @property
    def sentence(self) -> StrOrPromise:
        if not self.matches:
            sentence = _(
                "“{}” shared a link or some records with the restored club, and now has its own."
            )
            return format_lazy(sentence, self.club)
        sentence = _(
            "These matches are now both in the restored club and in “{}”: {}. "
            "Void each in one of the two, or its money counts twice."
        )
        named = self.matches[:MATCHES_NAMED]
        if len(self.matches) > MATCHES_NAMED:
            named.append(f"… ({len(self.matches)})")
        return format_lazy(sentence, self.club, "; ".join(named))


def resolve(database: str, leaving: Collection[UUID]) -> list[Clash]:
    """Copies each club that clashes into that database, with new ids, to be restored with it."""
    if not Club.objects.exclude(pk__in=leaving).exists():
        return []
    shared: dict[UUID, set[Any]] = {}
    for model in tables.models_after(tables.known_migrations()):
        for column in _unique_columns(model):
            for club_id, value in _in_both(model, column, database):
                if club_id not in leaving:
                    shared.setdefault(club_id, set()).add(value)
    clashes = []
    for club in Club.objects.filter(pk__in=shared):
        values = shared[club.pk]
        _pass_on_revocations(club, database)
        new = {str(old): str(uuid4()) if isinstance(old, UUID) else new_secret() for old in values}
        tables.transfer("default", database, clubs=[club.pk], convert=partial(_renamed, new=new))
        in_order = club.matches.order_by("started_at")
        clashes.append(Clash(club, [players_of(match) for match in in_order if match.pk in values]))
    return clashes


def players_of(match: Match) -> str:
    return " – ".join(match.seats.values_list("player__name", flat=True))


def _unique_columns(model: tables.Model) -> list[str]:
    """Its own id, and a key's secret."""
    return [
        field.attname
        for field in model._meta.concrete_fields
        if field.unique and isinstance(field, models.UUIDField | models.CharField)
    ]


def _in_both(model: tables.Model, column: str, database: str) -> Iterator[tuple[UUID, Any]]:
    """Each value with the club that has it here."""
    arriving = model._default_manager.using(database).values_list(column, flat=True)
    for batch in tables.batches(arriving.iterator()):
        here = model._default_manager.filter(**{f"{column}__in": batch})
        yield from here.values_list(tables.path_to_club(model), column)


def _pass_on_revocations(club: Club, database: str) -> None:
    for key in club.keys.exclude(revoked_at=None):
        same = Key.objects.using(database).filter(secret=key.secret, revoked_at=None)
        same.update(revoked_at=key.revoked_at)


def _renamed(value: Any, new: dict[str, str]) -> Any:
    if isinstance(value, dict | list):  # a JSON column names players and matches too
        return json.loads(ID.sub(lambda old: new.get(old[0], old[0]), json.dumps(value)))
    return new.get(str(value), value)
