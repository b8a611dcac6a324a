"""Simultaneous writers, each on a connection of its own."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier
from uuid import uuid4

import pytest
from django.db import connection

from konchinka_site.rebuilding import rebuild
from tests.books import Books
from tests.clients import Api, refusal, secret_of
from tests.factories import ANNA, BORIS, start_match
from tests.tournaments.cups import Cup, agreed

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]
WRITERS = 8


def race(club, *calls):
    """What each writer was answered, counted. Given several calls, writers take them in turn."""
    secret, gate = secret_of(club), Barrier(WRITERS)

    def run(writer):
        api = Api(secret=secret)
        api.client.raise_request_exception = False
        gate.wait()
        try:
            return refusal(calls[writer % len(calls)](api))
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


def test_one_of_many_gets_the_last_seat_and_the_others_wait(club):
    for _ in range(3):
        cup = Cup(club, "swiss", 3, sign_up=True, seats=4)
        people = [cup.player(f"N{number}") for number in range(WRITERS)]
        path = f"{cup.path}/entrants"
        calls = [partial(Api.post, path=path, body={"player": each}) for each in people]
        assert race(club, *calls) == {(200, None): WRITERS}
        shown = cup.shown
        assert [each["seed"] for each in shown["entrants"]] == [1, 2, 3, 4]
        assert sorted([shown["entrants"][3]["player"], *shown["waiting"]]) == sorted(people)


def test_seats_that_come_free_together_go_to_the_waiting_list_before_any_newcomer(club):
    cup = Cup(club, "swiss", 8, sign_up=True, seats=4)
    people = cup.body["entrants"]
    bodies = [("withdrawals", {"player": each}) for each in people[:4]]
    bodies += [("entrants", {"name": f"N{number}"}) for number in range(4)]
    calls = [partial(Api.post, path=f"{cup.path}/{end}", body=body) for end, body in bodies]
    assert race(club, *calls) == {(200, None): WRITERS}
    assert [each["player"] for each in cup.shown["entrants"]] == people[4:]
    assert len(cup.shown["waiting"]) == 4


def test_one_name_makes_one_player(club):
    answers = race(club, lambda api: api.post(f"clubs/{club.pk}/players", {"name": "Саша"}))
    assert answers == {(201, None): 1, (409, "name_taken"): WRITERS - 1}


def test_two_people_who_press_paid_for_one_debt_record_one_payment(club):
    (owed,) = Api(club).paper(start_match(club), [15, 9]).json()["payouts"]
    seen = {"seen_version": Api(club).get(f"clubs/{club.pk}/settlement").json()["version"]}
    answers = race(club, lambda api: api.post(f"clubs/{club.pk}/payments", owed | seen))
    assert answers == {(201, None): 1, (409, "settlement_changed"): WRITERS - 1}


def test_of_two_who_press_paid_on_the_page_or_on_the_match_one_is_recorded(club):
    books = Books(club)
    for guard in "seen_version", "match":
        match = books.loses(BORIS, ANNA, 60)
        (owed,) = books.settlement()["transfers"]
        body = owed | {guard: str(match.pk) if guard == "match" else books.settlement()["version"]}
        answers = race(club, lambda api, body=body: api.post(f"clubs/{club.pk}/payments", body))
        assert answers == {(201, None): 1, (409, "settlement_changed"): WRITERS - 1}


def test_payer_and_payee_who_both_write_down_a_part_are_asked(club):
    (owed,) = Api(club).paper(start_match(club), [15, 9]).json()["payouts"]
    part = owed | {"amount": "10"}
    answers = race(club, lambda api: api.post(f"clubs/{club.pk}/payments", part))
    assert answers == {(201, None): 1, (409, "maybe_twice"): WRITERS - 1}


def winning_deal(cup, table):
    """The call that would finish the table, and that may be sent again."""
    cup.api.play(table["match"], [5, 0], [5, 0])
    entry = {"entry_id": str(uuid4()), "points": [5, 0]}
    return lambda api: api.deal(table["match"], 3, **entry)


@pytest.mark.parametrize("kind", ["swiss", "knockout"])
def test_the_last_two_tables_finish_together(club, kind):
    for _ in range(4):
        cup = Cup(club, kind, 4, rounds=1 if kind == "swiss" else None, buy_in="100").open(1)
        assert race(club, *(winning_deal(cup, table) for table in cup.tables()[:2]))[201, None] == 2
        assert cup.seating("playing") == ([] if kind == "swiss" else ["P1 P2"])
        assert cup.shown["status"] == ("finished" if kind == "swiss" else "running")
    assert rebuild(club) == []


def test_next_round_against_a_correction_seats_one_round_by_one_set_of_results(club):
    for _ in range(4):
        cup = Cup(club, "swiss", 4, rounds=1, playoff=2).open(1).play_round()
        table = cup.table("P1")
        turned = {"totals": [15 if name == "P3" else 9 for name in table["names"].split()]}
        answers = race(
            club,
            lambda api, cup=cup: api.post(f"{cup.path}/rounds", {"number": 2}),
            lambda api, table=table, turned=turned: agreed(
                lambda query: api.put(f"tables/{table['id']}/totals{query}", turned)
            ),
        )
        assert answers == {(201, None): 1, (200, None): WRITERS - 1}
        assert [sorted(each.split()) for each in cup.seating("playing")] == [["P2", "P3"]]
    assert club.matches.filter(status="playing").count() == 4


def test_end_against_a_deal_loses_no_deal_unasked(club):
    for _ in range(6):
        cup = Cup(club, "swiss", 4).open(1)
        match, entry = cup.table("P1")["match"], {"entry_id": str(uuid4()), "points": [3, 2]}
        race(
            club,
            lambda api, cup=cup: api.post(f"{cup.path}/end", {"prizes": "refund"}),
            lambda api, match=match, entry=entry: api.deal(match, 1, **entry),
        )
        sheet = cup.api.match(match)
        outcome = cup.shown["status"], sheet["status"], len(sheet["deals"])
        assert outcome in {("cancelled", "void", 0), ("running", "playing", 1)}


def test_one_file_imported_by_many_at_once_is_imported_once(club):
    past = f"Дата;{ANNA};{BORIS}" + 450 * "\n15.03.2024;15;11"
    debts = f"{ANNA};5\n{BORIS};-5"
    answers = race(
        club,
        lambda api: api.upload(f"clubs/{club.pk}/matches/import", past),
        lambda api: api.upload(f"clubs/{club.pk}/balances/import", debts),
    )
    assert answers == {(200, None): WRITERS}
    assert (club.matches.count(), club.players.get(name=ANNA).balance) == (450, 500)
    made = club.imports.get(kind="matches")
    answers = race(club, lambda api: api.post(f"imports/{made.pk}/reversal"))
    assert answers == {(201, None): 1, (200, None): WRITERS - 1}
    assert (club.matches.count(), rebuild(club)) == (0, [])
