"""Simultaneous writers, each on a connection of its own."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from uuid import uuid4

import pytest
from django.db import connection

from tests.books import Books
from tests.clients import Api, refusal, secret_of
from tests.factories import ANNA, BORIS, start_match

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]
WRITERS = 8


def race(club, call):
    """What each writer was answered, counted."""
    secret, gate = secret_of(club), Barrier(WRITERS)

    def run(_):
        api = Api(secret=secret)
        api.client.raise_request_exception = False
        gate.wait()
        try:
            return refusal(call(api))
        finally:
            connection.close()

    with ThreadPoolExecutor(WRITERS) as pool:
        return Counter(pool.map(run, range(WRITERS)))


def test_one_writer_fills_a_line_and_the_others_are_asked(club):
    match = start_match(club, target=101)
    for line in range(1, 11):
        answers = race(club, lambda api, line=line: api.deal(match, line, points=[3, 2]))
        assert answers == {(201, None): 1, (409, "deal_conflict"): WRITERS - 1}


def test_one_entry_sent_many_times_at_once_is_one_deal(club):
    match, entry = start_match(club), {"entry_id": str(uuid4()), "points": [3, 2]}
    answers = race(club, lambda api: api.deal(match, 1, **entry))
    assert answers == {(201, None): 1, (200, None): WRITERS - 1}


def test_one_correction_wins(club):
    match = start_match(club)
    present = Api(club).play(match, [3, 2])["deals"][0]["entry_id"]
    answers = race(club, lambda api: api.deal(match, 1, replaces=present, points=[2, 3]))
    assert answers == {(200, None): 1, (409, "deal_conflict"): WRITERS - 1}


def test_one_name_makes_one_player(club):
    answers = race(club, lambda api: api.post(f"clubs/{club.pk}/players", {"name": "Саша"}))
    assert answers == {(201, None): 1, (409, "name_taken"): WRITERS - 1}


def test_two_people_who_press_paid_for_one_debt_record_one_payment(club):
    (owed,) = Api(club).paper(start_match(club), [15, 9]).json()["payouts"]
    seen = {"settlement_version": Api(club).get(f"clubs/{club.pk}/settlement").json()["version"]}
    answers = race(club, lambda api: api.post(f"clubs/{club.pk}/payments", owed | seen))
    assert answers == {(201, None): 1, (409, "settlement_changed"): WRITERS - 1}


def test_of_two_who_press_paid_on_the_page_or_on_the_match_one_is_recorded(club):
    books = Books(club)
    for guard in "seen_version", "match":
        match = books.loses(BORIS, ANNA, 60)
        (owed,) = books.announce()["transfers"]
        body = owed | {guard: str(match.pk) if guard == "match" else books.settlement()["version"]}
        answers = race(club, lambda api, body=body: api.post(f"clubs/{club.pk}/payments", body))
        assert answers == {(201, None): 1, (409, "settlement_changed"): WRITERS - 1}
