import asyncio
from concurrent.futures import ThreadPoolExecutor
from time import monotonic

import pytest

from konchinka_site.serving import turns
from konchinka_site.serving.turns import NoTurn, Turns


def run(work):
    with ThreadPoolExecutor(1) as thread:  # a browser test may have left a loop on this one
        return thread.submit(asyncio.run, asyncio.wait_for(work(Turns()), 20)).result()


@pytest.fixture(autouse=True)
def _only_a_short_turn_runs_out(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN", 600)


def test_they_go_one_at_a_time_as_they_fall_due():
    order = []

    async def ask(queue, name, lane, due):
        async with queue.taken(lane, due, None):
            order.append(name)

    async def work(queue):
        async with queue.taken(0, 0, None):
            askers = ("late", 2, 9), ("early", 2, 5), ("sheet", 1, 1), ("deal", 0, 0)
            waiting = asyncio.gather(*(ask(queue, *each) for each in askers))
            await asyncio.sleep(0.05)
            assert order == []
        await waiting

    run(work)
    assert order == ["deal", "sheet", "early", "late"]


def test_a_deal_does_not_wait_for_a_slow_page_and_a_phone_is_told_when_it_must():
    async def work(queue):
        async with queue.taken(2, 0, None):
            with pytest.raises(NoTurn):
                async with queue.taken(2, 1, monotonic() + 0.05):
                    pass
            async with queue.taken(0, 0, None):
                return queue.running.lane

    assert run(work) == 0
