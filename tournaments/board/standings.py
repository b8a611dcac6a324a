"""Until the finish, standings are worked out after the commit, by Celery, from the results."""

from uuid import UUID

from django.db.models import Count
from django.utils import timezone

from tournaments.common import staleness
from tournaments.common.stored import Stored
from tournaments.models import Tournament, columns

ENTRANTS_A_SECOND = 128


def outdate(tournament: Tournament) -> None:
    staleness.outdate(tournament, "version")


def are_gathering(**where: UUID) -> bool:
    """A large hall's results gather for some seconds, or working on them would slow its deals."""
    now = timezone.now()
    stale = Tournament.objects.filter(stale_since__lte=now, **where).annotate(size=Count("listed"))
    for since, entrants in stale.values_list("stale_since", "size"):
        if since and (now - since).total_seconds() < entrants // ENTRANTS_A_SECOND:
            return True
    return False


def compute(tournament_id: UUID) -> None:
    """Safe to run late, twice, or beside another: older figures never replace newer.

    So those stored at a finish, which are the newest, stay.
    """
    stale = Tournament.objects.filter(pk=tournament_id).exclude(stale_since=None)
    if not (tournament := stale.defer("standings").first()):
        return
    stored = Stored.read(tournament)
    rows = [columns.of_standing(row) for row in stored.event.standings()]
    staleness.caught_up(stored.tournament, standings=rows)
