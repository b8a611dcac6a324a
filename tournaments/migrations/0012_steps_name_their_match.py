from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0011_drop_steps")]
    operations = [
        migrations.RenameField("rating", "working", "tally_change"),
        migrations.AlterField(
            "rating",
            "tally_change",
            models.JSONField(help_text="So far, during a long rebuild.", null=True),
        ),
        migrations.AlterField(
            "rating",
            "tally",
            models.JSONField(default=dict, help_text="Counts by name: see `ladder.steps`."),
        ),
        # There are no steps just now, so these need no defaults.
        migrations.AddField(
            "step", "match", models.ForeignKey("scoring.Match", models.CASCADE, related_name="+")
        ),
        migrations.AddField(
            "step",
            "entry_count",
            models.PositiveSmallIntegerField(help_text="On the sheet when it was read."),
        ),
        migrations.AddField("step", "side", models.PositiveSmallIntegerField()),
        migrations.AddField(
            "step", "rank", models.PositiveSmallIntegerField(help_text="How many sides came above.")
        ),
    ]
