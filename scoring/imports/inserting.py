"""Inserts many rows that differ in only a few fields.

`bulk_create` builds a model and prepares every field for each row, which took most of an import.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import connections, models


def insert(template: models.Model, rows: Sequence[Mapping[str, Any]]) -> None:
    """Each row has the values, by `attname`, in which it differs from the template."""
    database, meta = connections["default"], template._meta
    fields = [each for each in meta.concrete_fields if not isinstance(each, models.AutoField)]
    shared = {
        field.attname: field.get_db_prep_save(getattr(template, field.attname), database)
        for field in fields
    }

    def prepared(row: Mapping[str, Any], field: "models.Field[Any, Any]") -> Any:
        if field.attname in row:
            return field.get_db_prep_save(row[field.attname], database)
        return shared[field.attname]

    quote = database.ops.quote_name
    names = ", ".join(quote(str(field.column)) for field in fields)
    places = ", ".join("%s" for _field in fields)
    with database.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {quote(meta.db_table)} ({names}) VALUES ({places})",
            [[prepared(row, field) for field in fields] for row in rows],
        )
