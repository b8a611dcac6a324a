"""Fixed tables, and keeping people apart."""

from random import Random

import pytest

from tests.tournaments.formats.playing import (
    at_random,
    beats,
    can_be_apart,
    meetings,
    play_out,
    play_round,
    seatings,
    table_of,
)
from tournaments.formats import desk, door
from tournaments.formats.event import Event
from tournaments.formats.kinds import KINDS
from tournaments.formats.tables import Entrant


def begin(kind, entrants, fixed=None, apart=(), **options):
    """A group is a string of one-digit seeds."""
    seeded = [Entrant(str(number), number) for number in range(1, entrants + 1)]
    groups = list(map(frozenset, apart))
    draft = Event(KINDS[kind](**options), seeded, fixed_tables=fixed or {}, apart=groups)
    return desk.open_round(draft, 1)


def met_in(event, *players):
    return [table.round for table in event.tables if set(players) <= set(table.players)]


@pytest.mark.parametrize("kind", KINDS)
def test_one_table_all_evening_and_the_same_opponents(kind):
    fixed, plain = (play_out(begin(kind, 8, each)) for each in ({"2": 1}, {}))
    assert {table.number for table in fixed.tables if "2" in table.players} == {1}
    assert seatings(fixed) == seatings(plain)


def test_when_two_meet_the_lower_number_wins_and_the_hall_needs_no_more_tables():
    event = begin("swiss", 8, {"1": 3, "5": 2})
    assert table_of(event, "1", "5").number == 2
    assert sorted(table.number for table in event.tables) == [1, 2, 3, 4]


def test_a_swap_brings_the_new_opponent_to_the_fixed_table_and_moves_no_other():
    event = begin("swiss", 8, {"4": 1})
    swapped = desk.swap(event, "4", "2")
    assert table_of(swapped, "4", "6").number == 1
    for player in "13":
        assert table_of(swapped, player).number == table_of(event, player).number


def test_a_bracket_keeps_its_seeds_and_byes_and_moves_the_nearest_weak_one():
    event = begin("knockout", 7, apart=["27"])
    assert seatings(event, 1) == [("1",), ("4", "5"), ("2", "6"), ("3", "7")]
    assert not door.has_swaps_by_hand(event)
    assert door.has_swaps_by_hand(desk.swap(event, "5", "6"))
    assert seatings(play_out(event), 2) == [("1", "4"), ("2", "3")]


def test_a_bracket_lets_them_meet_after_round_one():
    event = play_round(begin("knockout", 4, apart=["12"]))
    assert (met_in(event, "1", "2"), event.not_apart) == ([2], [])


def test_a_latecomer_takes_a_bye_away_from_their_family():
    event = beats(begin("knockout", 6, apart=["27"]), "4", "5")
    assert met_in(door.admit(event, "7"), "1", "7") == [1]


def test_a_round_robin_still_has_everyone_meet_once():
    event = begin("round_robin", 6, apart=["16", "25"])
    assert not event.not_apart
    assert list(meetings(seatings(event)).values()) == 15 * [1]


def test_the_leaders_of_a_swiss_meet_only_in_its_last_round():
    assert met_in(play_out(begin("swiss", 4, apart=["12"])), "1", "2") == [3]
    assert met_in(play_out(begin("swiss", 4)), "1", "2") == [2]


@pytest.mark.parametrize("size", [2, 3, 4])
def test_a_swiss_keeps_them_apart_whatever_the_results(size):
    for seed in range(4):
        event = begin("swiss", 16, apart=["18", "29"], table_size=size, rounds=3)
        event = play_out(event, at_random(Random(seed)))
        assert {*met_in(event, "1", "8"), *met_in(event, "2", "9")} <= {3}


@pytest.mark.parametrize("kind", ["swiss", "knockout", "round_robin"])
def test_they_meet_in_round_one_only_if_every_draw_has_them_meet(kind):
    outcomes = set()
    for seed in range(25):
        random = Random(seed)
        players = list("123456789"[: random.randrange(4, 10)])
        groups = [random.sample(players, random.randrange(2, 4)) for _ in range(4)]
        event = begin(kind, len(players), apart=groups, table_size=random.randrange(2, 5))
        sizes = [len(seats) for seats in seatings(event, 1)]
        is_possible = can_be_apart(players, sizes, event.kept_apart)
        assert is_possible == (not [table for table in event.not_apart if table.round == 1]), seed
        outcomes.add(is_possible)
    assert outcomes == {True, False}
