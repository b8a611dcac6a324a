"""Past results from a workbook, on a real server, while another club and this one score deals."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from random import Random
from time import perf_counter, sleep

from tests import servers
from tests.benchmarks.slow_work import deals
from tests.benchmarks.stacks import embedded
from tests.benchmarks.timing import percentile, report
from tests.remote import RemoteClub
from tests.workbooks import workbook

NAMES = [f"Игрок {number}" for number in range(40)]
SECONDS_AIMED, WAIT_AIMED = 30, 1000


def past(rows):
    """Twenty matches a week, for two to four players."""
    random, made = Random(0), [["Дата", *(4 * ["Игрок", "Очки"])]]
    for number in range(rows):
        row = [date(2000, 1, 7) + timedelta(weeks=number // 20)]
        for seat, name in enumerate(random.sample(NAMES, random.randint(2, 4))):
            row += [name, random.randrange(15) if seat else 15]
        made.append(row)
    return workbook(made)


def timed(club, path, data=b""):
    """Its seconds, and its answer."""
    start = perf_counter()
    answer = club.http.post(path, content=data, timeout=600)
    assert answer.is_success, answer.text
    return perf_counter() - start, answer.json()


def until_idle(club):
    servers.eventually(lambda: club.call("GET", f"clubs/{club.id}/ladder")["current"], 300)


def run():
    small, large = past(2000), past(20_000)
    with embedded() as (server, _), ThreadPoolExecutor() as pool:
        seconds = []
        for data in past(20), small, large:  # the first only warms the server up
            club = RemoteClub(server)
            seconds.append(timed(club, f"clubs/{club.id}/matches/import", data)[0])
            start = perf_counter()
            until_idle(club)
        print(f"  ratings after 20,000 rows: {perf_counter() - start:.1f} s more")
        report("20,000 rows beside 2,000", seconds[2], seconds[1], "s", at_most=12)
        report("20,000 rows beside the aim", seconds[2], SECONDS_AIMED, "s", at_most=1)

        club, other = RemoteClub(server), RemoteClub(server)

        def beside_deals(label, path, data=b""):
            def work():
                done = timed(club, path, data)
                sleep(10)  # the ratings are now being worked out
                return done

            working = pool.submit(work)
            scoring = [
                pool.submit(deals, server, each, lambda _: not working.done())
                for each in (club, other)
            ]
            waits = [wait for each in scoring for wait in each.result()]
            report(f"the slowest deal during {label}", max(waits), WAIT_AIMED, "ms", at_most=1)
            took, answer = working.result()
            print(f"    of {len(waits)}: p50 {percentile(waits, 50):.0f} ms; it took {took:.1f} s")
            return answer

        made = beside_deals("the import", f"clubs/{club.id}/matches/import", large)
        assert len(made["matches"]) == 20_000
        again = beside_deals("the same again", f"clubs/{club.id}/matches/import", large)
        assert again["id"] is None
        beside_deals("taking it back", f"imports/{made['id']}/reversal")
