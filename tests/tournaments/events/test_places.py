"""A prize goes only to someone who earned it, and stays as it was given."""

import pytest
from django.urls import reverse

from konchinka_site.rebuilding import rebuild
from tests.clients import ok, page, refusal, visitor
from tests.tournaments.cups import Cup
from tournaments.formats import standings
from tournaments.models import Tournament

PRIZES = {"buy_in": "100", "prizes": [50, 30, 20]}


@pytest.mark.parametrize("kind", ["swiss", "round_robin"])
def test_an_unfinished_round_counts_for_nobody(club, kind):
    cup = Cup(club, kind, 5, **PRIZES).open(1).play_round()
    after_round_one = cup.standings(), cup.standings("points")
    ok(cup.beats(*cup.open(2).seating("playing")[0].split()))
    assert "Round 2 is unfinished" in page(visitor(club), f"/{cup.path}/end")
    preview = ok(cup.api.get(f"{cup.path}/end"))
    ended = ok(cup.post("end", prizes="standings", seen_results=preview["results_version"]))
    assert (cup.standings(), cup.standings("points")) == after_round_one
    assert preview["unfinished_round"] == 2
    assert preview["places"] == [
        {name: row[name] for name in ("player", "place", "prize")}
        for row in ended["standings"]["rows"]
    ]


def test_with_no_finished_round_there_are_no_places(club):
    cup = Cup(club, "swiss", 5).open(1)
    ok(cup.beats(*cup.seating("playing")[0].split()))
    assert refusal(cup.post("end", prizes="standings")) == (409, "nothing_played")


def test_whoever_never_comes_to_a_knockout_is_last(club):
    cup = Cup(club, "knockout", 4, **PRIZES).open(1)
    ok(cup.forfeit(cup.table("P4"), "P4"))
    assert cup.play_out().standings() == {"P1": 1, "P2": 2, "P3": 3, "P4": 4}
    assert cup.balances() == {"P1": 100_00, "P2": 20_00, "P3": -20_00, "P4": -100_00}


def test_two_absent_from_a_table_of_four_share_no_prize_and_the_pot_is_paid_in_full(club):
    cup = Cup(club, "knockout", 4, table_size=4, **PRIZES).open(1)
    ok(cup.forfeit(cup.table("P1"), "P1", "P2"))
    ok(cup.api.paper(cup.table("P3")["match"], [15, 9]))
    assert cup.standings("prize") == {"P3": "250.00", "P4": "150.00", "P1": None, "P2": None}


def test_a_bye_to_the_final_earns_a_no_show_nothing(club):
    cup = Cup(club, "knockout", 3, **PRIZES).open(1).play_round()
    ok(cup.forfeit(cup.table("P1"), "P1"))
    assert cup.standings("prize") == {"P2": "187.50", "P3": "112.50", "P1": None}


def test_if_nobody_comes_it_is_cancelled_and_that_can_be_put_right(club):
    cup = Cup(club, "knockout", 2, buy_in="100").open(1)
    assert ok(cup.forfeit(cup.table("P1"), "P1", "P2"))["status"] == "cancelled"
    assert cup.balances() == {}
    assert ok(cup.forfeit(cup.table("P1")))["status"] == "running"


def test_places_are_there_at_the_finish_with_no_worker(club):
    shown = Cup(club, "swiss", 4, **PRIZES).open(1).play_out().shown["standings"]
    assert shown["current"]
    assert [row["prize"] for row in shown["rows"]] == ["200.00", "120.00", "80.00", None]


def test_new_rules_and_a_rebuild_leave_them_as_they_were_given(club, monkeypatch):
    cup = Cup(club, "swiss", 4, **PRIZES).open(1).play_out()
    given = cup.standings(), cup.balances()
    monkeypatch.setattr(standings, "WIN", -12)
    assert rebuild(club) == []
    club.postings.all().delete()
    rebuild(club)
    assert (cup.standings(), cup.balances()) == given
    assert Tournament.objects.get().is_current


def test_a_balance_tells_matches_from_buy_ins_and_prizes(club):
    stake = {"kind": "flat", "amount": "40"}
    Cup(club, "knockout", 2, buy_in="500", stake=stake).open(1).play_out()
    shown = page(visitor(club), f"/clubs/{club.pk}/settle").replace("\xa0", " ")
    assert "in play +40 ₽ · buy-ins and prizes +500 ₽" in shown
    assert "in play −40 ₽ · buy-ins and prizes −500 ₽" in shown


def test_results_say_that_their_money_leaves_out_buy_ins_and_prizes(club):
    stake = {"kind": "flat", "amount": "40"}
    Cup(club, "knockout", 2, buy_in="500", stake=stake).open(1).play_out()
    for path in f"/clubs/{club.pk}", reverse("results", args=[club.pk]):
        assert "without buy-ins and prizes" in page(visitor(club), path)
