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
