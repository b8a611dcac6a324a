from itertools import groupby
from typing import Any

from django.db import migrations, models


def give_colours(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("scoring", "Player").objects.using(schema_editor.connection.alias)
    everyone = list(players.order_by("club", "archived", "name_key"))
    for _club, members in groupby(everyone, lambda player: player.club_id):
        for number, player in enumerate(members):
            player.colour = number % 24
    players.bulk_update(everyone, ["colour"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [
        ("scoring", "0012_log_and_more_roles"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="colour",
            field=models.PositiveSmallIntegerField(default=0, help_text="See `players.avatars`."),
        ),
        migrations.RunPython(give_colours),
    ]
