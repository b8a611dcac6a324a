from uuid import uuid4

from django.db import models
from django.utils import timezone

from scoring.models import Club
from scoring.models.clubs import LONGEST_NAME
from tournaments.models.computed import Computed


class Season(Computed):
    id = models.UUIDField(primary_key=True, default=uuid4)
    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=LONGEST_NAME)
    best = models.PositiveSmallIntegerField(null=True, help_text="How many results count.")
    created_at = models.DateTimeField(default=timezone.now)

    # Derived from its tournaments.
    table = models.JSONField(default=dict)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.name
