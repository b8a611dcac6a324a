from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


def date_the_voids(apps: Any, schema_editor: Any) -> None:
    """So that the table key of a match that was voided unfinished expires too."""
    database = schema_editor.connection.alias
    entries = apps.get_model("scoring", "EntryRow").objects.filter(match=models.OuterRef("pk"))
    voided_at = models.Subquery(entries.order_by("-position").values("made_at")[:1])
    matches = apps.get_model("scoring", "Match").objects.using(database)
    matches.filter(status="void", decided_at=None).update(decided_at=voided_at)


class Migration(migrations.Migration):
    dependencies = [
        ("scoring", "0011_lapsed_for_good"),
    ]

    operations = [
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("organiser", "Organiser's link"),
                            ("helper", "Helper's link"),
                            ("member", "Players' link"),
                            ("guest", "Guests' link"),
                            ("table", "Table's link"),
                            ("viewer", "Spectators' link"),
                        ],
                        help_text="Blank: no link.",
                        max_length=9,
                    ),
                ),
                ("browser", models.CharField(blank=True, max_length=4)),
                ("by", models.UUIDField(null=True)),
                ("by_name", models.CharField(blank=True, max_length=60)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "action",
                    models.CharField(help_text="See `scoring.clubs.actions`.", max_length=40),
                ),
                ("data", models.JSONField(help_text="What its sentence is filled in with.")),
            ],
        ),
        migrations.CreateModel(
            name="LogTag",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(help_text="A topic, or a player's id.", max_length=36)),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="key",
            name="key_opens_a_club",
        ),
        migrations.AddField(
            model_name="charge",
            name="browser",
            field=models.CharField(blank=True, max_length=4),
        ),
        migrations.AddField(
            model_name="charge",
            name="by",
            field=models.UUIDField(null=True),
        ),
        migrations.AddField(
            model_name="charge",
            name="by_name",
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.AddField(
            model_name="entryrow",
            name="browser",
            field=models.CharField(blank=True, max_length=4),
        ),
        migrations.AddField(
            model_name="entryrow",
            name="by",
            field=models.UUIDField(null=True),
        ),
        migrations.AddField(
            model_name="entryrow",
            name="by_name",
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.AddField(
            model_name="key",
            name="host",
            field=models.UUIDField(
                db_index=True, help_text="The tournament, for its guests.", null=True
            ),
        ),
        migrations.AddField(
            model_name="payment",
            name="browser",
            field=models.CharField(blank=True, max_length=4),
        ),
        migrations.AddField(
            model_name="payment",
            name="by",
            field=models.UUIDField(null=True),
        ),
        migrations.AddField(
            model_name="payment",
            name="by_name",
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.AddField(
            model_name="player",
            name="pay_to_entered_by",
            field=models.JSONField(
                help_text="Someone else's name and browser, until `pay_to` is confirmed.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="charge",
            name="role",
            field=models.CharField(
                blank=True,
                choices=[
                    ("organiser", "Organiser's link"),
                    ("helper", "Helper's link"),
                    ("member", "Players' link"),
                    ("guest", "Guests' link"),
                    ("table", "Table's link"),
                    ("viewer", "Spectators' link"),
                ],
                help_text="Blank: no link.",
                max_length=9,
            ),
        ),
        migrations.AlterField(
            model_name="entryrow",
            name="role",
            field=models.CharField(
                blank=True,
                choices=[
                    ("organiser", "Organiser's link"),
                    ("helper", "Helper's link"),
                    ("member", "Players' link"),
                    ("guest", "Guests' link"),
                    ("table", "Table's link"),
                    ("viewer", "Spectators' link"),
                ],
                help_text="Blank: no link.",
                max_length=9,
            ),
        ),
        migrations.AlterField(
            model_name="key",
            name="role",
            field=models.CharField(
                choices=[
                    ("organiser", "Organiser's link"),
                    ("helper", "Helper's link"),
                    ("member", "Players' link"),
                    ("guest", "Guests' link"),
                    ("table", "Table's link"),
                    ("viewer", "Spectators' link"),
                ],
                max_length=9,
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="decided_at",
            field=models.DateTimeField(help_text="When it was last won or voided.", null=True),
        ),
        migrations.AlterField(
            model_name="payment",
            name="role",
            field=models.CharField(
                blank=True,
                choices=[
                    ("organiser", "Organiser's link"),
                    ("helper", "Helper's link"),
                    ("member", "Players' link"),
                    ("guest", "Guests' link"),
                    ("table", "Table's link"),
                    ("viewer", "Spectators' link"),
                ],
                help_text="Blank: no link.",
                max_length=9,
            ),
        ),
        migrations.AddConstraint(
            model_name="key",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("host", None), ("role__in", ["organiser", "helper", "member", "viewer"])
                    ),
                    models.Q(("host__isnull", False), ("role", "guest")),
                    _connector="OR",
                ),
                name="key_fits_its_role",
            ),
        ),
        migrations.AddField(
            model_name="logentry",
            name="club",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="log",
                to="scoring.club",
            ),
        ),
        migrations.AddField(
            model_name="logentry",
            name="key",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="scoring.key",
            ),
        ),
        migrations.AddField(
            model_name="logtag",
            name="club",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="log_tags",
                to="scoring.club",
            ),
        ),
        migrations.AddField(
            model_name="logtag",
            name="entry",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="tags",
                to="scoring.logentry",
            ),
        ),
        migrations.AddIndex(
            model_name="logentry",
            index=models.Index(fields=["club", "id"], name="scoring_log_club_id_f23eab_idx"),
        ),
        migrations.AddConstraint(
            model_name="logtag",
            constraint=models.UniqueConstraint(
                fields=("club", "name", "entry"), name="tagged_once"
            ),
        ),
        migrations.RunPython(date_the_voids),
    ]
