import pytest

from scoring.players import namesakes, roster
from tests.cases import cases
from tests.clients import Api, ok, visitor, yes_to


@pytest.mark.parametrize("case", cases("namesakes"))
def test_cases(case):
    one, other = case["names"]
    assert namesakes.may_be_one(one, other) == case["may_be_one"]
    assert namesakes.may_be_one(other, one) == case["may_be_one"]


def test_the_rosters_box_asks_before_it_adds_a_namesake(club):
    roster.named(club, ["Юрий Чернов"])
    browser, path = visitor(club), f"/clubs/{club.pk}/players"
    asked = browser.post(path, {"name": "Юрий"})
    assert "Юрий Чернов" in asked.context["question"].detail
    assert club.players.count() == 1
    assert browser.post(path, yes_to(asked)).status_code == 302
    assert browser.post(path, yes_to(asked)).status_code == 400
    assert club.players.count() == 2


def test_a_program_is_not_asked(club):
    roster.named(club, ["Юрий Чернов"])
    ok(Api(club).post(f"clubs/{club.pk}/players", {"name": "Юрий"}), 201)
