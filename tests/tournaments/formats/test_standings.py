from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tournaments.formats.playing import at_random, begin, places, play_out, play_round
from tournaments.formats import desk, door
from tournaments.formats.prizes import share
from tournaments.formats.standings import place_points
from tournaments.formats.tables import Result, Stage, Table


@pytest.mark.parametrize(
    ("result", "points"),
    [
        (Result(0, [15, 9]), [12, 0]),
        (Result(1, [9, 15, 3]), [6, 12, 0]),
        (Result(0, [15, 9, 3, 5]), [12, 8, 0, 4]),
        (Result(0, [15, 9, 9, 5]), [12, 6, 6, 0]),
        (Result(0, [15, 9, 9, 9]), [12, 4, 4, 4]),
        (Result(0, [15, 14, 2], conceded=[1]), [12, 0, 6]),
    ],
)
def test_place_points(result, points):
    table = Table(Stage.MAIN, 1, 0, tuple("abcd"[: len(points)]), result=result)
    assert list(place_points(table).values()) == points


def circle(margins):
    """1 beats 2, 2 beats 3 and 3 beats 1, the losers ending with these totals."""

    def totals(table):
        loser = {"12": "2", "23": "3", "13": "1"}["".join(sorted(table.present))]
        return [margins[loser] if player == loser else 15 for player in table.present]

    return play_out(begin("round_robin", 3), totals)


def test_a_circle_of_wins_is_parted_by_net_points_or_shares_the_place():
    rows = circle({"1": 14, "2": 5, "3": 9}).standings()
    assert [(row.player, row.net, row.decided_by) for row in rows] == [
        ("1", 9, "net"),
        ("2", -4, "net"),
        ("3", -5, "net"),
    ]
    assert places(circle(dict.fromkeys("123", 9))) == dict.fromkeys("123", 1)


def test_no_tie_break_is_said_to_decide_a_place_that_the_playoff_gave():
    event = play_round(begin("swiss", 8, rounds=1, playoff=4), at_random(Random(1)))
    before = [row.decided_by for row in event.standings()]
    assert any(before[:4])
    assert [row.decided_by for row in play_out(event).standings()] == [None] * 4 + before[4:]


def test_those_level_in_a_round_robin_are_parted_by_their_own_match():
    def totals(table):
        pair = "".join(sorted(table.present))
        winner, loser_total = {"12": ("2", 14), "23": ("3", 0)}.get(pair, (pair[0], 0))
        return [15 if player == winner else loser_total for player in table.present]

    event = begin("round_robin", 4)
    upset = play_out(event, lambda t: totals(t)[:: -1 if set(t.present) == {"3", "4"} else 1])
    rows = upset.standings()
    assert [(row.player, row.decided_by) for row in rows[:2]] == [
        ("2", "head_to_head"),
        ("1", "head_to_head"),
    ]
    assert rows[0].net < rows[1].net


def test_buchholz_is_the_mean_of_each_tables_opponents_and_a_bye_adds_nothing():
    rows = play_round(begin("swiss", 4, table_size=4)).standings()
    assert [row.buchholz for row in rows] == [4, Fraction(16, 3), Fraction(20, 3), 8]
    assert [row.net for row in rows] == [6, -3, -6, -9]
    bye = next(row for row in play_round(begin("swiss", 3)).standings() if row.player == "3")
    assert (bye.points, bye.wins, bye.buchholz, bye.net) == (12, 1, 0, 0)


@pytest.mark.parametrize(("rounds", "points"), [(2, [48, 36, 24, 12, 0, 0]), (3, None)])
def test_whoever_leaves_a_round_robin_before_half_way_counts_for_nobody(rounds, points):
    event = play_round(begin("round_robin", 6))
    for number in range(2, rounds + 1):
        event = play_round(desk.open_round(event, number))
    rows = play_out(door.withdraw(event, "1")).standings()
    assert sum(row.points for row in rows) == (120 if points else 180)
    assert not points or [row.points for row in rows] == points


def test_three_who_share_a_prize_of_100_get_exactly_100():
    assert share(100_00, [100], [1, 1, 1]) == [33_34, 33_33, 33_33]
    assert share(1000, [50, 30, 20], [1, 2, 3, 3]) == [500, 300, 100, 100]


@given(st.integers(0, 10**9), st.lists(st.integers(0, 3), min_size=3, max_size=12))
def test_prizes_add_up_to_the_pot(pot, merits):
    shared = sorted(1 + sum(other > merit for other in merits) for merit in merits)
    assert sum(share(pot, [55, 30, 15], shared)) == pot
