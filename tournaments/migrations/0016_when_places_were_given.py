from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0015_before_round_one"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="decided_at",
            field=models.DateTimeField(help_text="When the places were given.", null=True),
        ),
        # Until now a tournament was dated by that very moment.
        migrations.RunSQL(
            "UPDATE tournaments_tournament SET decided_at = finished_at",
            migrations.RunSQL.noop,
        ),
    ]
