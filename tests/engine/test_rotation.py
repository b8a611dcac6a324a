import json
from itertools import permutations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.rotation import Played, Rotation

CASES = json.loads((Path(__file__).parents[1] / "cases/rotation.json").read_text("utf-8"))


@st.composite
def evenings(draw):
    """Matches, some still in play, and when the free arrived. Ties are common."""
    people = list("ABCDEFGHIJ"[: draw(st.integers(2, 10))])
    arrived = {person: draw(st.integers(0, 3)) for person in people}
    free_from, matches = dict(arrived), []
    for clock in range(1, draw(st.integers(1, 14))):
        ready = [person for person in people if free_from[person] <= clock]
        if len(ready) >= 2:
            seated = draw(st.lists(st.sampled_from(ready), min_size=2, max_size=4, unique=True))
            ended = draw(st.sampled_from([clock + 1, clock + 1, clock + 2, clock + 3, None]))
            matches.append(Played(seated, draw(st.integers(0, len(seated) - 1)), clock, ended))
            free_from |= dict.fromkeys(seated, ended or 99)
    return matches, {person: arrived[person] for person in people if free_from[person] < 99}


def waiting_since(person, matches, free):
    return max([free[person], *(match.ended for match in matches if person in match.players)])


@given(evenings(), st.integers(2, 4))
def test_nobody_is_passed_over_by_someone_who_has_waited_less(evening, size):
    matches, free = evening
    table = Rotation(matches, free).next_table(size)
    assert (table is None) == (len(free) < size)
    for seated, other in permutations(free, 2):
        if table and seated in table.players and other not in table.players:
            assert waiting_since(seated, *evening) <= waiting_since(other, *evening)


@given(evenings(), st.integers(2, 4))
def test_nobody_sits_at_two_tables_or_twice_at_one(evening, size):
    matches, free = evening
    rotation = Rotation(matches, free)
    playing = [person for match in matches if not match.ended for person in match.players]
    tables = [rotation.play_again(match.players, [1, 2, 3, 4]) for match in matches]
    if suggested := rotation.next_table(size):
        assert len(suggested.players) == size
        tables.append(suggested.players)
    for table in tables:
        assert len(set(table + playing)) == len(table) + len(playing)


@given(evenings())
def test_whoever_comes_in_has_waited_longest(evening):
    matches, free = evening
    for match in matches:
        seats = Rotation(matches, free).play_again(match.players, [1, 2, 3, 4])
        others = [person for person in free if person not in match.players]
        assert bool(others) == any(person in seats for person in others)
        for come, left in permutations(others, 2):
            if come in seats and left not in seats:
                assert waiting_since(come, *evening) <= waiting_since(left, *evening)


@given(
    st.lists(st.permutations([1, 2, 3, 4]), min_size=12, max_size=12),
    st.lists(st.booleans(), min_size=12, max_size=12),
)
def test_five_at_one_table_each_rest_one_match_in_five(outcomes, by_play_again):
    """Whoever wins, and whichever of the two suggestions they take each time."""
    free, table, matches, rested = dict.fromkeys("ABCDE", 0), list("ABCD"), [], []
    for number, (places, is_rematch) in enumerate(zip(outcomes, by_play_again, strict=True)):
        matches.append(Played(table, 0, started=2 * number + 1, ended=2 * number + 2))
        rested += free.keys() - set(table)
        rotation = Rotation(matches, free)
        table = rotation.play_again(table, places) if is_rematch else rotation.next_table(4).players
    for first in range(len(rested) - 4):
        assert sorted(rested[first : first + 5]) == list("ABCDE")


def test_among_equals_it_seats_those_who_have_not_met():
    matches = [Played("AB", 0, started=1, ended=5), Played("CD", 0, started=1, ended=5)]
    table = Rotation(matches, dict.fromkeys("ABCD", 0)).next_table(2)
    assert table.players == ["A", "C"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_play_again(case):
    rotation = Rotation([Played(**match) for match in case["matches"]], case["free"])
    seats = rotation.play_again(case["table"], case["places"])
    assert (seats, rotation.seating(seats).first_dealer) == (case["seats"], case["first_dealer"])
