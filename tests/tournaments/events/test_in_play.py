"""What the desk and the players are told once a tournament is in play."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from scoring.players import roster
from tests.clients import ok, page, refusal, visitor
from tests.tournaments.cups import Cup, agreed
from tournaments.models import Tournament


def test_totals_short_of_the_target_at_a_timed_table_ask_if_it_was_stopped(club):
    def enter(cup, totals, query=""):
        return cup.api.put(f"tables/{cup.table('P1')['id']}/totals{query}", {"totals": totals})

    timed, untimed = (Cup(club, "swiss", 4, table_size=4, minutes=m).open(1) for m in (40, None))
    assert refusal(enter(untimed, [3, 3, 1, 8])) == (400, "impossible_result")
    assert refusal(enter(timed, [8, 3, 1, 8])) == (400, "impossible_result")
    assert refusal(enter(timed, [3, 3, 1, 8])) == (409, "was_stopped")
    for _ in range(2):
        ok(agreed(lambda query: enter(timed, [3, 3, 1, 8], query)))
    assert timed.api.match(timed.table("P1")["match"])["ending"] == "stop"


def test_a_rounds_tables_are_listed_by_number_around_a_fixed_one(club):
    (fixed,) = roster.named(club, ["P1"])
    cup = Cup(club, "swiss", 6, fixed_tables={str(fixed.pk): 3}).open(1)
    listed = page(visitor(club), f"/{cup.path}/tables")
    assert re.findall(r"Table (\d)", listed) == ["1", "2", "3"]


@pytest.mark.parametrize(("kind", "is_told"), [("round_robin", True), ("swiss", False)])
def test_the_desk_reads_beforehand_that_an_early_leaver_will_not_count(club, kind, is_told):
    form = page(visitor(club), reverse("entrants", args=[Cup(club, kind, 4).open(1).id]))
    assert ("under half of their matches" in form) == is_told


def test_a_walkover_is_told_as_one(club):
    cup = Cup(club, "swiss", 4).open(1)
    ok(cup.forfeit(cup.table("P1"), "P3"))
    assert cup.seat("P1").startswith("You have won this round with no match")


def test_no_tie_break_decides_against_one_who_never_played(club):
    cup = Cup(club, "swiss", 4, rounds=1).open(1).withdraw("P4").play_round()
    assert list(cup.standings("points").items())[2:] == [("P3", 0), ("P4", 0)]
    assert list(cup.standings("decided_by").values())[2:] == [None, None]


@pytest.mark.parametrize("kind", ["swiss", "knockout"])
def test_deals_in_a_round_that_goes_on_read_no_other_table_and_move_no_seat(club, kind):
    cup = Cup(club, kind, 8).open(1)
    first, second = (each["match"] for each in cup.tables()[:2])
    cup.api.play(first, [3, 2])
    seating_version = Tournament.objects.get().seating_version
    with CaptureQueriesContext(connection) as made:
        cup.api.play(second, *(3 if kind == "swiss" else 2) * [[5, 0]])
    assert not [query for query in made if "tournaments_adjustment" in query["sql"]]
    assert Tournament.objects.get().seating_version == seating_version
