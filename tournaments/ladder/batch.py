"""Rating one stretch of a club's matches again.

A merge or an old correction changes every later skill, but no later sheet. So a match whose sheet
and players are as they were keeps its steps, and only their skills are written again.
"""

from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import connection
from django.db.models import Count, OuterRef, QuerySet, Subquery

from scoring.models import EntryRow, Match, Player, Seat
from scoring.models.record import Record, with_records
from tournaments.ladder.steps import Skill, rate, steps_of
from tournaments.models import Step
from tournaments.models.ladder import START_MU, START_SIGMA


class Batch:
    """The matches that finished from `since`, and before `until` if there is one."""

    def __init__(self, club_id: UUID, since: datetime, until: datetime | None) -> None:
        matches = finished_since(club_id, since)
        steps = Step.objects.filter(club=club_id, at__gte=since)
        if until:
            matches = matches.filter(finished_at__lt=until)
            steps = steps.filter(at__lt=until)
        self.old_steps: dict[UUID, list[Any]] = defaultdict(list)
        columns = "id", "match_id", "entry_count", "player_id", "side", "rank"
        for step in steps.order_by().values_list(*columns, named=True):
            self.old_steps[step.match_id].append(step)

        counts = matches.values_list("pk", _count_of(EntryRow), _count_of(Seat))
        self.match_ids = []
        self.kept: dict[UUID, list[Any]] = {}
        for match_id, entry_count, seat_count in counts:
            self.match_ids.append(match_id)
            old = self.old_steps.get(match_id, [])
            # A merged player's steps went with them.
            if len(old) == seat_count and old[0].entry_count == entry_count:
                self.kept[match_id] = self.old_steps.pop(match_id)

        to_read = Match.objects.filter(pk__in=set(self.match_ids) - self.kept.keys())
        records = Record.of_each(with_records(to_read))
        self.new = {record.match.pk: steps_of(record) for record in records}
        self.dropped_ids = [step.id for old in self.old_steps.values() for step in old]
        self.new_skills: list[tuple[float, float, float, float, int]] = []

    def tally_changes(self) -> dict[UUID, Counter[str]]:
        """For every player whose rating may move."""
        changes: dict[UUID, Counter[str]] = defaultdict(Counter)
        dropped = Step.objects.filter(pk__in=self.dropped_ids)
        for player, tally in dropped.values_list("player", "tally"):
            changes[player].subtract(tally)
        for steps in self.new.values():
            for step in steps:
                changes[step.player_id].update(step.tally)
        players = {step.player_id for steps in self.kept.values() for step in steps}
        return {player: changes[player] for player in players | changes.keys()}

    def rate(self, skills: dict[UUID, Skill]) -> None:
        """Moves the skills on, to the end of the batch."""
        for match_id in self.match_ids:
            steps = self.kept.get(match_id) or self.new[match_id]
            skills_before = [skills[step.player_id] for step in steps]
            rate(steps, skills)
            for step, before in zip(steps, skills_before, strict=True):
                if match_id in self.kept:
                    self.new_skills.append((*before, *skills[step.player_id], step.id))
                else:
                    step.mu_before, step.sigma_before = before
                    step.mu, step.sigma = skills[step.player_id]

    def save(self) -> None:
        Step.objects.filter(pk__in=self.dropped_ids).delete()
        Step.objects.bulk_create(step for steps in self.new.values() for step in steps)
        with connection.cursor() as cursor:  # `bulk_update` would take longer than all the rest
            cursor.executemany(
                "UPDATE tournaments_step"
                " SET mu_before = %s, sigma_before = %s, mu = %s, sigma = %s WHERE id = %s",
                self.new_skills,
            )


def finished_since(club_id: UUID, since: datetime) -> QuerySet[Match]:
    finished = Match.objects.filter(club=club_id, winner__isnull=False, finished_at__gte=since)
    return finished.order_by("finished_at", "pk")


def skills_at(moment: datetime, players: Collection[UUID]) -> dict[UUID, Skill]:
    earlier = Step.objects.filter(player=OuterRef("pk"), at__lt=moment).order_by("-at", "-match_id")
    last = Player.objects.filter(pk__in=players).values(step=Subquery(earlier.values("pk")[:1]))
    found = Step.objects.filter(pk__in=last).values_list("player", "mu", "sigma")
    skills = dict.fromkeys(players, Skill(START_MU, START_SIGMA))
    return skills | {player: Skill(mu, sigma) for player, mu, sigma in found}


def _count_of(model: type[EntryRow | Seat]) -> Subquery:
    own = model.objects.filter(match=OuterRef("pk")).order_by().values("match")
    return Subquery(own.values(count=Count("*")))
