import pytest

from tests.clients import Api, ok, refusal


def ask(**query):
    return Api().get("referee", query_params=query)


def test_captures_that_differ_only_in_suits_are_one():
    assert ok(ask(table="7♠, 3d 3h 10C Д♥", card="10H"))["captures"] == [
        [{"take": 1, "of": ["10C"]}],
        [{"take": 1, "of": ["7S"]}, {"take": 1, "of": ["3D", "3H"]}],
    ]


@pytest.mark.parametrize(
    ("table", "card", "why"),
    [("", "JS", "table is empty"), ("10D 2C", "QS", "own rank"), ("5D 5C", "9S", "adds up to 9")],
)
def test_it_says_why_there_is_no_capture(table, card, why):
    verdict = ok(ask(table=table, card=card))
    assert (verdict["captures"], why in verdict["detail"]) == ([], True)


def test_an_opening_four_is_judged_by_the_house_rules():
    assert ok(ask(table="7S 7H JD KC"))["replace"] == ["7H", "JD"]
    assert ok(ask(table="7S 7H JD KC", court_cards="numbered"))["replace"] == ["7H"]


@pytest.mark.parametrize(
    "query", [{"table": "1X"}, {"table": "2C 2C"}, {"table": "2C", "card": "2C"}]
)
def test_cards_that_no_deck_has_are_refused(query):
    assert refusal(ask(**query)) == (400, "bad_card")


def test_by_own_rank_it_says_why_a_jack_takes_nothing():
    assert "only a jack" in ok(ask(table="10D AC", card="JS", court_cards="own_rank"))["detail"]
