"""A small club's deals and sheet, on a server that a large club keeps busy."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median
from time import perf_counter, sleep
from uuid import uuid4

from tests import servers
from tests.benchmarks.stacks import Line, embedded
from tests.benchmarks.timing import medians, percentile, report
from tests.remote import RemoteClub

FURNISH = """
import django

django.setup()
from tests.benchmarks.history import club_with

club = club_with(20_000)
print(f"/api/v1/clubs/{club.pk}/exports/deals.xlsx", club.keys.get(role="organiser").secret)
"""


def large_club(server):
    """The path of its longest export, and its key."""
    env = os.environ | {"KONCHINKA_DATA_DIR": str(server.folder)}
    command = [sys.executable, "-c", FURNISH]
    return subprocess.check_output(command, cwd=servers.ROOT, env=env, text=True).split()


def deals(server, club, goes_on):
    """Milliseconds for each."""
    line, times = Line(server, club.keys["member"]), []
    while goes_on(times):
        match = club.start("АБВГ")
        for number in range(1, 6):
            sleep(0.05)
            start, body = perf_counter(), {"entry_id": str(uuid4()), "points": [3, 1, 1, 0]}
            answer = line.ask("PUT", f"/api/v1/matches/{match['id']}/deals/{number}", body)
            times.append(1000 * (perf_counter() - start))
            assert answer.status == 201, answer.body
    return times


def opener(server, club, match):
    """The page, and then the sheet that its script asks for."""
    line = Line(server, club.keys["member"])
    paths = f"/matches/{match}", f"/api/v1/matches/{match}"

    def open_sheet():
        assert {line.ask("GET", path).status for path in paths} == {200}

    return open_sheet


def run():
    with embedded() as (server, _), ThreadPoolExecutor() as pool:
        path, key = large_club(server)
        small, hall = RemoteClub(server), RemoteClub(server)
        cup = hall.tournament([f"Игрок {n}" for n in range(1024)], format="swiss", table_size=4)
        sheets = (hall, cup["tables"][0]["match"]), (small, small.start("АБВГ")["id"])
        times = medians(*(opener(server, *each) for each in sheets), rounds=200)
        report("opening a sheet among 1,024, beside a friendly's", *times, "ms", at_most=1.5)

        hall.play_tables(cup)
        servers.eventually(lambda: not any(list(hall.health().values())[1:]), 120)
        idle = median(deals(server, small, lambda times: len(times) < 100))
        http = servers.client(headers={"Authorization": f"Bearer {key}"}, timeout=600)
        hall.http.timeout = 600
        exports = [pool.submit(http.get, server.url + path) for _ in range(4)]
        draw = pool.submit(partial(hall.call, number=2), "POST", f"tournaments/{cup['id']}/rounds")
        busy = deals(server, small, lambda _: not draw.done())
        assert draw.result()
        assert not any(each.done() for each in exports)
        assert {each.result().status_code for each in exports} == {200}
        report("a deal during four exports and a draw, p50", median(busy), idle, "ms", at_most=10)
        print(f"    of {len(busy)}: p95 {percentile(busy, 95):.0f} ms, at most {max(busy):.0f}")
