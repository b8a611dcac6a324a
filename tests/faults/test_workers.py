"""Real Celery workers: the one inside `serve`, and those on a Redis that the test starts."""

import signal

import pytest

from tests.factories import NAMES
from tests.remote import RemoteClub
from tests.servers import Server, Worker, eventually, migrated


@pytest.fixture
def hosted(tmp_path, redis):
    with Server(migrated(tmp_path / "data"), CELERY_BROKER_URL=redis.url) as server:
        yield server


def caught_up(club, cup):
    def rows():
        standings = club.board(cup)["standings"]
        return standings["current"] and standings["rows"]

    return [row["points"] for row in eventually(rows, 60)]


def test_the_embedded_worker_computes_standings(own_server):
    club = RemoteClub(own_server)
    club.play_tables(cup := club.tournament(NAMES, format="swiss"))
    assert caught_up(club, cup) == [12, 12, 0, 0]


@pytest.mark.soak
def test_serve_makes_up_for_tasks_that_were_lost_before_it_started(hosted):
    club = RemoteClub(hosted)
    club.play_tables(cup := club.tournament(NAMES, format="swiss"))
    hosted.kill()
    del hosted.env["CELERY_BROKER_URL"]
    hosted.start()
    assert caught_up(club, cup) == [12, 12, 0, 0]


def test_with_a_broker_standings_wait_for_a_worker(hosted):
    club = RemoteClub(hosted)
    club.play_tables(cup := club.tournament(NAMES, format="swiss"))
    assert club.board(cup)["standings"] == {
        "current": False,
        "tie_breaks": ["buchholz", "net", "wins"],
        "rows": [],
    }
    with Worker(hosted):
        assert caught_up(club, cup) == [12, 12, 0, 0]


@pytest.mark.soak
def test_with_redis_down_deals_are_recorded_and_standings_catch_up_after(hosted, redis):
    club = RemoteClub(hosted)
    cup = club.tournament(NAMES, format="swiss")
    with Worker(hosted):
        caught_up(club, cup)
        redis.kill()
        club.play_tables(cup)
        assert not club.board(cup)["standings"]["current"]
        redis.start()
        assert caught_up(club, cup) == [12, 12, 0, 0]


def test_a_deal_does_not_wait_for_a_redis_that_hangs(tmp_path, redis):
    # With no timeout on the broker, a request that waited for it would never be answered.
    url = f"{redis.url}?socket_timeout=600"
    with Server(migrated(tmp_path / "data"), CELERY_BROKER_URL=url) as server:
        club = RemoteClub(server)
        redis.process.send_signal(signal.SIGSTOP)
        club.play_tables(cup := club.tournament(NAMES, format="swiss"))
        assert {table["status"] for table in club.board(cup)["tables"]} == {"finished"}


@pytest.mark.soak
def test_a_worker_writes_nothing_to_the_folder_it_starts_in(tmp_path, redis, monkeypatch):
    # In the container that folder is read-only.
    (started_in := tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(started_in)
    with Server(migrated(tmp_path / "data"), CELERY_BROKER_URL=redis.url) as server:
        club = RemoteClub(server)
        redis.kill()
        club.play_tables(cup := club.tournament(NAMES, format="swiss"))
        server.kill()
        redis.start()
        server.start()
        with Worker(server):
            assert caught_up(club, cup) == [12, 12, 0, 0]
    assert list(started_in.iterdir()) == []
