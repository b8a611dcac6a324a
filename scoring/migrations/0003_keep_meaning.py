from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("scoring", "0002_throttles")]
    operations = [
        # New names in Python only: the table and the column stay as they are.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterModelTable("entry", "scoring_entry"),
                migrations.RenameModel("Entry", "EntryRow"),
                migrations.RenameField("match", "event", "host"),
                migrations.AlterField(
                    "match",
                    "host",
                    models.UUIDField(
                        db_column="event", help_text="None, for a friendly.", null=True
                    ),
                ),
            ]
        ),
        migrations.AddField("club", "decimals", models.PositiveSmallIntegerField(default=2)),
        migrations.AddField(
            "entryrow",
            "points",
            models.JSONField(help_text="What the deal was worth when it was accepted.", null=True),
        ),
        migrations.AddField(
            "match",
            "decided_at",
            models.DateTimeField(help_text="When its present result was heard of.", null=True),
        ),
    ]
