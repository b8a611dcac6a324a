from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.faults.scorers import Scorers
from tests.remote import RemoteClub
from tests.servers import eventually


@pytest.mark.soak
def test_no_deal_is_lost_or_doubled_through_six_kills(own_server):
    with Scorers(RemoteClub(own_server), clients=12, deals=1000) as scorers:
        for mark in range(100, 900, 140):
            eventually(lambda mark=mark: len(scorers.acknowledged) >= mark, 90)
            own_server.kill()
            assert len(scorers.acknowledged) < 1000
            own_server.start()
        scorers.assert_none_lost_or_doubled()
    assert len(scorers.acknowledged) == 1000
    assert scorers.failures


@pytest.mark.soak
def test_an_import_whose_server_is_killed_is_finished_after_the_restart(own_server):
    club, past = RemoteClub(own_server), "Дата;Анна;Борис" + 3000 * "\n15.03.2024;15;11"

    def progress():
        made = club.call("GET", f"clubs/{club.id}/imports")["results"]
        return made[0] if made else {"done": 0}

    with ThreadPoolExecutor() as pool:
        sent = pool.submit(club.http.post, f"clubs/{club.id}/matches/import", content=past.encode())
        eventually(lambda: progress()["done"], 90)
        own_server.kill()
        assert sent.exception()
    own_server.start()
    assert progress()["done"] < 3000
    eventually(lambda: not progress()["busy"], 120)
    rows = club.call("GET", f"clubs/{club.id}/results?since=2024-01-01")["rows"]
    assert [each["matches"] for each in rows] == [3000, 3000]
