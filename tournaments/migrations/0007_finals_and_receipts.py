import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0006_count_early_finishes")]
    operations = [
        migrations.AlterModelTable("entrantrow", None),
        migrations.AlterModelTable("tablerow", None),
        migrations.RemoveField("entrantrow", "version"),
        migrations.AddField(
            "tournament", "seating_version", models.PositiveIntegerField(default=1)
        ),
        migrations.AddField(
            "tournament",
            "is_final",
            models.BooleanField(default=False, help_text="Of its season: it gives no points."),
        ),
        migrations.AlterField(
            "tablerow",
            "reseated",
            models.BooleanField(default=False, help_text="Someone here had another table."),
        ),
        migrations.CreateModel(
            "Receipt",
            [
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("digest", models.CharField(help_text="Of what was asked for.", max_length=64)),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="receipts",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
    ]
