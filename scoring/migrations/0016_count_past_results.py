from collections import Counter
from datetime import UTC, datetime
from typing import Any

from django.db import migrations


def month_of(moment: datetime) -> datetime:
    in_utc = moment.astimezone(UTC)
    return datetime(in_utc.year, in_utc.month, 1, tzinfo=UTC)


def count(apps: Any, schema_editor: Any) -> None:
    def rows(name: str) -> Any:
        return apps.get_model("scoring", name).objects.using(schema_editor.connection.alias)

    matches, wins, won = Counter[Any](), Counter[Any](), Counter[Any]()
    seats = rows("Seat").filter(match__status="finished").select_related("match")
    for seat in seats.iterator():
        match = seat.match
        key = match.club_id, seat.player_id, month_of(match.finished_at)
        matches[key] += 1
        if seat.number % len(match.totals) == match.winner:
            wins[key] += 1
    for posting in rows("Posting").filter(kind__in=["match", "void"]).iterator():
        won[posting.club_id, posting.player_id, month_of(posting.at)] += posting.amount
    sums = rows("MonthlySum")
    sums.bulk_create(
        sums.model(
            club_id=club,
            player_id=player,
            month=month,
            matches=played,
            wins=wins[club, player, month],
            won=won[club, player, month],
        )
        for (club, player, month), played in matches.items()
    )


class Migration(migrations.Migration):
    dependencies = [
        ("scoring", "0015_evenings_and_results"),
    ]

    operations = [
        migrations.RunPython(count),
    ]
