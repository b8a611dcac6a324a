"""Finished tournaments keep the places and prizes that they had. No money moves."""

from collections import Counter
from fractions import Fraction
from typing import Any

from django.db import migrations

from tournaments.migrations._places_in_0_2_0 import Ranking


def store(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    tournaments = apps.get_model("tournaments", "Tournament").objects.using(database)
    postings = apps.get_model("scoring", "Posting").objects.using(database)
    for tournament_id in list(tournaments.filter(status="finished").values_list("pk", flat=True)):
        tournament = tournaments.get(pk=tournament_id)
        ranking = Ranking(tournament)
        is_current = tournament.computed_version == tournament.results_version
        rows = tournament.standings if is_current else ranking.standings()
        posted = postings.filter(source=tournament_id, kind="prize")
        prizes = _prizes(tournament, ranking.entrants, rows, posted)
        finishers = {name for table in ranking.tables if table.result for name in table.present}
        tournament.standings = [
            row | {"prize": prize, "has_played": row["player"] in finishers}
            for row, prize in zip(rows, prizes, strict=True)
        ]
        tournament.computed_version = tournament.results_version
        tournament.stale_since = None
        absent = {name for table in ranking.tables for name in table.absent}
        if not ranking.played and ranking.leavers | absent == ranking.entrants.keys():
            tournament.ended = "standings"  # or it would now count as cancelled
        tournament.save()


def _prizes(tournament: Any, entrants: Any, rows: Any, posted: Any) -> list[int]:
    """As the ledger has them. Those paid in cash are as they were shown."""
    if not tournament.buy_in:
        return [0] * len(rows)
    sides = [
        [player for player in (entrant.player_id, entrant.partner_id) if player]
        for entrant in (entrants[row["player"]] for row in rows)
    ]
    if amounts := dict(posted.values_list("player", "amount")):
        return [sum(amounts.get(player, 0) for player in side) for side in sides]
    pot = tournament.buy_in * sum(map(len, sides))
    places = [row["place"] for row in rows]
    sharing = Counter(places)
    whole = sum(tournament.prizes[: len(places)])
    exact = []
    for place in places:
        percent = sum(tournament.prizes[place - 1 : place - 1 + sharing[place]])
        exact.append(Fraction(pot * percent, whole * sharing[place]))
    prizes = [int(each) for each in exact]
    most_cut = sorted(range(len(places)), key=lambda at: prizes[at] - exact[at])
    for at in most_cut[: pot - sum(prizes)]:
        prizes[at] += 1
    return prizes


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0007_finals_and_receipts")]
    operations = [migrations.RunPython(store, migrations.RunPython.noop)]
