"""Keeps ratings in step with results: forward from the earliest match that changed."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime
from uuid import UUID

from django.db.models import Min

from scoring.common.locks import locked, snapshot
from scoring.common.versions import all_changed
from scoring.models import Club
from tournaments.common import staleness
from tournaments.ladder.batch import Batch, finished_since, skills_at
from tournaments.ladder.steps import Skill
from tournaments.models import Ladder, Rating, Step

BATCH = 300
"""Matches at a time, so that a long rebuild keeps neither a deal nor standings waiting."""


def outdate(club: Club, since: datetime | None) -> None:
    if since:
        ladder, _new = Ladder.objects.get_or_create(club=club)
        staleness.outdate(ladder, stale_from=min(since, ladder.stale_from or since))


def compute(club_id: UUID) -> bool:
    """Does one batch, and says whether there is more. Safe to run late, twice or beside another."""
    ladder = Ladder.objects.filter(club=club_id).select_related("club").first()
    if not ladder or not (since := ladder.stale_from):
        return False
    later = finished_since(club_id, since).filter(finished_at__gt=since)
    rest = later.values_list("finished_at", flat=True)[BATCH : BATCH + 1].first()
    with snapshot():
        batch = Batch(club_id, since, until=rest)
        changes = batch.tally_changes()
        waiting = Rating.objects.filter(player__club=club_id, tally_change__isnull=False)
        earlier = dict(waiting.values_list("player", "tally_change"))
        for player, change in earlier.items():
            changes.setdefault(player, Counter()).update(change)
        skills = skills_at(since, changes.keys())
    batch.rate(skills)
    if rest:  # people go on seeing the old ladder until the last batch is done
        ratings = _with_changes_noted(changes, earlier)
        fields = ["tally_change"]
    else:
        ratings = _with_changes_made(changes, skills)
        fields = ["mu", "sigma", "tally", "tally_change"]
    with locked(ladder.club):
        if not _advance(ladder, rest):
            return True
        batch.save()
        Rating.objects.bulk_create(
            ratings, update_conflicts=True, unique_fields=["player"], update_fields=fields
        )
        if not rest:
            Rating.objects.filter(pk__in=[each.pk for each in ratings if not each.tally]).delete()
    return rest is not None


def _with_changes_noted(
    changes: Mapping[UUID, Counter[str]], earlier: Mapping[UUID, object]
) -> list[Rating]:
    ratings = []
    for player, change in changes.items():
        moved = {name: count for name, count in change.items() if count}
        if moved != earlier.get(player):
            ratings.append(Rating(player_id=player, tally_change=moved))
    return ratings


def _with_changes_made(
    changes: Mapping[UUID, Counter[str]], skills: Mapping[UUID, Skill]
) -> list[Rating]:
    tallies = dict(Rating.objects.filter(pk__in=changes).values_list("player", "tally"))
    return [
        Rating(
            player_id=player,
            mu=skills[player].mu,
            sigma=skills[player].sigma,
            tally=Counter(tallies.get(player, {})) + change,
        )
        for player, change in changes.items()
    ]


def _advance(ladder: Ladder, rest: datetime | None) -> bool:
    """Fails if a result, or another worker, has come since the ladder was read."""
    done = {} if rest else {"computed_version": ladder.results_version + 1, "stale_since": None}
    unchanged = Ladder.objects.filter(pk=ladder.pk, results_version=ladder.results_version)
    return bool(all_changed(ladder.pk, unchanged, "results_version", stale_from=rest, **done))


def strengths(players: Sequence[UUID]) -> dict[UUID, float]:
    """For seeding. A newcomer has the starting rating."""
    held = Rating.objects.in_bulk(players)
    return {player: held.get(player, Rating()).mu for player in players}


def catch_up(club: Club) -> None:
    while compute(club.pk):
        pass


def rebuild(club: Club) -> None:
    with locked(club):
        Step.objects.filter(club=club).delete()
        Rating.objects.filter(player__club=club).delete()
        outdate(club, club.matches.aggregate(at=Min("finished_at"))["at"])
    catch_up(club)
