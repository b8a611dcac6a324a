"""A Swiss at fours: a round to its end, the draw, and everyone on their new sheet.

Each player has both the tournament's page and their sheet open. The desk and a screen are on.
"""

import asyncio
import json
import os
import re
from collections import defaultdict
from html import unescape
from statistics import mean, median
from time import perf_counter
from uuid import uuid4

from konchinka_site.laptop.network import allow_open_files
from tests.benchmarks.phones import PAUSE, WAIT, Tab
from tests.benchmarks.stacks import embedded, hosted, megabytes, processor_seconds
from tests.benchmarks.timing import percentile, report
from tests.remote import RemoteClub

PLAYERS = int(os.environ.get("PLAYERS", 1024))
DEAL = 20  # seconds, where people take minutes
SCORES = 5 * [[3, 1, 1, 0]]
POLLED_KB_A_MINUTE = 375  # what 0.1.0 sent each phone in a hall of 128
LIVE = {"X-Live": "1"}


class Hall:
    def __init__(self, server, players):
        self.server, self.club = server, RemoteClub(server)
        names = [f"Игрок {number}" for number in range(players)]
        self.cup = self.club.tournament(names, format="swiss", table_size=4)
        self.page = f"/tournaments/{self.cup['id']}"
        self.failures, self.times, self.tasks, self.phones = [], defaultdict(list), [], []
        self.answered, self.heard, self.sheets = {}, defaultdict(dict), {}
        self.scorer = {"Authorization": f"Bearer {self.club.keys['member']}"}

    def tab(self, **headers):
        return Tab(self.server, self.failures, **headers)

    def keep(self, work):
        self.tasks.append(task := asyncio.create_task(work))
        return task

    async def cookie(self, role):
        answer = await self.tab().ask("GET", f"/k/{self.club.keys[role]}")
        return answer.headers["set-cookie"].split(";")[0]

    async def arrive(self):
        """One after another, as people do."""
        cookie = await self.cookie("member")
        for player in self.club.players.values():
            own = f"{cookie}; me-{self.club.id.replace('-', '')[:12]}={player}"
            self.phones.append(tabs := (self.tab(Cookie=own), self.tab(Cookie=own)))
            page = await tabs[0].ask("GET", self.page)
            etag = unescape(re.search('data-live="(.*?)"', page.text)[1])
            self.keep(tabs[0].watch(self.page, self.follower(tabs[1], page), etag=etag, **LIVE))
            await asyncio.sleep(0.01)
        for role, path in ("organiser", self.page), ("viewer", f"{self.page}/screen"):
            self.keep(self.tab(Cookie=await self.cookie(role)).watch(path, **LIVE))

    def follower(self, tab, page):
        """Opens each new sheet that the player's page offers."""
        match = sheet = None

        def follow(answer):
            nonlocal match, sheet
            offered = re.search(r'href="/matches/([\w-]{36})"', answer.text)
            if offered and offered[1] != match:
                match, sheet = offered[1], self.keep(self.sit(tab, offered[1], sheet))

        follow(page)
        return follow

    async def sit(self, tab, match, earlier):
        if earlier:
            earlier.cancel()
            await asyncio.wait([earlier])
        await tab.timed(self.times["sheet"] if earlier else [], "GET", f"/matches/{match}")
        self.sheets[tab] = match

        def hear(answer):
            self.heard[match, len(json.loads(answer.text)["deals"])].setdefault(tab, perf_counter())

        await tab.watch(f"/api/v1/matches/{match}", hear)

    async def score(self, match, scores, delay, pause, kind):
        tab, start = self.tab(**self.scorer), perf_counter() + delay
        for number, points in enumerate(scores, 1):
            await asyncio.sleep(start + (number - 1) * pause - perf_counter())
            path, body = f"/api/v1/matches/{match}/deals/{number}", {"points": points}
            await tab.timed(self.times[kind], "PUT", path, body | {"entry_id": str(uuid4())})
            self.answered[match, number] = perf_counter()
        tab.close()

    async def play(self, tables, scores):
        await asyncio.gather(
            *(
                self.score(table["match"], scores, DEAL * at / len(tables), DEAL, "deal")
                for at, table in enumerate(tables)
            )
        )

    async def quiet_deals(self):
        for _ in range(20):
            await self.score(self.club.start("АБВГ")["id"], SCORES, 0.05, 0.05, "idle")

    async def draw(self):
        """Gives the new tables, once every player has their sheet open."""
        start, path = perf_counter(), f"tournaments/{self.cup['id']}/rounds"
        cup = await asyncio.to_thread(self.club.call, "POST", path, number=2)
        self.times["draw"] = perf_counter() - start
        tables = [table for table in cup["tables"] if table["status"] == "playing"]
        async with asyncio.timeout(120):
            while not set(self.sheets.values()) <= {table["match"] for table in tables}:
                await asyncio.sleep(0.1)
        self.times["seated"] = perf_counter() - start
        return tables

    def received(self):
        return mean(sum(tab.received for tab in tabs) for tabs in self.phones)

    async def leave(self):
        for task in self.tasks:
            task.cancel()
        for result in await asyncio.gather(*self.tasks, return_exceptions=True):
            assert isinstance(result, asyncio.CancelledError), result


async def cores(programs, seconds):
    before = processor_seconds(programs)
    await asyncio.sleep(seconds)
    return (processor_seconds(programs) - before) / seconds


async def evening(server, programs, players):
    hall = Hall(server, players)
    await hall.quiet_deals()
    await hall.arrive()
    await asyncio.sleep(5)
    start, received, used = perf_counter(), hall.received(), processor_seconds(programs)
    await hall.play(hall.cup["tables"], SCORES)
    await hall.play(await hall.draw(), SCORES[:2])
    await asyncio.sleep(1)
    took = perf_counter() - start
    print(f"  {players} players: {len(hall.failures)} errors or timeouts {hall.failures[:3] or ''}")
    print(f"  cores used: {(processor_seconds(programs) - used) / took:.2f}")
    report("memory", megabytes(programs), 250, "MB", at_most=1)
    kilobytes = (hall.received() - received) / 1000 / (took / 60)
    report("to a phone", kilobytes, POLLED_KB_A_MINUTE, "KB a minute", at_most=0.05)
    await hall.leave()
    _report_times(hall)
    held, polled = [await idle(hall, programs, holds) for holds in (True, False)]
    report("idle phones, held and polling", held, polled, "% of a core", at_most=0.05)


def _report_times(hall):
    times = hall.times
    print(f"  {len(times['deal'])} deals, p50 {median(times['deal']):.0f} ms")
    report(
        "a deal's p99, and an idle p50",
        percentile(times["deal"], 99),
        median(times["idle"]),
        "ms",
        at_most=20,
    )
    lags = [
        1000 * (heard - at)
        for deal, at in hall.answered.items()
        for heard in hall.heard[deal].values()
    ]
    assert len(lags) > 3.9 * len(times["deal"]), "phones missed deals"
    report("to the table's phones, p95", percentile(lags, 95), 1000 * PAUSE, "ms", at_most=0.2)
    print(f"  the draw took {times['draw']:.1f} s; all had their sheet in {times['seated']:.1f} s")
    print(f"  opening it: p50 {median(times['sheet']):.0f} ms, at most {max(times['sheet']):.0f}")


async def idle(hall, programs, holds):
    """The same phones, on the tournament's page while nothing happens."""
    for tab, _ in hall.phones:
        hall.keep(tab.watch(hall.page, holds=holds, **LIVE))
        await asyncio.sleep(0.015)
    await asyncio.sleep(5)
    used = await cores(programs, WAIT)
    await hall.leave()
    return 100 * used


def run():
    allow_open_files(10_000)
    for stack in (embedded, hosted)[: int(os.environ.get("STACKS", 2))]:
        print(f" {stack.__name__}")
        with stack() as (server, programs):
            asyncio.run(evening(server, programs, PLAYERS))
