import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import tournaments.models.events


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("scoring", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Ladder",
            fields=[
                ("results_version", models.PositiveIntegerField(default=0)),
                ("computed_version", models.PositiveIntegerField(default=0)),
                ("stale_since", models.DateTimeField(db_index=True, null=True)),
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
                    "stale_from",
                    models.DateTimeField(help_text="Matches from then on need rating.", null=True),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                ("mu", models.FloatField(default=25)),
                ("sigma", models.FloatField(default=8.333333333333334)),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="scoring.player",
                    ),
                ),
                (
                    "tally",
                    models.JSONField(
                        default=dict, help_text="Counts by name: see `tournaments.rating`."
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                ("rules", models.JSONField()),
                ("stake_kind", models.CharField(default="none", max_length=9)),
                ("stake_amount", models.BigIntegerField(default=0)),
                ("results_version", models.PositiveIntegerField(default=0)),
                ("computed_version", models.PositiveIntegerField(default=0)),
                ("stale_since", models.DateTimeField(db_index=True, null=True)),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=60)),
                ("options", models.JSONField()),
                ("buy_in", models.BigIntegerField(default=0)),
                ("prizes", models.JSONField(default=list, help_text="Percentages, by place.")),
                ("seed", models.PositiveIntegerField(default=tournaments.models.events.new_seed)),
                ("opened", models.PositiveSmallIntegerField(default=0)),
                ("swaps", models.JSONField(default=list)),
                ("qualified", models.JSONField(default=list)),
                ("version", models.PositiveIntegerField(default=1)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("status", models.CharField(default="draft", max_length=8)),
                ("finished_at", models.DateTimeField(null=True)),
                ("standings", models.JSONField(default=list)),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tournaments",
                        to="scoring.club",
                    ),
                ),
            ],
            options={
                "ordering": ["-created_at"],
            },
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("stage", models.CharField(max_length=11)),
                ("round", models.PositiveSmallIntegerField()),
                ("index", models.PositiveSmallIntegerField()),
                ("group", models.PositiveSmallIntegerField(default=0)),
                ("seats", models.JSONField()),
                ("absent", models.JSONField(default=list)),
                ("deserted", models.BooleanField(default=False)),
                ("is_open", models.BooleanField(default=True)),
                ("attempt", models.PositiveIntegerField(default=0)),
                ("begun", models.BooleanField(default=False)),
                ("result", models.JSONField(null=True)),
                (
                    "match",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="table",
                        to="scoring.match",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tables",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("seed", models.PositiveSmallIntegerField()),
                ("joined", models.PositiveSmallIntegerField(default=0)),
                ("left", models.PositiveSmallIntegerField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="entrants",
                        to="scoring.player",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["seed"],
            },
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("mu", models.FloatField(default=25)),
                ("sigma", models.FloatField(default=8.333333333333334)),
                ("at", models.DateTimeField()),
                ("mu_before", models.FloatField()),
                ("sigma_before", models.FloatField()),
                ("tally", models.JSONField()),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="scoring.club",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="scoring.player",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["club", "at"], name="tournaments_club_id_db0ef2_idx"),
                    models.Index(fields=["player", "at"], name="tournaments_player__a3db99_idx"),
                ],
            },
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(
                fields=["club", "-created_at"], name="tournaments_club_id_1ac269_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.UniqueConstraint(
                fields=("tournament", "stage", "round", "index"), name="one_table_a_place"
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.CheckConstraint(
                condition=models.Q(("match__isnull", False), ("begun", False), _connector="OR"),
                name="only_a_match_is_begun",
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(
                fields=("tournament", "player"), name="entered_once"
            ),
        ),
    ]
