"""Steps did not say which match they were for, so every club is rated again.

Its ladder is shown as it was meanwhile.
"""

from typing import Any

from django.db import migrations
from django.db.models import F, Min
from django.utils import timezone


def outdate(apps: Any, schema_editor: Any) -> None:
    def rows(app: str, model: str) -> Any:
        return apps.get_model(app, model).objects.using(schema_editor.connection.alias)

    rows("tournaments", "Step").all().delete()
    ratings = list(rows("tournaments", "Rating").all())
    for rating in ratings:
        rating.working = {name: -count for name, count in rating.tally.items()}
    rows("tournaments", "Rating").bulk_update(ratings, ["working"], batch_size=100)
    finished = rows("scoring", "Match").exclude(finished_at=None).order_by()
    for club, first in finished.values_list("club").annotate(Min("finished_at")):
        rows("tournaments", "Ladder").filter(club=club).update(
            stale_from=first, stale_since=timezone.now(), results_version=F("results_version") + 1
        )


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0010_guests_and_the_past_in_the_log")]
    operations = [migrations.RunPython(outdate, migrations.RunPython.noop)]
