"""A laptop's clock is set back in the middle of an evening."""

import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

import pytest

from tests.factories import ANNA, BORIS, NAMES
from tests.remote import RemoteClub
from tests.servers import Server, eventually, migrated

pytestmark = pytest.mark.soak
# The wall clock of this one process. Its monotonic clock runs on, as a real machine's does.
PROGRAM = """
import datetime, signal, time_machine
from konchinka_site.command import main
signal.signal(signal.SIGUSR1, lambda *_: time_machine.travel(datetime.timedelta(hours=-3)).start())
main()
"""


@pytest.fixture
def laptop(tmp_path):
    with Server(migrated(tmp_path / "data"), program=(sys.executable, "-c", PROGRAM)) as laptop:
        yield laptop


def set_back(laptop, club):
    def behind():
        told = club.http.get(f"clubs/{club.id}").headers["Date"]
        return datetime.now(UTC) - parsedate_to_datetime(told)

    laptop.process.send_signal(signal.SIGUSR1)
    eventually(lambda: behind() > timedelta(hours=2))


def test_a_deal_still_passes_idle_connections_and_wakes_its_table(laptop):
    club = RemoteClub(laptop)
    match = club.play(club.start(), [5, 0])
    path = f"matches/{match['id']}"
    waiting = {"If-None-Match": club.http.get(path).headers["ETag"], "Prefer": "wait=25"}
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        for _ in range(600):
            stack.enter_context(socket.create_connection(("127.0.0.1", laptop.port)))
        held = pool.submit(club.http.get, path, headers=waiting)
        set_back(laptop, club)
        club.play(match, [3, 2])
        assert [deal["points"] for deal in held.result().json()["deals"]] == [[5, 0], [3, 2]]


def test_the_ladder_and_debts_still_follow_what_is_played(laptop):
    club = RemoteClub(laptop)
    cup = club.tournament(NAMES, format="swiss", rounds=2)
    club.play_tables(cup)
    club.paper(club.start([ANNA, BORIS]), [15, 5])
    club.everything()
    set_back(laptop, club)
    match = club.paper(club.start([ANNA, BORIS]), [15, 12])
    club.call("POST", f"clubs/{club.id}/payments", **match["payouts"][0])
    club.play_tables(club.call("POST", f"tournaments/{cup['id']}/rounds", number=2))
    ladder = club.everything()[f"clubs/{club.id}/ladder"]["results"]
    assert sorted(row["played"] for row in ladder) == [2, 2, 4, 4]
    (owed,) = club.call("GET", f"clubs/{club.id}/settlement")["transfers"]
    assert (owed["from"], owed["amount"]) == (club.player(BORIS), "100.00")
