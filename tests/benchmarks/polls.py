"""An unchanged poll of a match, beside a bare view on the same server and database."""

from concurrent.futures import ThreadPoolExecutor
from statistics import median
from time import perf_counter

from tests.benchmarks.stacks import Line, embedded, hosted
from tests.benchmarks.timing import report
from tests.remote import RemoteClub

CLIENTS, TURNS, POLLS = 4, 5, 300


def throughput(server, key, path, etag):
    """Requests a second."""

    def client(_):
        line = Line(server, key)
        for _ in range(POLLS):
            answer = line.ask("GET", path, **{"If-None-Match": etag})
            assert answer.status == 304, answer.body

    start = perf_counter()
    with ThreadPoolExecutor(CLIENTS) as pool:
        list(pool.map(client, range(CLIENTS)))
    return CLIENTS * POLLS / (perf_counter() - start)


def run():
    for stack in embedded, hosted:
        with stack() as (server, _):
            club = RemoteClub(server)
            match = club.start()
            paths = f"/api/v1/matches/{match['id']}", f"/bare/read/{match['id']}"
            for holder, key in ("table", match["table_key"]), ("club", club.keys["member"]):
                etag = Line(server, key).ask("GET", paths[0]).getheader("ETag")
                turns = [[throughput(server, key, at, etag) for at in paths] for _ in range(TURNS)]
                label = f"{stack.__name__}, polls with a {holder} key beside bare reads"
                report(label, *map(median, zip(*turns, strict=True)), "a second", at_least=0.6)
