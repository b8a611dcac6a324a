import re

import pytest

from tests.clients import Api, ok, page, visitor
from tests.factories import start_match

pytestmark = pytest.mark.django_db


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


def test_past_matches_and_history_say_how_a_match_ended(club):
    api, bodies = (
        Api(club),
        {"Concedes: Борис": {"concede": 1}, "Stopped at this score": {"stop": True}},
    )
    bodies["Finishes early: Анна"] = {"claim": {"side": 0, "two_of_clubs": 0}}
    for words, body in bodies.items():
        api.play(match := start_match(club), [3, 2])
        ok(api.deal(match, 2, **body), 201)
        for path in f"/clubs/{club.pk}/matches", f"/matches/{match.pk}/history":
            assert f"<b>{words}</b>" in page(visitor(club), path)
