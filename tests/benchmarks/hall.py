"""64 tables of four: every phone polls, one at each table scores, and a screen is on."""

import json
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from random import Random
from statistics import quantiles
from time import monotonic, perf_counter, sleep
from uuid import uuid4

from tests.benchmarks.stacks import Line, embedded, hosted, megabytes
from tests.remote import RemoteClub

TABLES, SECONDS = 64, 85
POLL = 1.5  # as the pages do
DEAL = 15  # seconds, where people take minutes, so that every table finishes
SWEEPS = 5 * [[3, 1, 1, 0]]


class Hall:
    def __init__(self, server):
        self.server, self.club = server, RemoteClub(server)
        names = [f"Игрок {number}" for number in range(4 * TABLES)]
        self.cup = self.club.tournament(names, format="swiss", table_size=4)
        self.matches = [self.club.read({"id": table["match"]}) for table in self.cup["tables"]]
        self.times, self.errors, self.lags = defaultdict(list), [], []
        self.end = monotonic() + SECONDS

    def ask(self, kind, line, *request, **headers):
        start = perf_counter()
        try:
            answer = line.ask(*request, **headers)
        except (OSError, HTTPException) as error:
            line.http.close()
            return self.errors.append(repr(error))
        self.times[kind].append(1000 * (perf_counter() - start))
        return answer if answer.status < 400 else self.errors.append(answer.status)

    def watch(self, kind, key, path, pause, **headers):
        line, etag = Line(self.server, key), ""
        sleep(Random(f"{path}{id(line)}").random() * pause)
        while monotonic() < self.end:
            if answer := self.ask(kind, line, "GET", path, **headers, **{"If-None-Match": etag}):
                etag = answer.getheader("ETag", "")
            sleep(pause)

    def score(self, match, delay):
        sleep(delay)
        for number, points in enumerate(SWEEPS, 1):
            path, body = f"/api/v1/matches/{match['id']}/deals/{number}", {"points": points}
            line = Line(self.server, match["table_key"])
            self.ask("deal", line, "PUT", path, body | {"entry_id": str(uuid4())})
            sleep(DEAL if number < len(SWEEPS) else 0)

    def watch_health(self):
        line = Line(self.server, "")
        while monotonic() < self.end:
            self.lags.append(json.loads(line.ask("GET", "/healthz").body)["standings_lag_seconds"])
            sleep(0.25)

    def evening(self):
        wall = self.club.keys["viewer"], f"/tournaments/{self.cup['id']}/screen", POLL
        with ThreadPoolExecutor(5 * TABLES + 2) as pool:
            jobs = [
                pool.submit(self.watch, "screen", *wall, **{"X-Live": "1"}),
                pool.submit(self.watch_health),
            ]
            for number, match in enumerate(self.matches):
                sheet = match["table_key"], f"/api/v1/matches/{match['id']}", POLL
                jobs += [pool.submit(self.watch, "poll", *sheet) for _ in range(4)]
                jobs.append(pool.submit(self.score, match, 2 + DEAL * number / TABLES))
        for job in jobs:
            job.result()
        standings = self.club.board(self.cup)["standings"]
        assert (standings["current"], sum(row["wins"] for row in standings["rows"])) == (
            True,
            TABLES,
        )


def run():
    for stack in embedded, hosted:
        with stack() as (server, programs):
            hall = Hall(server)
            hall.evening()
            print(f"  {stack.__name__}: {len(hall.errors)} errors {hall.errors[:3] or ''}")
            for kind, times in sorted(hall.times.items()):
                cuts = quantiles(times, n=100, method="inclusive")
                print(f"    {len(times)} of {kind}: p50 {cuts[49]:.0f} ms, p99 {cuts[98]:.0f} ms")
            print(f"    standings lagged by {max(hall.lags):.2f} s at most")
            print(f"    memory at the end: {megabytes(programs):.0f} MB")
