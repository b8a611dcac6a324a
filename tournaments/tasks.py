from uuid import UUID

from celery import shared_task
from django.db import OperationalError

from tournaments.board import standings
from tournaments.ladder import ratings
from tournaments.models import Ladder, Season, Tournament
from tournaments.seasons import table

# While the database is away /healthz says so, and the sweep makes up for it afterwards.
task = shared_task(throws=(OperationalError,))


@task
def compute_standings(tournament_id: str) -> None:
    standings.compute(UUID(tournament_id))


@task
def compute_season(season_id: str) -> None:
    table.compute(UUID(season_id))


@task
def compute_ratings(club_id: str, go_on: bool = True) -> None:
    if ratings.compute(UUID(club_id)) and go_on:
        compute_ratings.delay(club_id)  # to the back of the queue, behind any standings


@task
def sweep() -> None:
    """Finds what is stale, whatever became of the task that should have seen to it."""
    for tournament in Tournament.objects.exclude(stale_since=None).only("pk"):
        compute_standings.delay(str(tournament.pk))
    for season in Season.objects.exclude(stale_since=None).only("pk"):
        compute_season.delay(str(season.pk))
    for stale in Ladder.objects.exclude(stale_since=None):
        # One batch only, or each sweep would add another chain of tasks to a long rebuild.
        compute_ratings.delay(str(stale.pk), go_on=False)
