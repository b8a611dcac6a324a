import re

import pytest

from engine.payout import Stake
from scoring.models import Club, Match, Player
from tests.clients import Api, page, visitor
from tests.factories import start_match

pytestmark = pytest.mark.django_db
RULES = {
    "target": 15,
    "stake_kind": "per_point",
    "cards_tie": "nobody",
    "early_finish": "any_lead",
    "court_cards": "jack_sweeps",
}
TWO = RULES | {"seat1": "Анна", "seat2": "Борис"}


def test_a_quick_game_makes_a_club_that_only_this_browser_opens():
    browser = visitor()
    sheet = browser.post("/start", TWO | {"stake": "2,50"})["Location"]
    assert Match.objects.get().stake == Stake("per_point", 250)
    assert (browser.get(sheet).status_code, visitor().get(sheet).status_code) == (200, 401)
    assert "Keep my link" in browser.get("/").text


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"seat2": ""}, "2 to 4 players"),
        ({"seat2": "АННА"}, "listed twice"),
        ({"stake": "1,000"}, "mean 1000 or 1?"),
        ({"partners": "on"}, "takes four players"),
        ({"target": "200"}, "101"),
    ],
)
def test_a_refused_start_says_why_keeps_what_was_typed_and_stores_nothing(typed, cause):
    answer = visitor().post("/start", TWO | typed)
    assert answer.status_code == 400
    assert cause in answer.text
    assert 'value="Анна"' in answer.text
    assert not Club.objects.exists()
    assert not Player.objects.exists()


def test_the_last_matchs_rules_and_stake_are_remembered(club):
    start_match(club, stake=Stake("flat", 250), target=21)
    form = visitor(club).get("/").context["form"]
    assert [form[name].value() for name in ("target", "stake", "stake_kind")] == [
        21,
        "2.50",
        "flat",
    ]


def test_past_matches_show_their_sheets_and_working(club):
    Api(club).play(start_match(club), [4, 1], [1, 4], [5, 0], [1, 4], [3, 2], [3, 0])
    text = visitor(club).get(f"/clubs/{club.pk}/matches").text.replace("\xa0", " ")
    assert text.count("</s><span") == 10
    assert "(15 − 11) × 10 ₽ = 40 ₽" in text


def test_a_name_stays_text(club):
    match = start_match(club, ["</script><b>Анна", "Борис"])
    Api(club).play(match, [3, 2])
    sheet = f"/matches/{match.pk}"
    for path in "/", f"/clubs/{club.pk}/matches", sheet, f"{sheet}/history":
        text = page(visitor(club), path)
        assert "<b>Анна" not in text
        assert re.search(r"&lt;b&gt;Анна|\\u003Cb\\u003E\\u0410", text)
