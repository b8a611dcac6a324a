"""Until now a lapsed claim or stop could come back. A match that one has decided keeps its result."""

from typing import Any

from django.db import migrations, models
from django.db.models import Q


def may_decide(ending: Any, history: list[Any], totals: list[int]) -> bool:
    """Not if it was replaced or struck out, or if the totals need points from below it."""
    last_words = {entry.number: entry for entry in history if entry.number}
    written = [entry for entry in last_words.values() if entry.action == "write"]
    points = sum(sum(entry.points) for entry in written if entry.number <= ending.number)
    return ending in written and sum(totals) <= points


def keep_results(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("scoring", "EntryRow").objects.using(schema_editor.connection.alias)
    endings = entries.filter(Q(body__has_key="claim") | Q(body__has_key="stop"))
    for ending in endings.exclude(match__status="playing").select_related("match"):
        history = entries.filter(match=ending.match).order_by("position")
        if may_decide(ending, list(history), ending.match.totals):
            history.filter(position__gt=ending.position).update(keeps_lapsed=False)


class Migration(migrations.Migration):
    dependencies = [("scoring", "0010_plain_names_and_released_lines")]
    operations = [
        migrations.AddField(
            model_name="entryrow",
            name="keeps_lapsed",
            field=models.BooleanField(
                default=True,
                help_text="As a new line, it leaves any claim or stop above lapsed for good.",
            ),
        ),
        migrations.RunPython(keep_results, migrations.RunPython.noop),
    ]
