"""Our tables as they are after given migrations, which need not be this release's.

Django does not document its migration loader. Its version is pinned, and every restore tests this.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any, TypeVar

from django.db import connections, models
from django.db.migrations.loader import MigrationLoader

FORMAT = 1
APPS = ["scoring", "tournaments"]
BATCH = 1000

Migration = tuple[str, str]
Model = type[models.Model]
Item = TypeVar("Item")


def applied_migrations() -> list[Migration]:
    loader = MigrationLoader(connections["default"])
    return sorted((app, name) for app, name in loader.applied_migrations if app in APPS)


def known_migrations() -> list[Migration]:
    loader = MigrationLoader(None)
    return sorted((app, name) for app, name in loader.graph.nodes if app in APPS)


def models_after(migrations: Sequence[Migration]) -> list[Model]:
    return list(_models_after(tuple(sorted(migrations))))


@lru_cache(4)
def _models_after(migrations: tuple[Migration, ...]) -> tuple[Model, ...]:
    state = MigrationLoader(None).graph.make_state(list(migrations))
    return tuple(state.apps.get_models())


def columns(model: Model) -> list[str]:
    """An automatic id is left out, unless other rows refer to it."""
    fields = model._meta.concrete_fields
    if _has_automatic_id(model) and not _is_referred_to(model):
        return [field.attname for field in fields if not field.primary_key]
    return [field.attname for field in fields]


def rows(model: Model, database: str, clubs: Iterable[Any] | None = None) -> Iterator[Any]:
    """Of the clubs with these ids, or of all."""
    found = model._default_manager.using(database).order_by("pk")
    if clubs is not None:
        found = found.filter(**{f"{path_to_club(model)}__in": clubs})
    return found.values_list(*columns(model)).iterator(BATCH)


def insert(model: Model, database: str, *, names: Sequence[str], values: Iterable[Any]) -> None:
    made = (model(**dict(zip(names, row, strict=True))) for row in values)
    for batch in batches(made):
        model._default_manager.using(database).bulk_create(batch)


def transfer(
    source: str,
    target: str,
    *,
    clubs: Iterable[Any] | None = None,
    convert: Callable[[Any], Any] = lambda value: value,
) -> None:
    """From one database to another, which hands out its own automatic ids, in the same order."""
    new_ids: dict[Any, dict[int, int]] = {}
    all_models = models_after(known_migrations())
    for model in sorted(all_models, key=_needs_new_ids, reverse=True):
        names = columns(model)
        links = [field for field in model._meta.concrete_fields if field.related_model in new_ids]
        renumbered: dict[int, int] = {}
        for batch in batches(rows(model, source, clubs)):
            values = [dict(zip(names, map(convert, row), strict=True)) for row in batch]
            for row in values:
                for field in links:
                    row[field.attname] = new_ids[field.related_model].get(row[field.attname])
            old_ids = [row.pop("id") for row in values] if _needs_new_ids(model) else []
            made = model._default_manager.using(target).bulk_create(model(**row) for row in values)
            renumbered.update(zip(old_ids, (row.pk for row in made), strict=False))
        if renumbered:
            new_ids[model] = renumbered


def _needs_new_ids(model: Model) -> bool:
    return _has_automatic_id(model) and _is_referred_to(model)


def _has_automatic_id(model: Model) -> bool:
    return isinstance(model._meta.pk, models.AutoField)


def _is_referred_to(model: Model) -> bool:
    return any(not field.concrete for field in model._meta.get_fields(include_hidden=True))


def batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    rest = iter(items)
    while batch := list(islice(rest, BATCH)):
        yield batch


def path_to_club(model: Model) -> str:
    """The lookup that gives a row's club, such as `match__club__pk`."""
    if model._meta.label_lower == "scoring.club":
        return "pk"
    fields = model._meta.concrete_fields
    owner = next(field for field in fields if field.is_relation and not field.null)
    return f"{owner.name}__{path_to_club(owner.related_model)}"  # type: ignore[arg-type]
