from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("scoring", "0004_pin_points_and_decimals"),
    ]

    operations = [
        migrations.AddField(
            model_name="entryrow",
            name="played_at",
            field=models.DateTimeField(help_text="By the phone's clock, if believed.", null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="ends_at",
            field=models.DateTimeField(help_text="When its host's clock runs out.", null=True),
        ),
    ]
