"""Writing on a sheet through the API."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from engine.entries import possible_points
from scoring.matches import sheets
from scoring.models import Match
from tests.cases import cases
from tests.clients import Api, ok, refusal, totals
from tests.factories import NAMES, start_match

WIN = [[4, 1], [4, 1], [3, 2], [4, 1]]  # 15-5


@pytest.fixture
def api(club):
    return Api(club, "member")


@pytest.fixture
def match(club):
    return start_match(club)


@pytest.mark.parametrize("case", cases("matches"))
def test_a_simulated_match_reaches_its_payouts(club, api, case):
    match = start_match(club, NAMES[: case["players"]], **case["rules"])
    for number, deal in enumerate(case["deals"], 1):
        shown = ok(api.deal(match, number, counts=deal["counts"]), 201)
        assert (shown["deals"][-1]["points"], totals(shown)) == (deal["points"], deal["totals"])
    assert (shown["status"], shown["winner"], shown["dealer"]) == ("finished", case["winner"], None)
    owed = {
        player: (points, f"{points * 10}.00")
        for side, points in zip(shown["sides"], case["points_owed"], strict=True)
        for player in side["players"]
        if points
    }
    assert {row["from"]: (row["points"], row["amount"]) for row in shown["payouts"]} == owed


def deals_that_make(wanted):
    """Called scores that add up to a case's starting totals."""
    paths = {(0,) * len(wanted): []}
    while tuple(wanted) not in paths:
        paths = {
            tuple(map(sum, zip(score, points, strict=True))): [*path, list(points)]
            for score, path in paths.items()
            for points in possible_points(len(wanted), "nobody")
        }
        assert len(next(iter(paths.values()))) < 12
    return paths[tuple(wanted)]


@pytest.mark.parametrize("case", cases("deals"))
def test_a_single_entry_scores_or_is_refused_in_both_languages(club, api, case):
    match = start_match(club, NAMES[: len(case["before"])], **case["rules"])
    before = api.play(match, *deals_that_make(case["before"]))
    number = len(before["deals"]) + 1
    answer = api.deal(match, number, **case["entry"])
    if "error" not in case:
        assert ok(answer, 201)["deals"][-1]["points"] == case["points"]
        return
    russian = Api(club, language="ru").deal(match, number, **case["entry"])
    assert refusal(answer) == refusal(russian) == (400, case["error"])
    assert answer.json()["detail"] != russian.json()["detail"]
    assert api.match(match) == before


def test_a_miscount_is_put_in_the_tables_terms(api, match):
    counts = {"cards": [30, 21], "clubs": [7, 6], "ten_of_diamonds": 0, "two_of_clubs": 0}
    detail = api.deal(match, 1, counts=counts).json()["detail"]
    assert detail == "The piles add up to 51: one card is missing."


def test_an_entry_sent_again_changes_nothing_even_once_corrected_and_struck_out(api, match):
    first = {"entry_id": str(uuid4()), "points": [3, 2]}
    ok(api.deal(match, 1, **first), 201)
    ok(api.correct(match, 1, points=[0, 5]))
    struck = ok(api.strike(match, 1))
    assert ok(api.deal(match, 1, **first)) == struck
    assert refusal(api.deal(match, 1, **first | {"points": [5, 0]})) == (409, "entry_id_reused")
    assert refusal(api.deal(match, 2, **first)) == (409, "entry_id_reused")


def test_a_filled_line_is_a_conflict_even_with_the_same_points(api, match):
    shown = api.play(match, [3, 2])
    answer = api.deal(match, 1, points=[3, 2])
    assert refusal(answer) == (409, "deal_conflict")
    assert answer.json()["match"] == shown


def test_a_correction_must_name_what_the_line_holds_now(api, match):
    old = api.play(match, [3, 2])["deals"][0]["entry_id"]
    ok(api.correct(match, 1, points=[2, 3]))
    assert refusal(api.deal(match, 1, replaces=old, points=[5, 0])) == (409, "deal_conflict")
    assert refusal(api.delete(f"matches/{match.pk}/deals/1?entry_id={old}"))[0] == 409


def test_lines_are_filled_in_order_and_not_after_the_end(api, match):
    assert refusal(api.deal(match, 2, points=[3, 2])) == (409, "deal_out_of_order")
    api.play(match, *WIN)
    assert refusal(api.deal(match, 4, points=[3, 2])) == (409, "deal_conflict")
    assert refusal(api.deal(match, 5, points=[3, 2])) == (409, "match_over")
    assert refusal(api.deal(match, 9, points=[3, 2])) == (409, "match_over")


def test_undoing_the_winning_deal_reopens_the_match_and_keeps_its_line(api, match):
    api.play(match, *WIN)
    shown = ok(api.strike(match, 4))
    assert (shown["status"], shown["payouts"], totals(shown)) == ("playing", [], [11, 4])
    assert ok(api.strike(match, 4)) == shown
    assert [deal["number"] for deal in api.play(match, [0, 5])["deals"]] == [1, 2, 3, 4, 5]


def test_a_correction_can_end_the_match_sooner(api, match):
    api.play(match, [5, 0], [5, 0], [0, 5], [3, 2])
    shown = ok(api.correct(match, 3, points=[5, 0]))
    assert [deal["counted"] for deal in shown["deals"]] == [True, True, True, False]
    assert (shown["winner"], shown["payouts"][0]["amount"]) == (0, "150.00")


def test_history_keeps_every_version_with_its_link(club, api, match):
    api.play(match, [3, 2])
    ok(Api(match).correct(match, 1, points=[2, 3]))
    ok(Api(club).strike(match, 1))
    history = ok(api.get(f"matches/{match.pk}/history"))["results"]
    assert [(row["action"], row["entry"], row["role"]) for row in history] == [
        ("write", {"points": [3, 2]}, "member"),
        ("write", {"points": [2, 3]}, "table"),
        ("strike", {}, "organiser"),
    ]


def test_a_void_match_counts_for_nothing_until_it_is_restored(api, match):
    finished = api.play(match, *WIN)
    void = ok(api.put(f"matches/{match.pk}/void"))
    assert (void["status"], void["winner"], void["payouts"]) == ("void", None, [])
    assert refusal(api.deal(match, 5, points=[3, 2])) == (409, "match_over")
    assert ok(api.delete(f"matches/{match.pk}/void"))["payouts"] == finished["payouts"]


def test_totals_from_paper_are_retried_and_corrected_like_a_deal(api, match):
    first = {"entry_id": str(uuid4()), "totals": [15, 9]}
    assert refusal(api.paper(match, [25, 9])) == (400, "impossible_result")
    assert ok(api.put(f"matches/{match.pk}/result", first))["payouts"][0]["points"] == 6
    assert refusal(api.paper(match, [9, 15], replaces=None)) == (409, "deal_conflict")
    corrected = ok(api.paper(match, [9, 15]))
    assert corrected["winner"] == 1
    assert ok(api.put(f"matches/{match.pk}/result", first)) == corrected


def test_totals_from_paper_do_not_cover_deals(api, match):
    api.play(match, [3, 2])
    assert refusal(api.paper(match, [15, 9])) == (409, "match_has_deals")


def test_a_side_that_concedes_pays_by_its_total_and_scores_no_more(club, api):
    match = start_match(club, NAMES[:3], target=5)
    api.play(match, [1, 3, 1])
    ok(api.deal(match, 2, concede=1), 201)
    assert refusal(api.deal(match, 3, points=[3, 2, 0])) == (400, "side_has_left")
    assert [row["points"] for row in api.play(match, [5, 0, 0])["payouts"]] == [2, 4]


def test_a_table_key_turns_read_only_a_quarter_of_an_hour_after_the_finish(match):
    table = Api(match)
    last = table.play(match, *WIN)["deals"][-1]
    Match.objects.update(decided_at=timezone.now() - timedelta(minutes=16))
    assert refusal(table.strike(match, 4)) == (403, "forbidden")
    retried = ok(table.deal(match, 4, entry_id=last["entry_id"], **last["entry"]))
    assert (retried["may_score"], retried["table_key"]) == (False, None)


def test_a_full_sheet_can_still_be_voided(api, match, monkeypatch):
    monkeypatch.setattr(sheets, "MOST_ENTRIES", 1)
    api.play(match, [3, 2])
    assert refusal(api.deal(match, 2, points=[3, 2])) == (409, "sheet_full")
    assert ok(api.put(f"matches/{match.pk}/void"))["status"] == "void"


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({}, "invalid"),
        ({"points": [3, 2], "concede": 1}, "invalid"),
        ({"points": "3-2"}, "invalid"),
        ({"points": [3, 2], "entry_id": "one"}, "invalid"),
        ({"points": [10**30, 2]}, "invalid"),
        ({"points": [3, 1, 1]}, "side_count"),
        ({"concede": -1}, "no_such_side"),
        ({"concede": 10**30}, "no_such_side"),
        ({"awards": {"ten_of_diamonds": 0}}, "invalid"),
    ],
)
def test_a_malformed_entry_is_refused_and_stores_nothing(api, match, body, code):
    assert refusal(api.deal(match, 1, **body)) == (400, code)
    assert not match.entries.exists()
