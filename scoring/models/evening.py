from django.db import models

from scoring.models.clubs import Club, Player


class Attendance(models.Model):
    """What was last said of a player on one evening. Sitting down to a match later outdates it."""

    class State(models.TextChoices):
        FREE = "free"
        RESTING = "resting"
        GONE = "gone"

    club = models.ForeignKey(Club, models.CASCADE, related_name="attendance", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="attendance")
    evening = models.DateField()
    state = models.CharField(max_length=7, choices=State)
    stated_at = models.DateTimeField()
    arrived_at = models.DateTimeField(help_text="When they came, or came back.")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_state_a_night", fields=["club", "evening", "player"])
        ]


class MonthlySum(models.Model):
    """A player's results in one month. It is derived: see `scoring.results.sums`."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="monthly_sums", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="monthly_sums")
    month = models.DateTimeField(help_text="Its first moment, in UTC.")
    matches = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()
    won = models.BigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_sum_a_month", fields=["club", "month", "player"])
        ]
