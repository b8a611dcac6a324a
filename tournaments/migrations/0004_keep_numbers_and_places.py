"""Tables keep the numbers that 0.1.0 worked out, and finished tournaments their places."""

from collections import Counter
from typing import Any

from django.db import migrations

STAGES = ["main", "play_in", "losers", "playoff", "third_place", "final"]


def keep(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    tournaments = apps.get_model("tournaments", "Tournament").objects.using(database)
    tables = apps.get_model("tournaments", "TableRow").objects.using(database)
    tournaments.filter(status="finished").update(absence_counts=False)
    for tournament in tournaments.only("options"):
        has_rounds = tournament.options["kind"] in {"swiss", "round_robin"}
        rows = [row for row in tables.filter(tournament=tournament) if len(row.seats) > 1]
        counts = Counter[int]()
        for row in sorted(rows, key=lambda row: (STAGES.index(row.stage), row.round, row.index)):
            series = row.round if has_rounds and row.stage == "main" else 0
            row.number = counts[series] = counts[series] + 1
        tables.bulk_update(rows, ["number"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_evenings")]
    operations = [migrations.RunPython(keep, migrations.RunPython.noop)]
