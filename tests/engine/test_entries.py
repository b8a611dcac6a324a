import pytest

from engine.entries import Awards, Claim, Concession, Counts, Points, possible_points, read_entry
from engine.errors import Refused
from engine.rules import HouseRules
from engine.score import Score
from tests.cases import cases


def refusal(entry, score):
    with pytest.raises(Refused) as caught:
        entry.check(score)
    return caught.value


@pytest.mark.parametrize("case", cases("deals"))
def test_worked_deals(case):
    score = Score(HouseRules(**case["rules"]), tuple(case["before"]))
    entry = read_entry(case["entry"])
    if "error" in case:
        assert refusal(entry, score).code == case["error"]
    else:
        entry.check(score)
        assert list(entry.points(score)) == case["points"]


@pytest.mark.parametrize("case", cases("possible-points"))
def test_possible_points_are_those_of_a_real_deck(case):
    assert possible_points(case["sides"], case["cards_tie"]) == set(map(tuple, case["points"]))


@pytest.mark.parametrize(
    ("entry", "code"),
    [
        (Awards(0, 2, [0], [0]), "no_such_side"),
        (Awards(0, -1, [0], [0]), "no_such_side"),
        (Awards(0, 0, [], [0]), "leaders_unclear"),
        (Awards(0, 0, [0], [1, 1]), "leaders_unclear"),
        (Counts(0, 0, [13], [52]), "side_count"),
        (Counts(0, 0, [14, -1], [40, 12]), "negative_count"),
        (Points([3, 2, 0]), "side_count"),
        (Points([6, -1]), "impossible_points"),
        (Claim(2, ten_of_diamonds=2), "no_such_side"),
        (Concession(5), "no_such_side"),
    ],
)
def test_malformed_entries_are_refused(entry, code):
    assert refusal(entry, Score(HouseRules(), (0, 0))).code == code


@pytest.mark.parametrize(
    ("entry", "code"),
    [
        (Awards(2, 0, [0], [0]), "side_has_left"),
        (Counts(0, 0, [7, 6, 0], [30, 20, 2]), "side_has_left"),
        (Points([3, 1, 1]), "side_has_left"),
        (Claim(0, ten_of_diamonds=0, two_of_clubs=2), "side_has_left"),
        (Concession(2), "side_has_left"),
        (Points([4, 0, 0]), "impossible_points"),
        (Awards(0, 0, [0, 1], [0]), "impossible_tie"),
    ],
)
def test_after_a_concession_the_rest_are_a_smaller_table(entry, code):
    assert refusal(entry, Score(HouseRules(), (0, 0, 0)).without(2)).code == code


def test_a_refusal_carries_its_figures():
    refused = refusal(Counts(0, 0, [7, 6], [30, 21]), Score(HouseRules(), (0, 0)))
    assert refused.figures == {"total": 51, "expected": 52}


@pytest.mark.parametrize("target", [4, 102])
def test_the_target_has_bounds(target):
    with pytest.raises(Refused, match="bad_target"):
        HouseRules(target=target)
