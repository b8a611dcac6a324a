"""Recording a deal, and an unchanged poll, beside bare views on the same server and database."""

from concurrent.futures import ThreadPoolExecutor
from statistics import median
from time import perf_counter
from uuid import uuid4

from tests.benchmarks.stacks import Line, embedded, hosted
from tests.benchmarks.timing import report
from tests.remote import RemoteClub

CLIENTS, TURNS = 4, 5
MATCHES_EACH, POLLS = 12, 300
SCORES = [[3, 2], [2, 3]] * 3 + [[1, 2], [5, 0]]  # the last ends a match to 18


def throughput(server, work):
    """Requests a second. Each client has a list of (key, method, path, body, headers)."""

    def client(requests):
        line = Line(server, "")
        for key, method, path, body, headers in requests:
            answer = line.ask(method, path, body, Authorization=f"Bearer {key}", **headers)
            assert answer.status == (201 if body else 304), answer.body

    start = perf_counter()
    with ThreadPoolExecutor(CLIENTS) as pool:
        list(pool.map(client, work))
    return sum(map(len, work)) / (perf_counter() - start)


def deals(club, bare):
    matches = [club.start(target=18) for _ in range(MATCHES_EACH)]
    return [
        (
            match["table_key"],
            "PUT",
            f"/bare/write/{match['dealer']}"
            if bare
            else f"/api/v1/matches/{match['id']}/deals/{number}",
            {"entry_id": str(uuid4()), "points": points},
            {},
        )
        for match in matches
        for number, points in enumerate(SCORES, 1)
    ]


def polls(club, bare, key):
    match = club.start()
    path, key = f"/api/v1/matches/{match['id']}", key or match["table_key"]
    etag = club.http.get(f"matches/{match['id']}", headers={"Authorization": f"Bearer {key}"})
    seen = {"If-None-Match": etag.headers["ETag"]}
    return POLLS * [(key, "GET", f"/bare/read/{match['id']}" if bare else path, None, seen)]


def compare(server, label, aim, make):
    turns = [
        [throughput(server, [make(bare) for _ in range(CLIENTS)]) for bare in (False, True)]
        for _ in range(TURNS)
    ]
    report(label, *map(median, zip(*turns, strict=True)), "a second", at_least=aim)


def run():
    for stack in embedded, hosted:
        with stack() as (server, _):
            club, name = RemoteClub(server), stack.__name__
            compare(
                server,
                f"{name}, deals beside bare writes",
                0.4,
                lambda bare, c=club: deals(c, bare),
            )
            for holder, key in ("table", None), ("club", club.keys["member"]):
                label = f"{name}, polls with a {holder} key beside bare reads"
                compare(server, label, 0.6, lambda bare, c=club, key=key: polls(c, bare, key))
