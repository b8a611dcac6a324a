from uuid import uuid4

from django.db import models
from django.utils import timezone

from scoring.models.clubs import Club, Player
from scoring.models.log import Authored


class Import(Authored):
    """What one file brought into a club: past matches, or opening balances."""

    class Kind(models.TextChoices):
        MATCHES = "matches"
        BALANCES = "balances"

    id = models.UUIDField(primary_key=True, default=uuid4)
    club = models.ForeignKey(Club, models.CASCADE, related_name="imports")
    kind = models.CharField(max_length=8, choices=Kind)
    digest = models.CharField(max_length=64, help_text="Of the file, to know a repeated request.")
    size = models.PositiveIntegerField(help_text="How many matches or balances it adds.")
    first_played_at = models.DateTimeField(null=True)
    last_played_at = models.DateTimeField(null=True)
    added_players = models.JSONField(default=list, help_text="Their ids.")
    builds_on = models.JSONField(
        default=list, help_text="Ids of the imports that had brought in some of its file already."
    )
    made_at = models.DateTimeField(default=timezone.now)
    reversed_at = models.DateTimeField(null=True)
    busy_since = models.DateTimeField(
        null=True, db_index=True, help_text="Its matches are still being written or removed."
    )

    class Meta:
        ordering = ["-made_at"]


class ImportBatch(models.Model):
    """Matches that wait to be written, so that an import can be finished without its file."""

    source = models.ForeignKey(Import, models.CASCADE, related_name="batches")
    matches = models.JSONField(help_text="See `scoring.imports.batches.as_stored`.")


class OpeningBalance(models.Model):
    """Those of one import add up to zero."""

    source = models.ForeignKey(Import, models.CASCADE, related_name="balances")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="opening_balances")
    amount = models.BigIntegerField()
