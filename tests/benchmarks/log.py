"""What the log adds to a deal, and its page after years of entries."""

from functools import partial
from itertools import count
from unittest.mock import patch
from uuid import uuid4

from django.db import transaction

from scoring.matches import logged
from scoring.models import LogEntry, LogTag
from tests.benchmarks.timing import medians, report
from tests.clients import phone_of
from tests.factories import ANNA, ClubFactory, start_match

DEALS = 5


def dealer(record_change, rounds):
    """Gives a call that records a deal, from a phone that has said whose it is."""
    club = ClubFactory()
    matches = [start_match(club) for _ in range(rounds // DEALS)]
    phone, numbers = phone_of(club, ANNA), count()

    def deal():
        match, line = divmod(next(numbers), DEALS)
        path = f"/api/v1/matches/{matches[match].pk}/deals/{line + 1}"
        body = {"entry_id": str(uuid4()), "points": [3, 2]}
        with patch.object(logged, "record_change", record_change):
            assert phone.put(path, body, content_type="application/json").status_code == 201

    return deal


@transaction.atomic
def club_with(entries):
    """Seven in ten are deals. Only its oldest entries are corrections, or concern Anna."""
    club = ClubFactory()
    anna = start_match(club).seats.first().player
    scores = {"match": str(uuid4()), "number": 1, "scores": [["Вера", "3"], ["Глеб", "2"]]}
    for first in range(0, entries, 1000):
        actions = [
            "deal.recorded" if number % 10 < 7 else "match.finished" for number in range(1000)
        ]
        rows = LogEntry.objects.bulk_create(
            LogEntry(club=club, action=action, data=scores, role="member") for action in actions
        )
        names = ["money", str(uuid4()), *([] if first else ["corrections", str(anna.pk)])]
        LogTag.objects.bulk_create(
            LogTag(club=club, entry=row, name=name) for row in rows for name in names
        )
    return phone_of(club, ANNA), {"club": club.pk, "player": anna.pk}


def run():
    rounds = 300
    deals = dealer(logged.record_change, rounds), dealer(lambda *given: None, rounds)
    times = medians(*deals, rounds=rounds)
    report("a deal, beside one with no entry in the log", *times, "ms", at_most=1.1)
    clubs = club_with(200_000), club_with(2000)

    def show(query, phone, ids):
        assert phone.get(f"/clubs/{{club}}/log{query}".format(**ids)).status_code == 200

    for query in "", "?topic=money", "?topic=corrections", "?player={player}":
        times = medians(*(partial(show, query, *club) for club in clubs))
        report(f"/log{query} with 200,000 entries beside 2,000", *times, "ms", at_most=1.2)
