import logging
from collections.abc import Callable
from time import monotonic
from uuid import UUID

from celery import shared_task
from django.db import OperationalError

from scoring.imports import batches
from tournaments.board import standings
from tournaments.ladder import ratings
from tournaments.models import Ladder, Season, Tournament
from tournaments.seasons import table

logger = logging.getLogger(__name__)
RATING_SECONDS = 1
"""A long rebuild of a ladder gives way to standings this often."""


# While the database is away /healthz says so, and a later task makes up for it.
@shared_task(throws=(OperationalError,))
def catch_up() -> None:
    """Works out whatever is stale. It carries no news of its own, so losing one loses nothing."""
    _compute_stale(Tournament, _standings)
    _compute_stale(Season, table.compute)
    until = monotonic() + RATING_SECONDS
    has_more = True
    while has_more and monotonic() < until:
        has_more = _compute_stale(Ladder, _ratings)
    batches.finish_abandoned()


def _standings(tournament_id: UUID) -> None:
    if not standings.are_gathering(pk=tournament_id):
        standings.compute(tournament_id)


def _ratings(club_id: UUID) -> bool:
    """A batch is thrown away if a result comes meanwhile, so it waits for a round's end too."""
    return not standings.are_gathering(club=club_id) and ratings.compute(club_id)


def _compute_stale(
    model: type[Tournament | Season | Ladder], compute: Callable[[UUID], bool | None]
) -> bool:
    """Says whether any of them has more to do."""
    has_more = False
    for row_id in model.objects.exclude(stale_since=None).order_by().values_list("pk", flat=True):
        try:
            has_more = compute(row_id) or has_more
        except OperationalError:
            raise
        except Exception:  # one club's damaged row must not hold up the other clubs
            logger.exception("%s %s could not be worked out.", model.__name__, row_id)
    return has_more
