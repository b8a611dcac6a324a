import gc
import os
import shutil

import pytest
from django.db import connection
from django.utils import translation
from hypothesis import HealthCheck, settings

from tests import same_draws, servers
from tests.factories import ClubFactory
from tests.servers import Postgres, Redis, Server, migrated, postgres_program

collect_ignore = ["windows"]  # left to `make test-windows`

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
same_draws.fix()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "db" in getattr(item, "fixturenames", ()) and not item.get_closest_marker("django_db"):
            item.add_marker("django_db")  # for `make test-postgres` to choose by
        if starts_the_program(item):
            item.add_marker("servers")


def starts_the_program(item):
    """Each start costs over a second, before anything is tested."""
    imported = vars(item.module).values() if isinstance(item, pytest.Function) else ()
    starters = servers.Server, servers.Gunicorn, servers.konchinka
    is_imported = any(each is starter for each in imported for starter in starters)
    return is_imported or "own_server" in getattr(item, "fixturenames", ())


def pytest_make_parametrize_id(val, argname):
    """An archive's bytes hold the time, and workers whose test names differ refuse to start."""
    return argname if isinstance(val, bytes) else None


def pytest_collection_finish():
    """Looking through all that has been imported for garbage took an eighth of the time."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_runtest_setup(item):
    if item.get_closest_marker("postgres") and connection.vendor != "postgresql":
        pytest.skip("SQLite hides missing locks: set DATABASE_URL to run this on PostgreSQL")


@pytest.fixture(autouse=True)
def _english():
    with translation.override("en"):
        yield


@pytest.fixture
def club(db):
    return ClubFactory()


@pytest.fixture
def own_server(tmp_path):
    """A `konchinka serve` with no clubs, which the test may stop and kill."""
    with Server(migrated(tmp_path / "data"), program=same_draws.PROGRAM) as server:
        yield server


@pytest.fixture
def redis(tmp_path):
    if not shutil.which("redis-server"):
        missing("Redis")
    with Redis(tmp_path) as redis:
        yield redis


@pytest.fixture
def postgres():
    if not postgres_program("initdb"):
        missing("PostgreSQL")
    with Postgres() as postgres:
        yield postgres


def missing(program):
    """A user's machine may lack it. CI may not."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")
