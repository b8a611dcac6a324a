"""A Swiss at fours: a round to its end, the draw, and two deals of the next round.

Every player has a phone, and goes between the tournament's page and their sheet. One at each table
keeps score. The desk and a screen are on.
"""

import asyncio
import json
import os
import re
from html import unescape
from random import Random
from statistics import mean, median
from time import perf_counter
from uuid import uuid4

from konchinka_site.laptop.network import allow_open_files
from tests.benchmarks import stacks
from tests.benchmarks.phones import Browser
from tests.benchmarks.timing import percentile
from tests.remote import RemoteClub
from tests.tournaments.cups import seating_in
from tournaments.board.seating import ID_LENGTH

PLAYERS = int(os.environ.get("PLAYERS", 1024))
STACK = os.environ.get("STACK", "embedded")
PACE = int(os.environ.get("PACE", 20))
"""Seconds for a deal, where people take minutes, and within which all tap on to the next page."""
TABLE_SIZE, DEALS_TO_WIN, POINTS = 4, 5, [3, 1, 1, 0]
LIVE = {"X-Live": "1"}
LETTERS = "абвгдеиклмнопрстуя"


class Phone(Browser):
    def __init__(self, hall, player):
        super().__init__(hall.server, hall.failures)
        self.hall, self.player = hall, player
        self.cookies[f"me-{hall.club.id.replace('-', '')[:12]}"] = player
        self.seats = {}
        """When it first knew of each of its matches."""
        self.deals = {}
        """When it first showed each deal."""
        self.has_finished = asyncio.Event()

    async def open_tournament(self):
        page = (await self.open(self.hall.page)).text
        seating, results = map(unescape, re.findall('data-etag="(.*?)"', page))
        self.sit(matches_by_player(page))
        self.watch(self.hall.page, etag=results, headers=LIVE)
        self.watch(
            f"{self.hall.page}/seating",
            lambda answer: self.find_seat(answer.headers["x-live"], lambda: answer.text),
            etag=seating,
            headers=LIVE,
        )

    def find_seat(self, etag, text):
        """Each document is parsed once, since all these phones share one processor."""
        if etag not in self.hall.seatings:
            self.hall.seatings[etag] = matches_by_player(text())
        self.sit(self.hall.seatings[etag])

    def sit(self, matches):
        self.match = matches[self.player[:ID_LENGTH]]
        self.seats.setdefault(self.match, perf_counter())

    async def open_sheet(self):
        self.has_finished.clear()
        await self.open(f"/matches/{self.match}")
        self.watch(f"/api/v1/matches/{self.match}", self.show)

    def show(self, answer):
        sheet = json.loads(answer.text)
        for deal in sheet["deals"]:
            self.deals.setdefault((sheet["id"], deal["number"]), perf_counter())
        if sheet["status"] == "finished":
            self.has_finished.set()

    async def record(self, number):
        self.leave()  # the sheet gives up its held request to send
        path = f"/api/v1/matches/{self.match}"
        body = json.dumps({"entry_id": str(uuid4()), "points": POINTS})
        json_type, tapped = {"Content-Type": "application/json"}, perf_counter()
        while not (answer := await self.ask("PUT", f"{path}/deals/{number}", body, json_type)):
            await asyncio.sleep(1)
        self.hall.recorded[self.match, number] = self, tapped, perf_counter()
        self.show(answer)
        self.watch(path, self.show)


def matches_by_player(html):
    seating = seating_in(html)
    matches = {seed: table["match"] for table in seating["tables"] for seed in table["seeds"]}
    return {each["players"][0]: matches[each["seed"]] for each in seating["entrants"]}


class Hall:
    def __init__(self, server, players, pace):
        self.server, self.pace, self.random = server, pace, Random(1)
        self.club = RemoteClub(server)
        names = [f"{self.word(5)} {self.word(8)}" for _ in range(players)]
        tournament = self.club.tournament(names, format="swiss", table_size=TABLE_SIZE)
        self.page = f"/tournaments/{tournament['id']}"
        self.failures, self.seatings, self.recorded = [], {}, {}
        self.phones = [Phone(self, player) for player in self.club.players.values()]
        self.desk, self.screen = Browser(server, self.failures), Browser(server, self.failures)

    def word(self, length):
        """Names that compress no better than real ones."""
        return "".join(self.random.choices(LETTERS, k=length)).title()

    async def arrive(self):
        """One after another, as people do."""
        for phone in self.phones:
            await phone.open(f"/k/{self.club.keys['member']}")
            await phone.open_tournament()
            await phone.open_sheet()
        for browser, role, path in (
            (self.desk, "organiser", self.page),
            (self.screen, "viewer", f"{self.page}/screen"),
        ):
            await browser.open(f"/k/{self.club.keys[role]}")
            await browser.open(path)
            browser.watch(path, headers=LIVE)

    async def play(self, deals):
        """The tables are spread evenly over the time of one deal."""
        scorers, start = list({each.match: each for each in self.phones}.values()), perf_counter()

        async def score(at, phone):
            for done in range(deals):
                await asyncio.sleep(start + self.pace * (done + at / len(scorers)) - perf_counter())
                await phone.record(done + 1)

        await asyncio.gather(*(score(at, phone) for at, phone in enumerate(scorers)))

    async def tap(self, action):
        await asyncio.sleep(self.random.uniform(0, self.pace))
        await action()

    async def go_back(self, phone):
        await asyncio.wait_for(phone.has_finished.wait(), 600)
        await self.tap(phone.open_tournament)

    async def draw(self):
        """Seconds that it took, and then until the last phone knew its table."""
        self.desk.leave()
        form, asked = {"Content-Type": "application/x-www-form-urlencoded"}, perf_counter()
        answer = await self.desk.ask("POST", f"{self.page}/rounds", "open=2", form, patience=60)
        answered = perf_counter()
        assert answer.status == 302, answer
        await self.desk.open(self.page)
        self.desk.watch(self.page, headers=LIVE)
        async with asyncio.timeout(120):
            while any(len(phone.seats) < 2 for phone in self.phones):
                await asyncio.sleep(0.1)
        return answered - asked, max(phone.seats[phone.match] for phone in self.phones) - answered

    def unseen(self):
        """How many deals a phone at their table has yet to show."""
        return TABLE_SIZE * len(self.recorded) - sum(len(phone.deals) for phone in self.phones)

    async def catch_up(self):
        """An overloaded server is late with deals. One that loses them ends the benchmark."""
        async with asyncio.timeout(120):
            while self.unseen():
                await asyncio.sleep(0.1)

    def lags(self):
        """Milliseconds to each of a table's other phones: from the tap, and from the answer."""
        from_tap, from_answer = [], []
        for phone in self.phones:
            for deal, shown in phone.deals.items():
                scorer, tapped, answered = self.recorded[deal]
                if phone is not scorer:
                    from_tap.append(1000 * (shown - tapped))
                    from_answer.append(1000 * (shown - answered))
        assert len(from_tap) == 3 * len(self.recorded), "phones missed deals"
        return from_tap, from_answer

    def received(self):
        return mean(phone.received for phone in self.phones)


async def evening(server, programs, players, pace):
    hall = Hall(server, players, pace)
    await hall.arrive()
    await asyncio.sleep(pace / 10)
    start, received, used = perf_counter(), hall.received(), stacks.processor_seconds(programs)
    await asyncio.gather(hall.play(DEALS_TO_WIN), *map(hall.go_back, hall.phones))
    await asyncio.sleep(1)
    before_draw = hall.received()
    drawing, seating = await hall.draw()
    draw_bytes = hall.received() - before_draw
    await asyncio.gather(*(hall.tap(phone.open_sheet) for phone in hall.phones))
    await hall.play(2)
    await asyncio.sleep(2)
    late = hall.unseen()
    await hall.catch_up()
    took = perf_counter() - start
    for browser in (*hall.phones, hall.desk, hall.screen):
        browser.close()

    from_tap, from_answer = hall.lags()
    print(f"  {players} players, {STACK}, a deal every {pace} s")
    judge("errors and timeouts", len(hall.failures), at_most=0)
    for failure in hall.failures[:3]:
        print(f"      {failure}")
    judge("deals not on a phone 2 s after the last was recorded", late, at_most=0)
    judge("ms from the draw's answer until every phone knows its table", 1000 * seating, 3000)
    judge("ms from the tap on a deal to its table's phones, p95", percentile(from_tap, 95), 300)
    print(
        f"      p50 {median(from_tap):.0f}; p95 from its answer {percentile(from_answer, 95):.0f}"
    )
    print(f"    the draw took {drawing:.1f} s, and sent each phone {draw_bytes / 1000:.1f} KB")
    print(f"    to a phone: {(hall.received() - received) / 1000 / (took / 60):.1f} KB a minute")
    cores = (stacks.processor_seconds(programs) - used) / took
    print(f"    {cores:.2f} cores, {stacks.megabytes(programs):.0f} MB")


def judge(label, figure, at_most):
    verdict = "met" if figure <= at_most else "MISSED"
    print(f"    {label}: {figure:.0f}, aim at most {at_most}: {verdict}")


def run():
    allow_open_files(10_000)
    with getattr(stacks, STACK)() as (server, programs):
        asyncio.run(evening(server, programs, players=16, pace=2))  # the baseline
        asyncio.run(evening(server, programs, players=PLAYERS, pace=PACE))
