"""A write only notes which figures it has made stale. `tasks.catch_up` finds them by itself."""

from contextlib import suppress
from typing import Any

from django.db.models import Case, Value, When
from django.utils import timezone

from scoring.common.locks import locked
from scoring.common.problems import Problem
from scoring.common.versions import changed
from scoring.models import Club
from tournaments.models import Season, Tournament
from tournaments.models.computed import Computed


def outdate(row: Computed, *counters: str, **fields: Any) -> None:
    """As `changed`, for a row whose figures must be worked out again."""
    since = row.stale_since or timezone.now()
    changed(row, "results_version", *counters, stale_since=since, **fields)


def caught_up(row: Tournament | Season, **figures: Any) -> None:
    """Stores what was worked out from the row as it was read, unless something newer is there."""
    version = row.results_version
    since = Case(When(results_version=version, then=None), default=Value(timezone.now()))
    with suppress(Problem), locked(Club(pk=row.club_id)):  # the club may have been deleted
        older = type(row)._default_manager.filter(pk=row.pk, computed_version__lt=version)
        older.update(**figures, computed_version=version, stale_since=since)
