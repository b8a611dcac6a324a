"""Writes down what 0.1.0 worked out on every read, by its rules and by its Babel, 2.19."""

from itertools import islice
from typing import Any

from django.db import migrations
from django.db.models import F

DECIMALS = {
    0: "ADP AFN ALL BIF BYR CLP COP DJF ESP GNF HUF IDR IQD IRR ISK ITL JPY KMF KPW KRW LAK LBP LUF "
    "MGA MGF MMK MRO PYG RWF SLL SOS STD SYP TMM TRL UGX UYI VND VUV XAF XOF XPF YER ZMK ZWD",
    3: "BHD JOD KWD LYD OMR TND",
    4: "CLF UYW",
}
BATCH = 1000


def leaders(counts: list[int]) -> list[int]:
    return [side for side, count in enumerate(counts) if count == max(counts)]


def takers(body: dict[str, Any], cards_tie: str) -> list[int]:
    """A side for each point."""
    if claim := body.get("claim"):
        return [claim["ten_of_diamonds"], claim["two_of_clubs"], claim["seven_clubs"]]
    if not (won := body.get("awards") or body.get("counts")):
        return [side for side, called in enumerate(body.get("points", [])) for _ in range(called)]
    clubs, cards = (won.get(f"most_{pile}") or leaders(won[pile]) for pile in ("clubs", "cards"))
    for_cards = {1: 2, 2: int(cards_tie == "split")}.get(len(cards), 0)
    return [
        won["ten_of_diamonds"],
        won["two_of_clubs"],
        *clubs * (len(clubs) == 1),
        *cards * for_cards,
    ]


def pin(apps: Any, schema_editor: Any) -> None:
    clubs, matches, entries = (
        apps.get_model("scoring", name).objects.using(schema_editor.connection.alias)
        for name in ("Club", "Match", "EntryRow")
    )
    for decimals, codes in DECIMALS.items():
        clubs.filter(currency__in=codes.split()).update(decimals=decimals)
    matches.update(decided_at=F("finished_at"))
    ids = iter(list(entries.filter(action="write", number__gt=0).values_list("pk", flat=True)))
    while batch := list(islice(ids, BATCH)):
        alike: dict[tuple[int, ...], list[int]] = {}
        read = entries.filter(pk__in=batch).values_list(
            "pk", "body", "match__rules", "match__totals"
        )
        for pk, body, rules, totals in read:
            found = takers(body, rules["cards_tie"])
            alike.setdefault(tuple(map(found.count, range(len(totals)))), []).append(pk)
        for points, rows in alike.items():
            entries.filter(pk__in=rows).update(points=list(points))


class Migration(migrations.Migration):
    dependencies = [("scoring", "0003_keep_meaning")]
    operations = [migrations.RunPython(pin, migrations.RunPython.noop)]
