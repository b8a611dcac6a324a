from collections import Counter
from dataclasses import replace
from itertools import chain
from math import comb
from random import Random

import pytest

from engine.errors import Refused
from tests.tournaments.formats.playing import (
    at_random,
    beats,
    begin,
    by_seed,
    finish,
    meetings,
    places,
    play_out,
    play_round,
    playing,
    seatings,
    table_of,
)
from tournaments.formats import designs, desk, door, pairing
from tournaments.formats.designs import search
from tournaments.formats.kinds import KINDS
from tournaments.formats.schedules import fewest_repeats
from tournaments.formats.tables import Result, Stage, Status, Table


def spread(players, event):
    times = Counter(players)
    each = [times[entrant.player] for entrant in event.entrants]
    return max(each) - min(each)


@pytest.mark.parametrize("entrants", range(2, 12))
@pytest.mark.parametrize("times", [1, 2])
def test_everyone_meets_everyone(entrants, times):
    event = begin("round_robin", entrants, meetings=times)
    met = meetings(seatings(event))
    assert (len(met), set(met.values())) == (entrants * (entrants - 1) // 2, {times})
    assert spread((table[0] for table in seatings(event) if len(table) > 1), event) <= 1


KNOWN_BEST = [(9, 3, 4), (12, 3, 4), (15, 3, 7), (18, 3, 8), (21, 3, 10)]
KNOWN_BEST += [(16, 4, 5), (20, 4, 5), (24, 4, 7), (28, 4, 9), (32, 4, 10)]


@pytest.mark.parametrize(("players", "size", "count"), KNOWN_BEST)
@pytest.mark.parametrize("missing", [0, 1])
def test_a_draw_made_in_advance_equals_the_known_best(players, size, count, missing):
    rounds = fewest_repeats(players - missing, size, count, Random(1))
    assert [sorted(chain(*tables)) for tables in rounds] == count * [[*range(players - missing)]]
    assert {len(table) for table in chain(*rounds)} == {size, size - missing}
    assert set(meetings(chain(*rounds)).values()) == {1}


@pytest.mark.parametrize(("players", "size", "count"), KNOWN_BEST)
def test_each_stored_design_is_sound_and_is_what_the_search_finds(players, size, count):
    rounds = designs.known(players // size * [size])
    assert [sorted(chain(*tables)) for tables in rounds] == count * [[*range(players)]]
    assert set(meetings(chain(*rounds)).values()) == {1}
    found = search.doubled(Random(1)) if players == 32 else search.turned(players, size, Random(1))
    assert rounds == found


@pytest.mark.parametrize("players", [5, 6, 7, 8, 10])
def test_a_small_swiss_has_every_pair_meet_once_whoever_wins(players):
    for seed in range(15):
        rounds = players - 1 + players % 2
        event = play_out(begin("swiss", players, rounds=rounds), at_random(Random(seed)))
        assert list(meetings(seatings(event)).values()) == comb(players, 2) * [1]


@pytest.mark.parametrize("size", [(18, 4, 3), (23, 4, 4), (11, 3, 4), (13, 3, 3)])
def test_short_tables_and_first_deals_are_shared_out(size):
    event = begin("round_robin", size[0], table_size=size[1], rounds=size[2])
    short = [player for table in seatings(event) if len(table) < size[1] for player in table]
    assert spread(short, event) <= 1
    assert spread((table[0] for table in seatings(event)), event) <= 1


def test_a_swiss_of_four_has_all_six_pairs_meet():
    for seed in range(10):
        event = play_out(begin("swiss", 4, rounds=3), at_random(Random(seed)))
        assert len(meetings(seatings(event))) == 6


def test_a_rematch_that_cannot_be_avoided_is_one_rematch_and_no_byes():
    tables = [
        Table(Stage.MAIN, turn + 1, top, (str(top + 1), str(4 + (top + turn) % 3)))
        for turn in range(3)
        for top in range(3)
    ]
    played = [replace(table, begun=True, result=Result(0, [15, 9])) for table in tables]
    event = desk.open_round(replace(begin("swiss", 6, rounds=4), opened=3, tables=played), 4)
    assert list(map(len, seatings(event, 4))) == [2, 2, 2]
    assert len(event.format.rematches(event)) == 1


@pytest.mark.parametrize("entrants", [5, 7, 9])
def test_nobody_has_a_second_bye_until_all_have_had_one(entrants):
    event = play_out(begin("swiss", entrants, rounds=entrants), at_random(Random(1)))
    assert len({table for table in seatings(event) if len(table) == 1}) == entrants


def test_several_small_gaps_come_before_one_large():
    met = Counter({(0, 1): 1, (1, 0): 1})
    field = pairing.Field([24, 24, 12, 12, 0, 0], met, Counter(), Counter(), Counter(), ())
    assert [4, 5] in map(sorted, pairing.next_round(field, 2, Random(0)))


def test_a_late_arrival_joins_the_next_round_and_is_last_for_the_bye():
    event = door.admit(begin("swiss", 6), "7")
    assert "7" not in sum(seatings(event), ())
    event = desk.open_round(play_round(event), 2)
    assert len(table_of(event, "7").seats) == 2
    assert seatings(event, 2)[-1] == ("6",)


def test_swiss_at_fours_seats_neighbours_with_few_repeats():
    event = begin("swiss", 32, table_size=4, rounds=3)
    second = desk.open_round(play_round(event), 2)
    winners = {table.winner for table in second.tables if table.round == 1}
    assert set(sum(seatings(second, 2)[:2], ())) == winners
    assert set(meetings(seatings(play_out(second))).values()) == {1}


@pytest.mark.parametrize("options", [{}, {"table_size": 3}, {"table_size": 4, "playoff": 8}])
def test_the_order_in_which_tables_finish_changes_no_seat(options):
    def played(step):
        event = begin("swiss", 14, seed=7, **options)
        while event.status != "finished":
            for table in playing(event)[::step]:
                event = finish(event, table, by_seed(table))
            if not event.undecided and event.next_round:
                event = desk.open_round(event, event.next_round)
        return seatings(event)

    assert played(1) == played(-1)


def test_a_correction_leaves_drawn_swiss_rounds_and_moves_the_standings():
    before = desk.open_round(play_round(begin("swiss", 4)), 2)
    after = beats(before, "3", "1")
    assert seatings(after) == seatings(before)
    assert (places(before)["1"], places(after)["3"]) == (1, 1)


def test_a_round_with_no_deal_can_be_taken_back():
    first = play_round(begin("swiss", 6))
    second = desk.open_round(first, 2)
    assert desk.take_back(second, 2) == first
    with pytest.raises(Refused, match="round_has_begun"):
        desk.take_back(play_round(second), 2)


def test_a_forfeit_leaves_the_others_a_fresh_match():
    event = begin("swiss", 4, table_size=4)
    (table,) = desk.forfeit(play_round(event), event.tables[0].slot, ["2"]).tables
    assert (table.status, sorted(table.present)) == (Status.PLAYING, ["1", "3", "4"])


def test_four_groups_send_one_player_each_to_every_quarter():
    for seed in range(5):
        event = begin("round_robin", 20, groups=4, playoff=16)
        event = play_out(event, at_random(Random(seed)))
        group = {row.player: row.group for row in event.standings()}
        lineup = [group[player] for table in seatings(event, 6) for player in table]
        assert [sorted(lineup[at : at + 4]) for at in range(0, 16, 4)] == 4 * [[0, 1, 2, 3]]


def test_a_qualifier_who_withdraws_leaves_the_finished_stage_as_it_was():
    event = begin("round_robin", 6, playoff=4)
    while event.opened <= event.rounds:
        event = desk.open_round(play_round(event), event.next_round)
    after = door.withdraw(event, "2")
    assert after.groups() == event.groups()
    assert after.by_slot[Stage.PLAYOFF, 6, 1].status == Status.WALKOVER


@pytest.mark.parametrize(
    ("rules", "entrants", "code"),
    [
        (KINDS["swiss"](), 1, "entrant_count"),
        (KINDS["swiss"](), 1025, "entrant_count"),
        (KINDS["round_robin"](), 500, "too_many_matches"),
        (KINDS["double_knockout"](3), 9, "double_knockout_size"),
        (KINDS["knockout"](4, third_place=True), 9, "no_third_place"),
        (KINDS["swiss"](meetings=2), 9, "no_second_meeting"),
        (KINDS["round_robin"](groups=2), 9, "groups_need_playoff"),
        (KINDS["round_robin"](groups=5, playoff=5), 9, "too_many_groups"),
        (KINDS["knockout"](playoff=4), 9, "no_playoff"),
        (KINDS["swiss"](playoff=10), 9, "playoff_size"),
        (KINDS["round_robin"](groups=2, playoff=3), 9, "playoff_uneven"),
        (KINDS["round_robin"](rounds=4), 4, "round_robin_rounds"),
        (KINDS["swiss"](rounds=9), 4, "too_many_rounds"),
    ],
)
def test_what_cannot_be_played_is_refused(rules, entrants, code):
    with pytest.raises(Refused, match=code):
        rules.for_entrants(entrants)


def test_a_margin_that_only_reorders_the_qualifiers_leaves_a_begun_playoff_alone():
    before = play_out(begin("swiss", 4, rounds=1, playoff=2))
    assert beats(before, "1", "3", loser_total=14).bracket == before.bracket
    waiting = desk.open_round(play_round(begin("swiss", 4, rounds=1, playoff=2)), 2)
    assert seatings(beats(waiting, "1", "3", loser_total=14), 2) == [("2", "1")]


def test_those_who_left_their_groups_without_playing_come_last_of_all():
    event = begin("round_robin", 7, groups=2, playoff=2)
    final = places(play_out(door.withdraw(door.withdraw(event, "4"), "5")))
    assert (final["4"], final["5"]) == (6, 6)


def test_the_last_one_left_in_a_round_robin_gets_the_walkovers():
    event = play_round(desk.open_round(play_round(begin("round_robin", 4)), 2))
    for player in "123":
        event = door.withdraw(event, player)
    assert [row.points for row in play_out(event).standings() if row.player == "4"] == [12]


def test_nobody_withdraws_from_an_event_that_is_over():
    with pytest.raises(Refused, match="tournament_over"):
        door.withdraw(play_out(begin("round_robin", 4)), "1")
