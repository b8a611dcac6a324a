import secrets
from uuid import uuid4

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

LONGEST_NAME, LONGEST_NOTE = 60, 200


def new_secret() -> str:
    # Hexadecimal, because chat apps take a trailing dash or underscore off a link.
    return secrets.token_hex(16)


class Role(models.TextChoices):
    ORGANISER = "organiser", _("Organiser's link")
    HELPER = "helper", _("Helper's link")
    MEMBER = "member", _("Players' link")
    GUEST = "guest", _("Guests' link")
    TABLE = "table", _("Table's link")
    VIEWER = "viewer", _("Spectators' link")


class Club(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4)
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    currency = models.CharField(max_length=3, default="RUB")
    # Kept here, because Babel's table changes between releases, and amounts are in minor units.
    decimals = models.PositiveSmallIntegerField(default=2)
    currency_fixed = models.BooleanField(default=False, help_text="An amount is stated in it.")
    time_zone = models.CharField(max_length=64, default="Europe/Moscow")
    table_secret = models.CharField(max_length=32, default=new_secret)
    # Until then, whoever made it with an id of their own may ask for its first keys again.
    keys_used = models.BooleanField(default=True)
    # Rises with whatever every sheet shows of the club: names, currency, table keys.
    version = models.PositiveIntegerField(default=1)
    ledger_version = models.PositiveIntegerField(default=1)
    # Rises with who is here, any new table and friendly deals, but not with a tournament's deals.
    evening_version = models.PositiveIntegerField(default=1)
    # Rises with every write, so that one read tells whether any version may have risen.
    pulse = models.PositiveBigIntegerField(default=1)
    created_at = models.DateTimeField(default=timezone.now)
    # When it changes, phones look for what the copy lacked.
    restored_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name or gettext("My games")


class Key(models.Model):
    """To a club, or to one tournament. Table keys are not stored: see `clubs.table_keys`."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    club = models.ForeignKey(Club, models.CASCADE, related_name="keys")
    role = models.CharField(max_length=9, choices=Role)
    label = models.CharField(max_length=LONGEST_NAME, blank=True)
    host = models.UUIDField(null=True, db_index=True, help_text="The tournament, for its guests.")
    # Kept readable, because its link and QR code are shown again and again.
    secret = models.CharField(max_length=32, unique=True, default=new_secret)
    created_at = models.DateTimeField(default=timezone.now)
    revoked_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="key_fits_its_role",
                condition=Q(role__in=["organiser", "helper", "member", "viewer"], host=None)
                | Q(role="guest", host__isnull=False),
            )
        ]


class Player(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4)
    club = models.ForeignKey(Club, models.CASCADE, related_name="players")
    name = models.CharField(max_length=LONGEST_NAME)
    name_key = models.TextField()
    colour = models.PositiveSmallIntegerField(default=0, help_text="See `players.avatars`.")
    archived = models.BooleanField(default=False)
    pay_to = models.CharField(max_length=LONGEST_NOTE, blank=True, help_text="For members only.")
    pay_to_entered_by = models.JSONField(
        null=True, help_text="Someone else's name and browser, until `pay_to` is confirmed."
    )
    # The sum of the player's postings, stored so that settling up reads no history.
    balance = models.BigIntegerField(default=0)

    class Meta:
        ordering = ["name_key"]
        constraints = [
            models.UniqueConstraint(name="one_player_a_name", fields=["club", "name_key"]),
            models.CheckConstraint(name="player_has_a_name", condition=~Q(name_key="")),
        ]

    def __str__(self) -> str:
        return self.name


class FormerId(models.Model):
    """The id of a player who was merged into another."""

    id = models.UUIDField(primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="former_ids")


class Alias(models.Model):
    """Which player a name from outside the club, such as from a phone, was last said to be."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="aliases", db_index=False)
    name_key = models.TextField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="aliases")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_player_an_alias", fields=["club", "name_key"])
        ]
