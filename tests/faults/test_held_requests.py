"""Held requests as they are hosted: through Caddy, to two web processes, on PostgreSQL."""

import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest

from tests import servers
from tests.conftest import missing
from tests.remote import RemoteClub
from tests.servers import Caddy, Gunicorn, eventually, free_port

pytestmark = pytest.mark.soak
PHONES = 24


class Phones:
    """Each on a connection of its own, so that both processes hold some."""

    def __init__(self, url, match):
        self.url, self.match, self.done = url, match, False
        self.seen, self.answers = [None] * PHONES, []
        self.pool = ThreadPoolExecutor(PHONES)
        self.jobs = [self.pool.submit(self.watch, phone) for phone in range(PHONES)]

    def watch(self, phone):
        asking = {"Authorization": f"Bearer {self.match['table_key']}", "Prefer": "wait=60"}
        with servers.client(base_url=self.url, headers=asking, timeout=75) as http:
            while not self.done:
                with suppress(httpx.TransportError):
                    answer = http.get(f"/api/v1/matches/{self.match['id']}")
                    self.answers.append(answer.status_code)
                    if answer.status_code == 200:
                        http.headers["If-None-Match"] = answer.headers["ETag"]
                        self.seen[phone] = len(answer.json()["deals"])
                    if "Preference-Applied" in answer.headers:
                        continue
                time.sleep(0.5)

    def all_see(self, deals):
        eventually(lambda: set(self.seen) == {deals}, 20)


def test_they_hear_every_deal_through_a_kill_and_a_long_outage(tmp_path, postgres, redis):
    if not shutil.which("caddy"):
        missing("Caddy")
    port = free_port()
    env = {"DATABASE_URL": postgres.url, "KONCHINKA_URL": f"https://localhost:{port}/"}
    env["CELERY_BROKER_URL"] = redis.url
    with Gunicorn(tmp_path / "data", **env) as web, Caddy(tmp_path, port, web) as proxy:
        club = RemoteClub(proxy)
        phones = Phones(proxy.url, match := club.start(target=101))
        try:
            phones.all_see(0)
            club.play(match, [3, 2])
            phones.all_see(1)
            assert phones.answers == 2 * PHONES * [200]

            web.kill()
            web.start()
            club.play(match, [3, 2])
            phones.all_see(2)

            time.sleep(3)  # for each to ask again, and be held
            phones.answers.clear()
            postgres.kill()
            until = time.monotonic() + 17  # a pool whose pauses doubled would next try at 31
            while time.monotonic() < until:
                assert club.health()["code"] == "try_again"
            postgres.start()
            eventually(lambda: "code" not in club.health(), 8)
            assert phones.answers == []  # they stayed held, so none rushes at the database now
            eventually(lambda: club.http.get(f"matches/{match['id']}").is_success)
            club.play(match, [3, 2])
            phones.all_see(3)
        finally:
            phones.done = True
