"""On a PostgreSQL that the test starts, and may stop."""

import psycopg
import pytest

from tests.factories import NAMES
from tests.faults.scorers import Scorers
from tests.faults.test_workers import caught_up
from tests.remote import RemoteClub
from tests.servers import Gunicorn, Worker, eventually


@pytest.fixture
def hosted(tmp_path, postgres, redis):
    with Gunicorn(tmp_path / "data", DATABASE_URL=postgres.url, CELERY_BROKER_URL=redis.url) as web:
        yield web


@pytest.mark.soak
def test_a_restart_under_load_gets_retryable_answers_and_loses_nothing(hosted, postgres):
    club = RemoteClub(hosted)
    with Worker(hosted), Scorers(club, clients=8, deals=400) as scorers:
        eventually(lambda: len(scorers.acknowledged) > 100)
        postgres.kill()
        eventually(lambda: scorers.failures)
        assert club.health()["code"] == "try_again"
        postgres.start()
        scorers.assert_none_lost_or_doubled()
        club.play_tables(cup := club.tournament(NAMES, format="swiss"))
        assert caught_up(club, cup) == [12, 12, 0, 0]
    assert set(scorers.failures) == {"try_again"}


@pytest.mark.soak
def test_a_worker_killed_mid_task_leaves_the_work_for_the_next(hosted, postgres):
    club = RemoteClub(hosted)
    club.play_tables(cup := club.tournament(NAMES, format="swiss"))
    with (
        psycopg.connect(postgres.url) as holder,
        psycopg.connect(postgres.url, autocommit=True) as watcher,
    ):
        holder.execute("LOCK tournaments_tablerow")  # the task stops half-way through its reading
        with Worker(hosted):
            eventually(lambda: watcher.execute("SELECT FROM pg_locks WHERE NOT granted").rowcount)
    assert not club.board(cup)["standings"]["current"]
    assert club.health()["standings_lag_seconds"] > 0
    with Worker(hosted):
        assert caught_up(club, cup) == [12, 12, 0, 0]
        assert club.health()["standings_lag_seconds"] == 0
