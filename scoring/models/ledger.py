from uuid import uuid4

from django.db import models
from django.db.models import Q
from django.utils import timezone

from scoring.models.clubs import Club, Key, Player, Role
from scoring.models.matches import Match

LONGEST_NOTE = 200


class Payment(models.Model):
    """Money handed over, or a debt forgiven. Never changed: a further one reverses it."""

    class Kind(models.TextChoices):
        PAID = "paid"
        FORGIVEN = "forgiven"

    id = models.UUIDField(primary_key=True, default=uuid4)
    club = models.ForeignKey(Club, models.CASCADE, related_name="payments", db_index=False)
    payer = models.ForeignKey(Player, models.RESTRICT, related_name="+")
    payee = models.ForeignKey(Player, models.RESTRICT, related_name="+")
    amount = models.BigIntegerField()
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.PAID)
    note = models.CharField(max_length=LONGEST_NOTE, blank=True)
    match = models.ForeignKey(Match, models.RESTRICT, null=True, related_name="payments")
    reverses = models.OneToOneField("self", models.RESTRICT, null=True, related_name="reversal")
    version = models.PositiveIntegerField(help_text="The ledger's version with this in it.")
    role = models.CharField(max_length=9, choices=Role)
    key = models.ForeignKey(Key, models.RESTRICT, null=True, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["version"]
        indexes = [models.Index(fields=["club", "made_at"])]
        constraints = [
            models.CheckConstraint(name="payment_is_positive", condition=Q(amount__gt=0)),
            models.UniqueConstraint(name="one_payment_a_version", fields=["club", "version"]),
        ]

    @property
    def stands(self) -> bool:
        return not self.reverses_id and not hasattr(self, "reversal")


class Posting(models.Model):
    """What one match, payment or tournament does to one player's balance. Derived from them."""

    class Kind(models.TextChoices):
        MATCH = "match"
        PAYMENT = "payment"
        BUY_IN = "buy_in"
        PRIZE = "prize"

    club = models.ForeignKey(Club, models.CASCADE, related_name="postings", db_index=False)
    player = models.ForeignKey(Player, models.RESTRICT, related_name="postings", db_index=False)
    kind = models.CharField(max_length=7, choices=Kind)
    source = models.UUIDField()
    title = models.CharField(max_length=LONGEST_NOTE, blank=True)
    amount = models.BigIntegerField()
    at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["club", "at"]), models.Index(fields=["player", "at"])]
        constraints = [
            models.UniqueConstraint(name="posted_once", fields=["source", "kind", "player"]),
            models.CheckConstraint(name="posting_moves_money", condition=~Q(amount=0)),
        ]


class Plan(models.Model):
    """The transfers as they were drawn. It is deleted when it no longer settles the club."""

    club = models.OneToOneField(Club, models.CASCADE, primary_key=True)
    version = models.PositiveIntegerField(help_text="Later payments were made within the plan.")
    minimal = models.BooleanField()
    transfers = models.JSONField()
