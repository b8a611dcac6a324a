import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import scoring.models.clubs


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Club",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("name", models.CharField(blank=True, max_length=60)),
                ("currency", models.CharField(default="RUB", max_length=3)),
                (
                    "currency_fixed",
                    models.BooleanField(default=False, help_text="An amount is stated in it."),
                ),
                ("time_zone", models.CharField(default="Europe/Moscow", max_length=64)),
                (
                    "table_secret",
                    models.CharField(default=scoring.models.clubs.new_secret, max_length=32),
                ),
                ("version", models.PositiveIntegerField(default=1)),
                ("ledger_version", models.PositiveIntegerField(default=1)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Plan",
            fields=[
                (
                    "club",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="scoring.club",
                    ),
                ),
                (
                    "version",
                    models.PositiveIntegerField(
                        help_text="Later payments were made within the plan."
                    ),
                ),
                ("minimal", models.BooleanField()),
                ("transfers", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Key",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("organiser", "Organiser's link"),
                            ("member", "Players' link"),
                            ("table", "Table's link"),
                            ("viewer", "Spectators' link"),
                        ],
                        max_length=9,
                    ),
                ),
                ("label", models.CharField(blank=True, max_length=60)),
                (
                    "secret",
                    models.CharField(
                        default=scoring.models.clubs.new_secret, max_length=32, unique=True
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("revoked_at", models.DateTimeField(null=True)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="keys",
                        to="scoring.club",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                ("rules", models.JSONField()),
                ("stake_kind", models.CharField(default="none", max_length=9)),
                ("stake_amount", models.BigIntegerField(default=0)),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("first_dealer", models.PositiveSmallIntegerField(default=0, help_text="A seat.")),
                (
                    "event",
                    models.UUIDField(
                        help_text="Its tournament, unless it is a friendly.", null=True
                    ),
                ),
                (
                    "sealed",
                    models.BooleanField(
                        default=False, help_text="A table that depends on it has begun."
                    ),
                ),
                ("key_number", models.PositiveIntegerField(default=1)),
                ("version", models.PositiveIntegerField(default=1)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("playing", "Playing"),
                            ("finished", "Finished"),
                            ("void", "Void"),
                        ],
                        default="playing",
                        max_length=8,
                    ),
                ),
                ("totals", models.JSONField()),
                ("winner", models.PositiveSmallIntegerField(null=True)),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="matches",
                        to="scoring.club",
                    ),
                ),
                (
                    "follows",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="rematches",
                        to="scoring.match",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("write", "Write"),
                            ("strike", "Strike"),
                            ("void", "Void"),
                            ("restore", "Restore"),
                        ],
                        max_length=7,
                    ),
                ),
                ("number", models.PositiveIntegerField(null=True)),
                ("entry_id", models.UUIDField(null=True)),
                ("replaces", models.UUIDField(null=True)),
                ("body", models.JSONField(default=dict)),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("organiser", "Organiser's link"),
                            ("member", "Players' link"),
                            ("table", "Table's link"),
                            ("viewer", "Spectators' link"),
                        ],
                        max_length=9,
                    ),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "key",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="scoring.key",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="scoring.match",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=60)),
                ("name_key", models.TextField()),
                ("archived", models.BooleanField(default=False)),
                ("balance", models.BigIntegerField(default=0)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="players",
                        to="scoring.club",
                    ),
                ),
            ],
            options={
                "ordering": ["name_key"],
            },
        ),
        migrations.CreateModel(
            name="Payment",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("amount", models.BigIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[("paid", "Paid"), ("forgiven", "Forgiven")],
                        default="paid",
                        max_length=8,
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=200)),
                (
                    "version",
                    models.PositiveIntegerField(help_text="The ledger's version with this in it."),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("organiser", "Organiser's link"),
                            ("member", "Players' link"),
                            ("table", "Table's link"),
                            ("viewer", "Spectators' link"),
                        ],
                        max_length=9,
                    ),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="payments",
                        to="scoring.club",
                    ),
                ),
                (
                    "key",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="scoring.key",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="payments",
                        to="scoring.match",
                    ),
                ),
                (
                    "reverses",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="reversal",
                        to="scoring.payment",
                    ),
                ),
                (
                    "payee",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="scoring.player",
                    ),
                ),
                (
                    "payer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="scoring.player",
                    ),
                ),
            ],
            options={
                "ordering": ["version"],
            },
        ),
        migrations.CreateModel(
            name="FormerId",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_ids",
                        to="scoring.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Posting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("match", "Match"),
                            ("payment", "Payment"),
                            ("buy_in", "Buy In"),
                            ("prize", "Prize"),
                        ],
                        max_length=7,
                    ),
                ),
                ("source", models.UUIDField()),
                ("title", models.CharField(blank=True, max_length=200)),
                ("amount", models.BigIntegerField()),
                ("at", models.DateTimeField()),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="postings",
                        to="scoring.club",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="postings",
                        to="scoring.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="scoring.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="seats",
                        to="scoring.player",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddConstraint(
            model_name="key",
            constraint=models.CheckConstraint(
                condition=models.Q(("role__in", ["organiser", "member", "viewer"])),
                name="key_opens_a_club",
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                fields=["club", "-started_at"], name="scoring_mat_club_id_06a6db_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                fields=["club", "status", "-started_at"], name="scoring_mat_club_id_32e2d2_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                fields=["club", "finished_at"], name="scoring_mat_club_id_a07429_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("stake_amount", 0), ("stake_kind", "none")),
                    models.Q(("stake_amount__gt", 0), ("stake_kind__in", ["per_point", "flat"])),
                    _connector="OR",
                ),
                name="stake_has_an_amount",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("finished_at__isnull", False),
                        ("status", "finished"),
                        ("winner__isnull", False),
                    ),
                    models.Q(("status__in", ["playing", "void"]), ("winner", None)),
                    _connector="OR",
                ),
                name="only_a_finished_match_has_a_winner",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("match", "position"), name="one_history_a_match"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("match", "entry_id"), name="an_entry_is_written_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("action", "write"), ("replaces", None)),
                fields=("match", "number"),
                name="a_line_is_filled_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("action", "write"), ("entry_id__isnull", False), ("number__isnull", False)
                    ),
                    models.Q(("action", "strike"), ("entry_id", None), ("number__isnull", False)),
                    models.Q(
                        ("action__in", ["void", "restore"]), ("entry_id", None), ("number", None)
                    ),
                    _connector="OR",
                ),
                name="entry_fits_its_action",
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                fields=("club", "name_key"), name="one_player_a_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.CheckConstraint(
                condition=models.Q(("name_key", ""), _negated=True), name="player_has_a_name"
            ),
        ),
        migrations.AddIndex(
            model_name="payment",
            index=models.Index(fields=["club", "made_at"], name="scoring_pay_club_id_9fbb78_idx"),
        ),
        migrations.AddConstraint(
            model_name="payment",
            constraint=models.CheckConstraint(
                condition=models.Q(("amount__gt", 0)), name="payment_is_positive"
            ),
        ),
        migrations.AddConstraint(
            model_name="payment",
            constraint=models.UniqueConstraint(
                fields=("club", "version"), name="one_payment_a_version"
            ),
        ),
        migrations.AddIndex(
            model_name="posting",
            index=models.Index(fields=["club", "at"], name="scoring_pos_club_id_28eb5b_idx"),
        ),
        migrations.AddIndex(
            model_name="posting",
            index=models.Index(fields=["player", "at"], name="scoring_pos_player__c3515e_idx"),
        ),
        migrations.AddConstraint(
            model_name="posting",
            constraint=models.UniqueConstraint(
                fields=("source", "kind", "player"), name="posted_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="posting",
            constraint=models.CheckConstraint(
                condition=models.Q(("amount", 0), _negated=True), name="posting_moves_money"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("match", "number"), name="one_player_a_seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("match", "player"), name="one_seat_a_player"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(("number__lt", 4)), name="four_seats_at_most"
            ),
        ),
    ]
