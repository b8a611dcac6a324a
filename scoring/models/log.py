from django.db import models
from django.utils import timezone

from scoring.models.clubs import LONGEST_NAME, Club, Key, Role


class Authored(models.Model):
    """Through which link something was done, from which browser, and whose that said it was."""

    role = models.CharField(max_length=9, choices=Role, blank=True, help_text="Blank: no link.")
    key = models.ForeignKey(Key, models.RESTRICT, null=True, related_name="+")
    browser = models.CharField(max_length=4, blank=True)
    # The claim stays as it was made, whatever becomes of the player.
    by = models.UUIDField(null=True)
    by_name = models.CharField(max_length=LONGEST_NAME, blank=True)

    class Meta:
        abstract = True


class LogEntry(Authored):
    """One change to a club. It is written in that change's transaction, and never edited."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="log", db_index=False)
    at = models.DateTimeField(default=timezone.now)
    action = models.CharField(max_length=40, help_text="See `scoring.clubs.actions`.")
    data = models.JSONField(help_text="What its sentence is filled in with.")

    class Meta:
        indexes = [models.Index(fields=["club", "id"])]


class LogTag(models.Model):
    """What an entry can be found by, so that a filtered page reads only its own rows."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="log_tags", db_index=False)
    entry = models.ForeignKey(LogEntry, models.CASCADE, related_name="tags")
    name = models.CharField(max_length=36, help_text="A topic, or a player's id.")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="tagged_once", fields=["club", "name", "entry"])
        ]
