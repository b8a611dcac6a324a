"""A tournament as it is stored. `common.stored` turns these rows into an `Event`."""

import secrets
from uuid import uuid4

from django.db import models
from django.utils import timezone

from scoring.models import Club, Match, Player
from scoring.models.clubs import LONGEST_NAME
from scoring.models.matches import Terms
from tournaments.formats.format import Format
from tournaments.models import columns
from tournaments.models.computed import Computed


def new_seed() -> int:
    return secrets.randbits(31)


class Tournament(Terms, Computed):
    id = models.UUIDField(primary_key=True, default=uuid4)
    club = models.ForeignKey(Club, models.CASCADE, related_name="tournaments", db_index=False)
    name = models.CharField(max_length=LONGEST_NAME)
    options = models.JSONField()
    buy_in = models.BigIntegerField(default=0)
    prizes = models.JSONField(default=list, help_text="Percentages, by place.")
    seed = models.PositiveIntegerField(default=new_seed)
    opened = models.PositiveSmallIntegerField(default=0)
    swaps = models.JSONField(default=list)
    qualified = models.JSONField(default=list)
    version = models.PositiveIntegerField(default=1)
    created_at = models.DateTimeField(default=timezone.now)

    # Derived from the tables.
    status = models.CharField(max_length=8, default="draft")
    finished_at = models.DateTimeField(null=True)
    standings = models.JSONField(default=list)

    class Meta:
        ordering = ["-created_at"]
        indexes = [models.Index(fields=["club", "-created_at"])]

    def __str__(self) -> str:
        return self.name

    @property
    def format(self) -> Format:
        return columns.read_format(self.options)


class EntrantRow(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4)
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entrants", db_index=False
    )
    player = models.ForeignKey(Player, models.RESTRICT, related_name="entrants")
    seed = models.PositiveSmallIntegerField()
    joined = models.PositiveSmallIntegerField(default=0)
    left = models.PositiveSmallIntegerField(null=True)

    class Meta:
        db_table = "tournaments_entrant"
        ordering = ["seed"]
        constraints = [
            models.UniqueConstraint(name="entered_once", fields=["tournament", "player"])
        ]


class TableRow(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4)
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="tables", db_index=False
    )
    stage = models.CharField(max_length=11)
    round = models.PositiveSmallIntegerField()
    index = models.PositiveSmallIntegerField()
    group = models.PositiveSmallIntegerField(default=0)
    seats = models.JSONField()
    absent = models.JSONField(default=list)
    deserted = models.BooleanField(default=False)
    is_open = models.BooleanField(default=True)
    attempt = models.PositiveIntegerField(default=0)
    match = models.OneToOneField(Match, models.RESTRICT, null=True, related_name="table")

    # Derived from the match, in the transaction that changes it.
    begun = models.BooleanField(default=False)
    result = models.JSONField(null=True)

    class Meta:
        db_table = "tournaments_table"
        constraints = [
            models.UniqueConstraint(
                name="one_table_a_place", fields=["tournament", "stage", "round", "index"]
            ),
            models.CheckConstraint(
                name="only_a_match_is_begun",
                condition=models.Q(match__isnull=False) | models.Q(begun=False),
            ),
        ]
