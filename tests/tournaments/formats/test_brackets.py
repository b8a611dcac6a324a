from random import Random

import pytest

from engine.errors import Refused
from tests.cases import cases
from tests.tournaments.formats.playing import (
    at_random,
    beats,
    begin,
    by_seed,
    finish,
    places,
    play_out,
    play_round,
    playing,
    seatings,
    table_of,
)
from tournaments.formats import desk, door
from tournaments.formats.tables import Stage, Status


def matches(event):
    return sum(table.status == Status.FINISHED for table in event.tables)


@pytest.mark.parametrize("case", cases("brackets"), ids=lambda case: case["entrants"])
def test_brackets_agree_with_the_cases(case):
    knockout = begin("knockout", case["entrants"])
    first = [tuple(str(seed) for seed in pair if seed) for pair in case["first_round"]]
    assert seatings(knockout, 1) == first
    assert matches(play_out(knockout)) == case["knockout_matches"]
    if "double_knockout_matches" in case:
        double = begin("double_knockout", case["entrants"])

        def upset_in_the_final(table):
            return by_seed(table)[:: -1 if table.stage == Stage.FINAL else 1]

        assert matches(play_out(double)) == case["double_knockout_matches"]
        assert matches(play_out(double, upset_in_the_final)) == case["with_final_replayed"]


def test_a_table_opens_once_both_its_players_are_known():
    event = beats(beats(begin("knockout", 8), "1", "8"), "5", "4")
    assert [table.seats for table in playing(event)] == [("2", "7"), ("3", "6"), ("1", "5")]


def test_a_place_is_how_far_one_got():
    assert list(places(play_out(begin("knockout", 8))).values()) == [1, 2, 3, 3, 5, 5, 5, 5]
    third = play_out(begin("knockout", 6, third_place=True))
    assert places(third) == {"1": 1, "2": 2, "3": 3, "4": 4, "5": 5, "6": 5}


def test_at_larger_tables_top_seeds_sit_short_and_winners_go_on():
    event = begin("knockout", 13, table_size=4)
    assert [table[0] for table in seatings(event, 1)] == ["1", "2", "3", "4"]
    assert [len(table) for table in seatings(event, 1)] == [3, 3, 3, 4]
    assert seatings(play_round(event), 2) == [("1", "2", "3", "4")]
    assert list(places(play_out(event)).values()) == [1, 2, 3, 4, *9 * [5]]


@pytest.mark.parametrize("entrants", [7, 8, 12, 16])
def test_a_double_knockout_takes_two_losses(entrants):
    for seed in range(10):
        event = play_out(begin("double_knockout", entrants), at_random(Random(seed)))
        lost = [p for t in event.tables if t.result for p in t.present if p != t.winner]
        champion, *others = places(event)
        assert lost.count(champion) < 2
        assert {lost.count(player) for player in others} == {2}


def test_the_first_losers_to_drop_meet_nobody_they_have_played():
    for seed in range(20):
        event = play_out(begin("double_knockout", 16), at_random(Random(seed)))
        early = [t for t in event.tables if t.stage != Stage.FINAL and t.round <= 2]
        assert len({frozenset(table.seats) for table in early}) == len(early)


def test_a_withdrawal_half_way_leaves_nobody_opposite_an_empty_seat():
    event = door.withdraw(play_round(begin("double_knockout", 7)), "2")
    event = play_out(event)
    assert all(table.is_decided for table in event.tables)
    assert [t.status for t in event.tables if "2" in t.absent] == 2 * [Status.WALKOVER]


def test_when_both_miss_a_quarter_final_the_next_opponent_has_a_walkover():
    event = begin("knockout", 8)
    event = beats(desk.forfeit(event, table_of(event, "4").slot, ["4", "5"]), "1", "8")
    assert (table_of(event, "1").round, table_of(event, "1").seats) == (3, ("1", None))
    assert event.by_slot[Stage.MAIN, 2, 0].status == Status.WALKOVER


def test_absent_finalists_share_the_place():
    event = play_round(begin("knockout", 4))
    absent = desk.forfeit(event, table_of(event, "1", "2").slot, ["1", "2"])
    for ended in absent, door.withdraw(door.withdraw(event, "1"), "2"):
        assert (ended.status, places(ended)) == ("finished", {"1": 1, "2": 1, "3": 3, "4": 3})


def test_in_a_double_knockout_a_forfeit_is_one_loss():
    event = begin("double_knockout", 4)
    event = play_out(desk.forfeit(event, table_of(event, "1").slot, ["1"]))
    assert places(event)["1"] == 1


def test_a_corrected_semi_final_replaces_the_finalist():
    before = play_round(begin("knockout", 4))
    after = beats(before, "4", "1")
    assert (seatings(after, 2), desk.unseated(before, after)) == ([("4", "2")], [])


def test_a_correction_voids_only_the_tables_that_it_unseats():
    before = play_out(begin("knockout", 8))
    voided = desk.unseated(before, beats(before, "5", "4"))
    assert [table.seats for table in voided] == [("1", "4"), ("1", "2")]
    assert desk.unseated(before, beats(before, "4", "5", loser_total=2)) == []


def test_a_match_that_a_later_one_stands_on_must_keep_a_winner():
    event = play_round(begin("knockout", 4))
    semi_final = table_of(event, "1", "4")
    assert seatings(desk.score(event, semi_final.slot, True, None), 2) == [(None, "2")]
    with pytest.raises(Refused, match="winner_needed"):
        desk.score(play_round(event), semi_final.slot, True, None)


def test_a_late_arrival_redraws_then_takes_a_bye_then_is_too_late():
    event = door.admit(begin("knockout", 5), "6")
    assert seatings(event, 1) == [("1",), ("4", "5"), ("2",), ("3", "6")]
    event = door.admit(beats(event, "4", "5"), "7")
    assert table_of(event, "7").seats == ("2", "7")
    event = finish(event, table_of(event, "1", "4"), [15, 3])
    with pytest.raises(Refused, match="too_late"):
        door.admit(event, "8")


def test_swapped_seats_stay_swapped():
    event = desk.swap(begin("knockout", 4), "4", "3")
    assert seatings(play_round(event), 1) == [("1", "3"), ("2", "4")]
    with pytest.raises(Refused, match="table_has_begun"):
        desk.swap(beats(event, "1", "3"), "3", "4")
