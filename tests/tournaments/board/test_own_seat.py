"""A page opens with its reader's part of the hall, and no more."""

import json
import re

from scoring.clubs.senders import me_cookie
from tests.clients import ok, page, visitor
from tests.tournaments.cups import Cup, seating_in
from tournaments.board import standings


def page_of(cup, name):
    phone = visitor(cup.club, "member")
    phone.cookies[me_cookie(cup.club)] = str(cup.player(name))
    return page(phone, f"/{cup.path}")


def names(entrants):
    return sorted(each["names"][0] for each in entrants)


def test_it_has_their_own_table_and_those_who_are_at_it(club):
    cup = Cup(club, "swiss", 12, table_size=3).open(1)
    (table,) = (each.split() for each in cup.seating("playing") if "P7" in each.split())
    seating = seating_in(page_of(cup, "P7"))
    assert (names(seating["entrants"]), len(seating["tables"])) == (sorted(table), 1)
    assert seating_in(page_of(cup, "A spectator"))["entrants"] == []


def test_the_leaders_are_named_wherever_they_sit(club):
    cup = Cup(club, "swiss", 16).open(1)
    tables = [each.split() for each in cup.seating("playing")]
    for table in tables:
        cup.beats(*table)
    standings.compute(cup.id)
    leaders = re.search('<script id="leaders".*?>(.*?)</script>', page_of(cup, "P1"))[1]
    assert names(json.loads(leaders)) == sorted(winner for winner, _loser in tables)


def test_the_last_round_before_a_playoff_sends_nobody_home(club):
    cup = Cup(club, "swiss", 4, rounds=1, playoff=2).open(1).play_round()
    seating = seating_in(page_of(cup, "P1"))
    assert seating["after_table"].startswith("The playoff is next")
    assert "Round 1 of 1, then a playoff" in page(visitor(club), f"/{cup.path}/screen")


def test_those_still_in_a_bracket_have_no_place_yet(club):
    cup = Cup(club, "double_knockout", 4).open(1).play_round().play_round()
    standings.compute(cup.id)
    lines = re.search('<script id="standings".*?>(.*?)</script>', page_of(cup, "P1"))[1]
    assert [place for _seed, place, *_ in json.loads(lines)] == [None, None, None, 4]
    assert page(visitor(club), f"/{cup.path}/standings").count("<small>still in</small>") == 3


def test_whoever_is_yet_to_play_for_third_has_no_place(club):
    cup = Cup(club, "knockout", 4, third_place=True).open(1)
    for winner, loser, unplaced in ("P1", "P4", 4), ("P2", "P3", 4), ("P4", "P3", 2):
        ok(cup.beats(winner, loser))
        standings.compute(cup.id)
        shown = page(visitor(club), f"/{cup.path}/standings")
        assert shown.count("<small>still in</small>") == unplaced


def test_the_wall_and_a_waiting_phone_say_how_things_stand_before_the_start(club):
    cup = Cup(club, "swiss", 3, seats=2, place="Library", starts_at="2099-01-09T19:00")
    wall = page(visitor(club), f"/{cup.path}/screen")
    assert all(each in wall for each in ("Waiting list: 1", "9 January, 19:00", "Library"))
    assert cup.seat("P3").startswith("You are number 1")
    ok(cup.api.put(f"{cup.path}/entrants/{cup.player('P3')}", {"arrived": True}))
    assert cup.seat("P3").startswith("You are checked in. You are number 1")
