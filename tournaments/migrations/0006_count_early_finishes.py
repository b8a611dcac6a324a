"""Konchinkas taken in an early finish were not counted, so those clubs are rated again."""

from typing import Any

from django.db import migrations
from django.db.models import F, Min
from django.utils import timezone


def outdate(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    claims = (
        apps.get_model("scoring", "EntryRow").objects.using(database).filter(body__has_key="claim")
    )
    firsts = (
        claims.exclude(match__winner=None)
        .values_list("match__club")
        .annotate(Min("match__finished_at"))
    )
    ladders = apps.get_model("tournaments", "Ladder").objects.using(database)
    for club, since in firsts.order_by():
        own = ladders.filter(club=club)
        own.exclude(stale_from__lt=since).update(stale_from=since)
        own.update(results_version=F("results_version") + 1, stale_since=timezone.now())


class Migration(migrations.Migration):
    dependencies = [("scoring", "0007_one_account"), ("tournaments", "0005_keep_the_old_ladder")]
    operations = [migrations.RunPython(outdate, migrations.RunPython.noop)]
