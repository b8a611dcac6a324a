"""The club's rating. All of it is derived from finished matches."""

from django.db import models

from scoring.models import Club, Match, Player
from tournaments.models.computed import Computed

START_MU, START_SIGMA = 25, 25 / 3
PROVISIONAL_UNTIL = 10


class Ladder(Computed):
    club = models.OneToOneField(Club, models.CASCADE, primary_key=True)
    stale_from = models.DateTimeField(null=True, help_text="Matches from then on need rating.")


class Skill(models.Model):
    mu = models.FloatField(default=START_MU)
    sigma = models.FloatField(default=START_SIGMA)

    class Meta:
        abstract = True

    @property
    def figure(self) -> int:
        """What people see: 1000 to begin with."""
        return round(40 * self.mu)


class Step(Skill):
    """What one match did to one player: their skill after it, and what it added to their tally."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="steps", db_index=False)
    # It outlives a match whose import is taken back, until its tally has been taken off.
    match = models.ForeignKey(Match, models.DO_NOTHING, related_name="+", db_constraint=False)
    entry_count = models.PositiveSmallIntegerField(help_text="On the sheet when it was read.")
    side = models.PositiveSmallIntegerField()
    rank = models.PositiveSmallIntegerField(help_text="How many sides came above.")
    at = models.DateTimeField()
    mu_before = models.FloatField()
    sigma_before = models.FloatField()
    tally = models.JSONField()

    class Meta:
        indexes = [models.Index(fields=["club", "at"]), models.Index(fields=["player", "at"])]


class Rating(Skill):
    """Where a player's steps had brought them when the ladder was last complete."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    tally = models.JSONField(default=dict, help_text="Counts by name: see `ladder.steps`.")
    tally_change = models.JSONField(null=True, help_text="So far, during a long rebuild.")

    @property
    def played(self) -> int:
        return int(self.tally.get("played", 0))

    @property
    def is_provisional(self) -> bool:
        return self.played < PROVISIONAL_UNTIL
