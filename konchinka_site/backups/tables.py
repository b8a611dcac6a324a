"""Our tables as they stand after given migrations, which need not be this release's."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from django.db import connections, models
from django.db.migrations.loader import MigrationLoader

FORMAT = 1
APPS = ["scoring", "tournaments"]
BATCH = 1000

Migration = tuple[str, str]
Model = type[models.Model]


def applied(database: str) -> list[Migration]:
    loader = MigrationLoader(connections[database])
    return sorted(each for each in loader.applied_migrations if each[0] in APPS)


def known() -> set[Migration]:
    return {each for each in MigrationLoader(None).graph.nodes if each[0] in APPS}


def models_after(migrations: Sequence[Migration]) -> list[Model]:
    state = MigrationLoader(None).graph.make_state(list(migrations))
    return list(state.apps.get_models())


def columns(model: Model) -> list[str]:
    """Without a counter for a key: nothing refers to one, and the next database has its own."""
    fields = model._meta.concrete_fields
    return [field.attname for field in fields if not isinstance(field, models.AutoField)]


def rows(model: Model, database: str, **only: Any) -> Iterator[tuple[Any, ...]]:
    found = model._default_manager.using(database).filter(**only).order_by("pk")
    return found.values_list(*columns(model)).iterator(BATCH)


def insert(model: Model, database: str, names: Sequence[str], values: Iterable[Any]) -> None:
    made = (model(**dict(zip(names, row, strict=True))) for row in values)
    while batch := list(islice(made, BATCH)):
        model._default_manager.using(database).bulk_create(batch)


def path_to_club(model: Model) -> str:
    if model._meta.label_lower == "scoring.club":
        return "pk"
    owner = next(
        field for field in model._meta.concrete_fields if field.is_relation and not field.null
    )
    return f"{owner.name}__{path_to_club(owner.related_model)}"  # type: ignore[arg-type]
