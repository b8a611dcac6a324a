"""Sending a club its past."""

import csv
import re
from datetime import date

from scoring.common.evenings import evening_of
from tests.clients import Api, ok
from tests.workbooks import workbook
from tournaments.ladder import ratings


def results(club, data, query=""):
    return Api(club, "helper").upload(f"clubs/{club.pk}/matches/import?{query}", data)


def balances(club, data, query=""):
    return Api(club, "helper").upload(f"clubs/{club.pk}/balances/import?{query}", data)


def take_back(club, answer):
    return Api(club, "helper").post(f"imports/{answer['id']}/reversal")


def stored(club):
    """The finished matches, in the order that ratings take them."""
    return [
        {
            "date": evening_of(club, match.finished_at).isoformat(),
            "players": [seat.player.name for seat in match.seats.all()],
            "totals": match.totals,
        }
        for match in club.matches.filter(status="finished").order_by("finished_at")
    ]


def rated(club):
    ratings.catch_up(club)
    profiles = {each.name: getattr(each, "rating", None) for each in club.players.all()}
    return {name: (each.mu, each.played) for name, each in profiles.items() if each}


def owed(club):
    return {each.name: each.balance for each in club.players.exclude(balance=0)}


def as_workbook(text):
    """As a spreadsheet would take the text: dates and numbers get cells of their own kinds."""
    separator = next(each for each in "\t;," if each in text)
    rows = csv.reader(text.splitlines(), delimiter=separator)
    return workbook([[_typed(cell) for cell in row] for row in rows])


def _typed(cell):
    if day := re.fullmatch(r"(\d\d)\.(\d\d)\.(\d{4})", cell):
        return date(*map(int, reversed(day.groups())))
    return int(cell) if re.fullmatch(r"-?\d+", cell) else cell or None


def shown(answer):
    return [
        {key: each[key] for key in ("date", "players", "totals")} for each in ok(answer)["matches"]
    ]
