from celery import shared_task

from tournaments.models import Tournament
from tournaments.services import standings


@shared_task
def compute_standings(tournament_id: str) -> None:
    standings.compute(tournament_id)


@shared_task
def sweep() -> None:
    """Finds what is stale, whatever became of the task that should have seen to it."""
    for tournament_id in Tournament.objects.exclude(stale_since=None).values_list("pk", flat=True):
        compute_standings.delay(str(tournament_id))
