import re

import pytest

from tests.clients import Api, ok, page, visitor
from tests.factories import ClubFactory, start_match

pytestmark = pytest.mark.django_db


def test_a_history_shows_the_sheet_and_the_working(club):
    match = start_match(club)
    Api(club).play(match, [4, 1], [1, 4], [5, 0], [1, 4], [3, 2], [3, 0])
    text = visitor(club).get(f"/matches/{match.pk}/history").text.replace("\xa0", " ")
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


def test_a_history_says_how_a_match_ended(club):
    api, bodies = (
        Api(club),
        {"Concedes: Борис": {"concede": 1}, "Stopped at this score": {"stop": True}},
    )
    bodies["Finishes early: Анна"] = {"claim": {"side": 0, "two_of_clubs": 0}}
    for words, body in bodies.items():
        api.play(match := start_match(club), [3, 2])
        ok(api.deal(match, 2, **body), 201)
        path = f"/matches/{match.pk}/history"
        assert f"<b>{words}</b>" in page(visitor(club), path)


def test_a_tables_code_says_that_it_goes_on_to_the_next_matches(club):
    assert "next matches" in page(visitor(club), f"/matches/{start_match(club).pk}/share")


def test_a_family_that_has_made_no_club_meets_none_of_a_clubs_words():
    club = ClubFactory(name="")
    api, match = Api(club), start_match(club)
    api.play(match, *3 * [[5, 0]])
    ok(api.post(f"clubs/{club.pk}/payments", api.match(match.pk)["payouts"][0]), 201)
    paths = [f"/matches/{match.pk}/{name}" for name in ("share", "history")]
    paths += [f"/clubs/{club.pk}{name}" for name in ("", "/settle", "/matches")]
    words = "in the club|buy-ins|Organiser|Opening balances|from Excel"
    for path in paths:
        assert not re.findall(words, page(visitor(club), path)), path
