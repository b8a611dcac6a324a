"""The one way to say "this changed". Pages that poll are redrawn only when a version has risen.

A row's `version` covers what is shown of it. A club's covers what all of its sheets and boards
show, such as names, and its `ledger_version` covers money.
"""

import secrets
from typing import Any
from uuid import UUID

from django.db.models import F, Model, QuerySet
from django.utils import timezone

from scoring.common.locks import require_lock
from scoring.models import Club


def changed(row: Model, *counters: str, **fields: Any) -> None:
    """Stores `fields` and raises `counters`, by default `version`, so that neither goes alone."""
    same = type(row)._default_manager.filter(pk=row.pk)
    all_changed(getattr(row, "club_id", row.pk), same, *counters, **fields)
    vars(row).update(fields, **{name: getattr(row, name) + 1 for name in counters or ["version"]})


def all_changed(club_id: UUID, rows: QuerySet[Any], *counters: str, **fields: Any) -> int:
    """Gives the number of rows."""
    require_lock(club_id)
    return rows.update(**fields, **{name: F(name) + 1 for name in counters or ["version"]})


def start_afresh(clubs: QuerySet[Club]) -> None:
    """After a restore versions have gone back, and an ETag on a phone must not fit by chance."""
    clubs.update(
        version=secrets.randbits(30), pulse=secrets.randbits(30), restored_at=timezone.now()
    )
