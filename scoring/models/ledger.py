from datetime import datetime
from uuid import uuid4

from django.db import models
from django.db.models import Q
from django.utils import timezone

from engine.plan import Debt
from scoring.models import columns
from scoring.models.clubs import LONGEST_NOTE, Club, Player
from scoring.models.log import Authored
from scoring.models.matches import Match


class Reversible(Authored):
    """It is never corrected: a further one reverses it."""

    IN_FORCE = Q(reverses=None, reversal=None)

    id = models.UUIDField(primary_key=True, default=uuid4)
    reverses = models.OneToOneField("self", models.RESTRICT, null=True, related_name="reversal")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    @property
    def is_in_force(self) -> bool:
        return not self.serializable_value("reverses") and not hasattr(self, "reversal")

    def reverses_one_before(self, moment: datetime) -> bool:
        return self.reverses is not None and self.reverses.made_at <= moment


class Payment(Reversible):
    """Money handed over, or a debt forgiven."""

    class Kind(models.TextChoices):
        PAID = "paid"
        FORGIVEN = "forgiven"

    club = models.ForeignKey(Club, models.CASCADE, related_name="payments", db_index=False)
    payer = models.ForeignKey(Player, models.RESTRICT, related_name="+")
    payee = models.ForeignKey(Player, models.RESTRICT, related_name="+")
    amount = models.BigIntegerField()
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.PAID)
    note = models.CharField(max_length=LONGEST_NOTE, blank=True)
    match = models.ForeignKey(Match, models.RESTRICT, null=True, related_name="payments")
    version = models.PositiveIntegerField(help_text="The ledger's version with this in it.")
    in_plan = models.BooleanField(default=True, help_text="The plan had asked for all of it.")

    class Meta:
        ordering = ["version"]
        indexes = [models.Index(fields=["club", "made_at"])]
        constraints = [
            models.CheckConstraint(name="payment_is_positive", condition=Q(amount__gt=0)),
            models.UniqueConstraint(name="one_payment_a_version", fields=["club", "version"]),
        ]


class Charge(Reversible):
    """Rent or a fine: owed to one person, and shared among some."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="charges")
    title = models.CharField(max_length=LONGEST_NOTE)
    payee = models.ForeignKey(Player, models.RESTRICT, related_name="+")
    amount = models.BigIntegerField()

    class Meta:
        ordering = ["made_at"]
        constraints = [models.CheckConstraint(name="charge_is_positive", condition=Q(amount__gt=0))]


class Share(models.Model):
    """One person's part of a charge. A reversal has the same shares."""

    charge = models.ForeignKey(Charge, models.CASCADE, related_name="shares")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="shares")
    number = models.PositiveSmallIntegerField()
    amount = models.BigIntegerField()

    class Meta:
        ordering = ["number"]


class Posting(models.Model):
    """What a match, payment, charge or tournament does to one player's balance. It is derived."""

    class Kind(models.TextChoices):
        MATCH = "match"
        VOID = "void"
        PAYMENT = "payment"
        CHARGE = "charge"
        BUY_IN = "buy_in"
        PRIZE = "prize"
        OPENING = "opening"
        OPENING_REVERSED = "opening_reversed"

    club = models.ForeignKey(Club, models.CASCADE, related_name="postings", db_index=False)
    player = models.ForeignKey(Player, models.RESTRICT, related_name="postings", db_index=False)
    kind = models.CharField(max_length=16, choices=Kind)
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
    """The transfers as they stood at the last payment or announcement: see `engine.plan`."""

    club = models.OneToOneField(Club, models.CASCADE, primary_key=True)
    transfers = models.JSONField()
    announced_at = models.DateTimeField(null=True)
    copied = models.BooleanField(default=False, help_text="Its text was copied, and not shared.")

    @classmethod
    def of(cls, club: Club) -> "Plan":
        return cls.objects.filter(club=club).first() or cls(club=club, transfers=[])

    @property
    def lines(self) -> list[Debt]:
        return list(map(columns.read_debt, self.transfers))
