from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("scoring", "0016_count_past_results"),
    ]

    operations = [
        migrations.AddField(
            model_name="import",
            name="builds_on",
            field=models.JSONField(
                default=list,
                help_text="Ids of the imports that had brought in some of its file already.",
            ),
        ),
    ]
