"""A tournament as it is stored. `common.stored` turns these rows into an `Event`."""

import secrets
from datetime import date
from uuid import uuid4

from django.db import models
from django.utils import timezone

from scoring.common.evenings import evening_of
from scoring.models import Club, Match, Player
from scoring.models.clubs import LONGEST_NAME, LONGEST_NOTE
from scoring.models.matches import Terms
from tournaments.formats.format import Format
from tournaments.models import columns
from tournaments.models.computed import Computed
from tournaments.models.seasons import Season


def new_seed() -> int:
    return secrets.randbits(31)


class Tournament(Terms, Computed):
    id = models.UUIDField(primary_key=True, default=uuid4)
    club = models.ForeignKey(Club, models.CASCADE, related_name="tournaments", db_index=False)
    name = models.CharField(max_length=LONGEST_NAME)
    options = models.JSONField()
    buy_in = models.BigIntegerField(default=0)
    prizes = models.JSONField(default=list, help_text="Percentages, by place.")
    buy_in_cash = models.BooleanField(default=False, help_text="It stays out of the ledger.")
    minutes = models.PositiveSmallIntegerField(null=True, help_text="For each table.")
    sign_up = models.BooleanField(default=False)
    starts_at = models.DateTimeField(null=True)
    place = models.CharField(max_length=LONGEST_NOTE, blank=True)
    seats = models.PositiveSmallIntegerField(null=True, help_text="A pair takes one.")
    seeding = models.CharField(max_length=6, default="listed")
    season = models.ForeignKey(Season, models.SET_NULL, null=True, related_name="tournaments")
    seed = models.PositiveIntegerField(default=new_seed)
    opened = models.PositiveSmallIntegerField(default=0)
    swaps = models.JSONField(default=list)
    qualified = models.JSONField(default=list)
    ended = models.CharField(max_length=9, blank=True, help_text="How it was cut short.")
    is_final = models.BooleanField(default=False, help_text="Of its season: it gives no points.")
    version = models.PositiveIntegerField(default=1)
    seating_version = models.PositiveIntegerField(default=1)
    created_at = models.DateTimeField(default=timezone.now)

    # Derived from the tables. Once it has finished, `standings` is the record of the places and
    # prizes that were given, which only a confirmed change works out again.
    status = models.CharField(max_length=9, default="draft")
    finished_at = models.DateTimeField(null=True)  # when its last match did, which dates it
    decided_at = models.DateTimeField(null=True, help_text="When the places were given.")
    standings = models.JSONField(default=list)

    class Meta:
        ordering = ["-created_at"]
        indexes = [models.Index(fields=["club", "-created_at"])]

    def __str__(self) -> str:
        return self.name

    @property
    def format(self) -> Format:
        return columns.read_format(self.options)

    @property
    def is_over(self) -> bool:
        return self.status in {"finished", "cancelled"}

    @property
    def entrants(self) -> "models.QuerySet[EntrantRow]":
        """Those on its `listed` who have a seat."""
        return self.listed.filter(has_seat=True)

    @property
    def evening(self) -> date:
        """Its one date, wherever it is shown."""
        return evening_of(self.club, self.finished_at or self.starts_at or self.created_at)


class EntrantRow(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4)
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="listed", db_index=False
    )
    player = models.ForeignKey(Player, models.RESTRICT, related_name="entrants")
    partner = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="partnered")
    seed = models.PositiveSmallIntegerField()
    joined = models.PositiveSmallIntegerField(default=0)
    left = models.PositiveSmallIntegerField(null=True)
    turn = models.PositiveIntegerField(default=0, help_text="Rises with each sign-up.")
    arrived = models.BooleanField(default=False)
    has_seat = models.BooleanField(default=True, help_text="Or else waiting, or left out.")
    is_spare = models.BooleanField(default=False, help_text="A merge gave its player two entries.")

    class Meta:
        ordering = ["seed"]
        constraints = [
            models.UniqueConstraint(
                name="entered_once",
                fields=["tournament", "player"],
                condition=models.Q(is_spare=False),
            )
        ]

    def __str__(self) -> str:
        return " + ".join(each.name for each in self.people)

    @property
    def people(self) -> list[Player]:
        return [self.player, self.partner] if self.partner else [self.player]


class SeatRequest(models.Model):
    """It belongs to the player and not to their entry, so it can be made before they sign up."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="seat_requests", db_index=False
    )
    player = models.ForeignKey(Player, models.CASCADE, related_name="seat_requests")
    table = models.PositiveSmallIntegerField(null=True, help_text="Theirs all evening.")
    groups = models.JSONField(default=list, help_text="Those who share a number are kept apart.")
    position = models.PositiveSmallIntegerField(default=0, help_text="As they were stated.")

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(name="one_seat_request", fields=["tournament", "player"])
        ]


class Adjustment(models.Model):
    """A penalty or a bonus. One that is taken back stays, so that a retry adds nothing."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="adjustments")
    player = models.ForeignKey(Player, models.CASCADE, related_name="adjustments")
    points = models.SmallIntegerField()
    note = models.CharField(max_length=LONGEST_NOTE)
    made_at = models.DateTimeField(default=timezone.now)
    removed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["made_at"]


class Receipt(models.Model):
    """A request that came with an id and was carried out, so that a repeat does nothing."""

    id = models.UUIDField(primary_key=True)
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="receipts")
    digest = models.CharField(max_length=64, help_text="Of what was asked for.")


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
    number = models.PositiveSmallIntegerField(null=True)
    reseated = models.BooleanField(default=False, help_text="Someone here had another table.")
    match = models.OneToOneField(Match, models.RESTRICT, null=True, related_name="table")

    # Derived from the match, in the transaction that changes it.
    begun = models.BooleanField(default=False)
    result = models.JSONField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_table_a_place", fields=["tournament", "stage", "round", "index"]
            ),
            models.CheckConstraint(
                name="only_a_match_is_begun",
                condition=models.Q(match__isnull=False) | models.Q(begun=False),
            ),
        ]
