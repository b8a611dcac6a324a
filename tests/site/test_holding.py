"""Requests that are held until something changes."""

import socket
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack

import pytest

from tests import servers
from tests.clients import Api
from tests.factories import NAMES, ClubFactory, start_match
from tests.faults.scorers import Scorers
from tests.remote import RemoteClub
from tests.servers import Server, migrated
from tests.tournaments.cups import seating_in


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(migrated(tmp_path_factory.mktemp("holding") / "data")) as server:
        yield server


@pytest.fixture
def club(server):
    return RemoteClub(server)


@pytest.fixture
def hold():
    """Gives a request that would be held for longer than any test waits for its answer."""
    pool = ThreadPoolExecutor(64)

    def held(server, key, path, seconds=60, **headers):
        headers |= {"Authorization": f"Bearer {key}", "Prefer": f"wait={seconds}", "X-Live": "1"}
        http = servers.client(base_url=server.url, headers=headers, timeout=90)
        seen = {"If-None-Match": http.get(path).headers["ETag"]}
        return pool.submit(http.get, path, headers=seen)

    yield held
    pool.shutdown(wait=False)


def are_held(*requests):
    return not wait(requests, timeout=0.5).done


def test_a_sheet_is_answered_when_it_changes_and_otherwise_when_the_wait_is_over(
    server, club, hold
):
    match = club.start()
    path = f"/api/v1/matches/{match['id']}"
    quiet = hold(server, match["table_key"], path, 1).result(20)
    assert (quiet.status_code, quiet.headers["Preference-Applied"]) == (304, "wait=1")
    arrived, answered = map(int, quiet.headers["Server-Time"].split(","))
    assert answered - arrived >= 990
    assert "X-Konchinka" in quiet.headers
    many = [hold(server, match["table_key"], path) for _ in range(30)]  # more than it has threads
    club.play(club.start(), [5, 0])
    assert are_held(*many)
    club.play(match, [3, 2])
    assert {len(each.result(20).json()["deals"]) for each in many} == {1}


def test_a_deal_wakes_its_table_the_desk_and_the_wall_and_nobody_else(server, club, hold):
    cup = club.tournament(NAMES, format="swiss")
    here, there = ({"id": table["match"]} for table in cup["tables"])
    club.play(here, [3, 2])
    club.everything()
    page, (member, desk) = f"/tournaments/{cup['id']}", map(club.keys.get, ("member", "organiser"))
    sheets = [hold(server, member, f"/api/v1/matches/{each['id']}") for each in (here, there)]
    results, money = hold(server, member, page), hold(server, member, f"/clubs/{club.id}/settle")
    seating = hold(server, member, f"{page}/seating")
    woken = [
        sheets[0],
        *(hold(server, desk, each) for each in (page, f"{page}/screen", f"/api/v1{page}")),
    ]
    club.play(here, [3, 2])
    assert {each.result(20).status_code for each in woken} == {200}
    assert are_held(sheets[1], results, money, seating)
    club.play_tables(cup)
    club.play(club.start(), *3 * [[5, 0]])
    assert {each.result(20).status_code for each in (sheets[1], results, money)} == {200}
    assert are_held(seating)
    club.call("POST", f"tournaments/{cup['id']}/rounds", number=2)
    assert "Тур 2" in seating_in(seating.result(20).text)["progress"]


def test_a_hall_is_sent_one_answer_for_each_role_and_language(server, club, hold):
    """Django pads each answer that it compresses at random, so equal bytes are one answer."""
    cup = club.tournament(NAMES, format="swiss")
    path = f"/tournaments/{cup['id']}/seating"
    readers = [("member", "ru"), ("member", "en"), ("viewer", "ru")]
    held = {
        (role, language): [
            hold(server, club.keys[role], path, Cookie=f"django_language={language}; phone={phone}")
            for phone in range(4)
        ]
        for role, language in readers
    }
    assert are_held(*(each for phones in held.values() for each in phones))
    club.call("POST", f"tournaments/{cup['id']}/time", minutes=5)
    for (role, language), phones in held.items():
        answers = [each.result(20) for each in phones]
        assert len({each.headers["Content-Length"] for each in answers}) == 1
        seating = seating_in(answers[0].text)
        assert seating["may_score"] == (role == "member")
        assert seating["progress"] == {"ru": "Тур 1 из 3", "en": "Round 1 of 3"}[language]


def test_a_whole_page_admits_its_reader_to_its_live_parts_while_their_key_works(server, club, hold):
    cup = club.tournament(NAMES, format="swiss")
    page = f"/tournaments/{cup['id']}"
    part = f"{page}/seating"
    first = hold(server, club.keys["member"], part)
    assert are_held(first)
    club.call("POST", f"tournaments/{cup['id']}/time", minutes=5)
    shared = first.result(20).headers["Content-Length"]
    asking = {"X-Live": "1", "Prefer": "wait=5"}
    key = club.call("POST", f"clubs/{club.id}/keys", role="member")
    phones = [
        {"Authorization": f"Bearer {key['key']}", "Cookie": f"phone={phone}"} for phone in range(5)
    ]
    with servers.client(base_url=server.url) as http:

        def ask(path, headers):
            http.cookies.clear()
            return http.get(path, headers=headers)

        for phone in phones:
            ask(page, phone)
        lengths = {ask(part, each | asking).headers["Content-Length"] for each in phones[1:]}
        assert lengths == {shared}
        club.call("DELETE", f"keys/{key['id']}")
        assert ask(part, phones[0] | asking).status_code == 401


def test_a_table_shares_the_answer_to_its_last_deal_too(server, club, hold):
    """Asking Django for each phone would put it behind a whole hall's pages."""
    match = {"id": club.tournament(NAMES, format="swiss")["tables"][0]["match"]}
    path = f"/api/v1/matches/{match['id']}"
    held = [hold(server, club.keys["member"], path, Cookie=f"phone={phone}") for phone in range(4)]
    assert are_held(*held)
    club.paper(match, [15, 3])
    answers = [each.result(20) for each in held]
    assert {each.json()["may_score"] for each in answers} == {False}
    assert len({each.headers["Content-Length"] for each in answers}) == 1


def test_a_phone_is_never_sent_an_older_sheet_than_its_own(server, club):
    match = club.start(target=101)
    path = f"/api/v1/matches/{match['id']}"
    asking = {"Authorization": f"Bearer {match['table_key']}", "Prefer": "wait=5"}
    with servers.client(base_url=server.url, headers=asking) as http:
        for deals in range(1, 8):
            club.play(match, [3, 2])
            assert len(http.get(path).json()["deals"]) == deals


def test_a_renewed_table_key_is_not_sent_what_the_new_one_is(server, club, hold):
    match = club.start()
    path = f"/api/v1/matches/{match['id']}"
    old = {"Authorization": f"Bearer {match['table_key']}", "Prefer": "wait=5"}
    with servers.client(base_url=server.url, headers=old) as http:
        assert http.get(path).status_code == 200
        renewed = club.call("POST", f"matches/{match['id']}/table-key")
        held = hold(server, renewed["table_key"], path)
        club.play(match, [3, 2])
        assert held.result(20).status_code == 200
        assert http.get(path).status_code == 401


@pytest.mark.parametrize("role", ["viewer", "member", "table"])
def test_it_ends_when_its_key_is_revoked(server, club, hold, role):
    match = club.start()
    held = hold(server, club.keys.get(role) or match["table_key"], f"/api/v1/matches/{match['id']}")
    keys = {key["role"]: key["id"] for key in club.call("GET", f"clubs/{club.id}/keys")["results"]}
    assert are_held(held)
    club.call(
        *("DELETE", f"keys/{keys[role]}")
        if role in keys
        else ("POST", f"matches/{match['id']}/table-key")
    )
    assert held.result(20).status_code == 401


def test_it_does_not_delay_stopping(own_server, hold):
    match = RemoteClub(own_server).start()
    held = hold(own_server, match["table_key"], f"/api/v1/matches/{match['id']}")
    assert are_held(held)
    own_server.stop()
    assert (held.result().status_code, held.result().headers.get("Preference-Applied")) == (
        304,
        None,
    )


def test_plain_wsgi_answers_at_once_and_says_that_it_did_not_wait(db):
    api, path = Api(match := start_match(ClubFactory())), f"matches/{match.pk}"
    answer = api.get(path, headers={"If-None-Match": api.get(path)["ETag"], "Prefer": "wait=25"})
    assert (answer.status_code, answer.get("Preference-Applied")) == (304, None)


def test_idle_and_stalled_connections_keep_nobody_waiting(server, club):
    stalled = b"POST /api/v1/clubs HTTP/1.1\r\nHost: a\r\nContent-Length: 99\r\n\r\n{"
    with ExitStack() as stack:
        for number in range(600):
            line = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            line.sendall(stalled * (number % 10 == 0))
        assert len(club.play(club.start(), [3, 2])["deals"]) == 1


def test_a_body_past_the_limit_is_refused_by_name(club):
    answer = club.http.post(f"clubs/{club.id}/players/import", content=bytes(6_000_000))
    assert (answer.status_code, answer.json()["code"]) == (413, "too_large")


def test_phones_at_one_table_are_each_sent_only_what_their_own_key_may_see(server, club, hold):
    match = club.start()
    path, keys = f"/api/v1/matches/{match['id']}", club.keys
    own = club.call("POST", f"clubs/{club.id}/keys", role="member")
    held = [hold(server, key, path) for key in (keys["member"], own["key"], keys["viewer"])]
    assert are_held(*held)
    club.play(match, [3, 2])
    first, second, spectator = (each.result(20).json() for each in held)
    assert first == second != spectator
    assert (first["stake"]["amount"], spectator["stake"]) == ("10.00", None)

    held = [hold(server, key, path) for key in (keys["member"], own["key"])]
    assert are_held(*held)
    club.call("DELETE", f"keys/{own['id']}")
    assert [each.result(20).status_code for each in held] == [200, 401]


def test_a_flood_of_deals_does_not_keep_a_page_out(club):
    with Scorers(club, clients=12, deals=600) as scorers:
        servers.eventually(lambda: scorers.acknowledged)
        assert club.health()["database"] == "ok"
        assert len(scorers.acknowledged) < 500
        scorers.stop()
