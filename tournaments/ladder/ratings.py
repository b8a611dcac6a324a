"""Keeps ratings in step with results: back to the earliest match that changed, then forward."""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

from django.db.models import Min, Q

from scoring.common.locks import locked
from scoring.common.versions import all_changed
from scoring.models import Club, Match
from scoring.models.record import Record, with_records
from tournaments.common import queue
from tournaments.ladder.steps import rate, undo
from tournaments.models import Ladder, Rating, Step

BATCH = 200
"""Matches at a time, so that a long rebuild keeps neither a deal nor standings waiting."""


def outdate(club: Club, since: datetime | None, can_wait: bool = False) -> None:
    if since:
        ladder, _new = Ladder.objects.get_or_create(club=club)
        task = None if can_wait else "compute_ratings"
        queue.outdate(ladder, task, stale_from=min(since, ladder.stale_from or since))


def compute(club_id: UUID) -> bool:
    """Does one batch, and says whether there is more. Safe to run late, twice or beside another."""
    ladder = Ladder.objects.filter(club=club_id).select_related("club").first()
    if not ladder or not (since := ladder.stale_from):
        return False
    steps = Step.objects.filter(club=club_id, at__gte=since).order_by("-at", "-pk")
    undone = list(steps[: 5 * BATCH])
    records, rest = ([], since) if len(undone) == 5 * BATCH else _next_matches(club_id, since)
    players = {step.player_id for step in undone} | {p.pk for r in records for p in r.players}
    own = Rating.objects.filter(player__club=club_id)
    shown = {each: Rating(player_id=each) for each in players}
    shown |= own.filter(Q(pk__in=players) | Q(working__isnull=False)).in_bulk()
    held = {player: _as_worked_out(rating) for player, rating in shown.items()}
    for step in undone:
        undo(step, held[step.player_id])
    new = [step for record in records for step in rate(record, held)]
    with locked(ladder.club):
        if not _advance(ladder, rest):
            return True
        Step.objects.filter(pk__in=[step.pk for step in undone]).delete()
        Step.objects.bulk_create(new)
        own.filter(pk__in=held).delete()
        for player, rating in held.items():
            shown[player].working = [rating.mu, rating.sigma, rating.tally]
        Rating.objects.bulk_create(
            shown.values() if rest else (r for r in held.values() if r.tally)
        )
    return rest is not None


def _as_worked_out(shown: Rating) -> Rating:
    """People go on seeing the old ladder until the last batch is done."""
    mu, sigma, tally = shown.working or (shown.mu, shown.sigma, shown.tally)
    return Rating(player_id=shown.player_id, mu=mu, sigma=sigma, tally=tally)


def _next_matches(club_id: UUID, since: datetime) -> tuple[list[Record], datetime | None]:
    """A batch of them, and when the rest begin."""
    finished = Match.objects.filter(club=club_id, winner__isnull=False, finished_at__gte=since)
    finished = finished.order_by("finished_at", "pk")
    later = finished.filter(finished_at__gt=since).values_list("finished_at", flat=True)
    rest = next(iter(later[BATCH : BATCH + 1]), None)
    batch = finished.filter(finished_at__lt=rest) if rest else finished
    return Record.of_each(with_records(batch)), rest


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
