"""The reads behind every poll and every deal.

Building a query through the ORM takes several times as long as running one of these.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar
from uuid import UUID, uuid4

from django.db.models import Model, Q, QuerySet

from scoring.models.clubs import Club, Key, Player
from scoring.models.matches import EntryRow, Match

Row = TypeVar("Row", bound=Model)


def prepared(query: Callable[..., QuerySet[Row]]) -> Callable[..., list[Row]]:
    """A query of one model by ids alone, which is built once and then given other ids."""

    @cache
    def built(count: int) -> tuple[list[UUID], type[Row], str, Sequence[Any]]:
        rows = query(*(stand_ins := [uuid4() for _ in range(count)]))
        return stand_ins, rows.model, *rows.query.sql_with_params()

    def run(*ids: UUID) -> list[Row]:
        stand_ins, model, sql, values = built(len(ids))
        given: dict[Any, Any] = dict(zip(stand_ins, ids, strict=True))
        given |= {old.hex: new.hex for old, new in given.items()}  # as SQLite has them
        return list(model._default_manager.raw(sql, [given.get(each, each) for each in values]))

    return run


def prepared_one(query: Callable[..., QuerySet[Row]]) -> Callable[..., Row | None]:
    run = prepared(query)
    return lambda *ids: next(iter(run(*ids)), None)


club = prepared_one(lambda pk: Club.objects.filter(pk=pk))
match = prepared_one(lambda pk: Match.objects.filter(pk=pk))
player = prepared_one(
    lambda club, pk: Player.objects.filter(Q(pk=pk) | Q(former_ids=pk), club=club).order_by()
)
players_of = prepared(lambda pk: Player.objects.filter(seats__match=pk).order_by("seats__number"))
entries_of = prepared(lambda pk: EntryRow.objects.filter(match=pk).order_by("position"))
_keys = prepared(lambda *ids: Key.objects.filter(secret__in=[x.hex for x in ids], revoked_at=None))


def live_keys(secrets: Sequence[str]) -> list[Key]:
    return _keys(*map(UUID, secrets))  # a secret has the form of an id


def locked_club(club_id: UUID) -> Club | None:
    """Raising its pulse is what locks the row."""
    raising = "UPDATE scoring_club SET pulse = pulse + 1 WHERE id = %s RETURNING *"
    return next(iter(Club.objects.raw(raising, [club_id.hex])), None)
