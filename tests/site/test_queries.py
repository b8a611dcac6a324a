"""No page or list makes more queries for having more rows."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from scoring.common import shared
from tests.books import Books
from tests.clients import Api, ok, visitor
from tests.factories import start_match
from tests.site.test_access import LEAST_ROLE, least_roles
from tests.site.world import furnish
from tests.tournaments.cups import Cup
from tournaments.ladder import ratings
from tournaments.seasons import table

NEEDS = {"/api/v1/clubs/{club}/estimate": "?format=swiss&entrants=8"}


def grow(club, rows):
    """More of everything, and the ids of a match and a tournament with that many rows."""
    books, api = Books(club), Api(club)
    for number in range(rows):
        books.loses(name := f"Игрок {rows}-{number}", "Анна", 50 + number)
        ok(books.pay(name, "Анна", 10), 201)
        ok(books.pay(name, "Анна", 5, kind="forgiven"), 201)
        books.loses("Анна", name, 45)
        ok(books.charge("Анна", "5", [name], "?confirm=maybe_twice"), 201)
        api.play(match := start_match(club, ["Анна", name], target=101), *rows * [[3, 2]])
        ok(api.post(f"clubs/{club.pk}/keys", {"role": "member", "label": name}), 201)
        Cup(club, "knockout", 2, buy_in="5").open(1).play_out().standings()
    cup = Cup(club, "swiss", 4 * rows, buy_in="5").open(1).play_round().open(2)
    api.play(cup.table("P1")["match"], [3, 2])
    cup.standings()
    ratings.compute(club.pk)
    table.compute(club.seasons.get().pk)
    return {"match": match.pk, "tournament": cup.id, "table": cup.table("P1")["id"]}


def test_query_counts_do_not_grow_with_rows(club):
    ids, browser = furnish(club), visitor(club)
    readable = [route for route in LEAST_ROLE if least_roles(route).get("GET") or route == "/"]

    def queries(path):
        browser.get(path)
        shared.forget()
        with CaptureQueriesContext(connection) as made:
            answer = browser.get(path, follow=True)
            answer.getvalue()
        assert answer.status_code == 200, path
        return len(made)

    def counts(rows):
        grown = ids | grow(club, rows)
        return {route: queries(route.format(**grown) + NEEDS.get(route, "")) for route in readable}

    few = counts(1)
    assert counts(4) == few
