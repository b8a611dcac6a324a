from datetime import datetime
from uuid import uuid4

from django.db import models
from django.db.models import Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from engine.payout import Stake
from engine.rules import HouseRules
from scoring.models import columns
from scoring.models.clubs import Club, Player
from scoring.models.imports import Import
from scoring.models.log import Authored

PAPER = 0
"""The line that holds totals from paper. Deals are numbered from 1."""
DATED_AT = Coalesce("finished_at", "started_at")
"""`Match.dated_at`, for a query."""


class Terms(models.Model):
    """What is agreed before play: house rules and a stake."""

    rules = models.JSONField()
    stake_kind = models.CharField(max_length=9, default="none")
    stake_amount = models.BigIntegerField(default=0)

    class Meta:
        abstract = True

    @property
    def house_rules(self) -> HouseRules:
        return columns.read_rules(self.rules)

    @property
    def stake(self) -> Stake:
        return Stake(self.stake_kind, self.stake_amount)  # type: ignore[arg-type]

    def agree(self, rules: HouseRules, stake: Stake) -> None:
        self.rules = columns.of_rules(rules)
        self.stake_kind, self.stake_amount = stake.kind, stake.amount


class Match(Terms):
    class Status(models.TextChoices):
        PLAYING = "playing"
        FINISHED = "finished"
        VOID = "void"

    id = models.UUIDField(primary_key=True, default=uuid4)
    club = models.ForeignKey(Club, models.CASCADE, related_name="matches", db_index=False)
    first_dealer = models.PositiveSmallIntegerField(default=0, help_text="A seat.")
    follows = models.ForeignKey("self", models.SET_NULL, null=True, related_name="rematches")
    host = models.UUIDField(null=True, help_text="None, for a friendly.")
    imported = models.ForeignKey(Import, models.RESTRICT, null=True, related_name="matches")
    table_number = models.PositiveSmallIntegerField(null=True, help_text="Of a friendly.")
    sealed = models.BooleanField(default=False, help_text="A table that depends on it has begun.")
    key_number = models.PositiveIntegerField(default=1)
    version = models.PositiveIntegerField(default=1)
    started_at = models.DateTimeField(default=timezone.now)
    ends_at = models.DateTimeField(null=True, help_text="When its host's clock runs out.")
    # When it first had a winner. Only totals from paper that state another date can move it.
    finished_at = models.DateTimeField(null=True)
    decided_at = models.DateTimeField(null=True, help_text="When it was last won or voided.")

    # Derived from the entries, and stored for lists and standings.
    status = models.CharField(max_length=8, choices=Status, default=Status.PLAYING)
    totals = models.JSONField()
    winner = models.PositiveSmallIntegerField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["club", "-started_at"]),
            models.Index(fields=["club", "status", "-started_at"]),
            models.Index(fields=["club", "finished_at"]),
            models.Index("club", DATED_AT.desc(), name="matches_by_date"),
        ]
        constraints = [
            models.CheckConstraint(
                name="stake_has_an_amount",
                condition=Q(stake_kind="none", stake_amount=0)
                | Q(stake_kind__in=["per_point", "flat"], stake_amount__gt=0),
            ),
            models.CheckConstraint(
                name="only_a_finished_match_has_a_winner",
                condition=Q(status="finished", winner__isnull=False, finished_at__isnull=False)
                | Q(status__in=["playing", "void"], winner=None),
            ),
        ]

    @property
    def dated_at(self) -> datetime:
        """Every page files it under this moment's evening, which is where results count it."""
        return self.finished_at or self.started_at

    @property
    def has_time(self) -> bool:
        """Totals that came with a date are given one moment, which serves only to order them."""
        return self.started_at != self.finished_at


class Seat(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey(Player, models.RESTRICT, related_name="seats")
    number = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(name="one_player_a_seat", fields=["match", "number"]),
            models.CheckConstraint(name="four_seats_at_most", condition=Q(number__lt=4)),
        ]


class EntryRow(Authored):
    """One thing that somebody did to a sheet. Entries are added, and never changed."""

    class Action(models.TextChoices):
        WRITE = "write"
        STRIKE = "strike"
        VOID = "void"
        RESTORE = "restore"

    match = models.ForeignKey(Match, models.CASCADE, related_name="entries", db_index=False)
    position = models.PositiveIntegerField()
    action = models.CharField(max_length=7, choices=Action)
    number = models.PositiveIntegerField(null=True)
    entry_id = models.UUIDField(null=True)
    replaces = models.UUIDField(null=True)
    body = models.JSONField(default=dict)
    points = models.JSONField(null=True, help_text="What the deal was worth when it was accepted.")
    made_at = models.DateTimeField(default=timezone.now)
    played_at = models.DateTimeField(null=True, help_text="By the phone's clock, if believed.")
    keeps_lapsed = models.BooleanField(
        default=True, help_text="As a new line, it leaves any claim or stop above lapsed for good."
    )
    carried = models.BooleanField(default=False, help_text="It came in a phone's parcel.")

    class Meta:
        ordering = ["position"]
        constraints = [
            # Two writers who read the same history cannot both add to it.
            models.UniqueConstraint(name="one_history_a_match", fields=["match", "position"]),
            models.UniqueConstraint(name="an_entry_is_written_once", fields=["match", "entry_id"]),
            models.UniqueConstraint(
                name="a_line_is_filled_once",
                fields=["match", "number"],
                condition=Q(action="write", replaces=None),
            ),
            models.CheckConstraint(
                name="entry_fits_its_action",
                condition=Q(action="write", number__isnull=False, entry_id__isnull=False)
                | Q(action="strike", number__isnull=False, entry_id=None)
                | Q(action__in=["void", "restore"], number=None, entry_id=None),
            ),
        ]

    @property
    def at(self) -> datetime:
        return self.played_at or self.made_at

    @property
    def is_ending(self) -> bool:
        return "claim" in self.body or "stop" in self.body

    @property
    def is_play(self) -> bool:
        return "stop" not in self.body and "concede" not in self.body

    @property
    def plays_on(self) -> bool:
        """A sheet takes a new line only while no claim or stop on it holds."""
        is_new_line = (
            self.action == self.Action.WRITE and self.number != PAPER and not self.replaces
        )
        return is_new_line and self.keeps_lapsed
