"""Stopping, and the dates that a match keeps."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from scoring.models import Club, Match
from tests.books import Books
from tests.clients import Api, ok, refusal, totals, visitor
from tests.factories import NAMES, start_match
from tests.tournaments.cups import Cup


def ago(**time):
    return (timezone.now() - timedelta(**time)).isoformat()


def test_a_stop_is_a_line_that_pays_by_the_score_and_can_be_undone(club):
    api, match = Api(club, "member"), start_match(club, NAMES[:3], target=21)
    assert refusal(api.deal(match, 1, stop=True)) == (400, "stop_level")
    api.play(match, [5, 0, 0], [5, 0, 0], [0, 5, 0], [0, 0, 5], [2, 2, 1])
    shown = ok(api.deal(match, 6, stop=True), 201)
    assert (shown["ending"], [row["amount"] for row in shown["payouts"]]) == (
        "stop",
        ["50.00", "60.00"],
    )
    level = ok(api.correct(match, 1, points=[0, 5, 0]))
    assert (level["winner"], totals(level)) == (1, [7, 12, 6])
    undone = ok(api.strike(match, 6))
    assert (undone["status"], undone["ending"], undone["finished_at"]) == ("playing", None, None)


def test_totals_from_paper_may_be_stopped_or_conceded(club):
    api, match = Api(club), start_match(club, NAMES[:3], early_finish="off")
    assert refusal(api.paper(match, [12, 7, 6])) == (400, "impossible_result")
    assert [row["points"] for row in ok(api.paper(match, [12, 7, 6], stopped=True))["payouts"]] == [
        5,
        6,
    ]
    shown = ok(api.paper(match, [12, 7, 6], left=[0, 2]))
    assert (shown["winner"], shown["ending"], [side["left"] for side in shown["sides"]]) == (
        1,
        "paper",
        [True, False, True],
    )
    assert refusal(api.paper(match, [15, 7, 6], left=[3])) == (400, "no_such_side")
    assert refusal(api.paper(match, [15, 7, 6], left=[0, 1, 2])) == (400, "impossible_result")


def test_in_a_tournament_only_the_organiser_stops_before_time(club):
    cup = Cup(club, "swiss", 4).open(1)
    member, (first, second) = Api(club, "member"), (each["match"] for each in cup.tables())
    assert refusal(member.paper(first, [9, 5], stopped=True)) == (409, "stop_not_allowed")
    for match in first, second:
        member.play(match, [4, 1])
    assert refusal(member.deal(first, 2, stop=True)) == (409, "stop_not_allowed")
    ok(cup.api.deal(first, 2, stop=True), 201)
    Match.objects.update(ends_at=timezone.now())
    ok(member.deal(second, 2, stop=True), 201)
    assert sorted(cup.standings("net").values()) == [-3, -3, 3, 3]


def test_a_match_belongs_to_the_evening_when_it_was_played_even_if_finished_anew(club):
    books, started, played = Books(club), ago(days=2, hours=1), ago(days=2)
    body = {
        "seats": [{"name": "Анна"}, {"name": "Борис"}],
        "stake": {"kind": "flat", "amount": "5"},
    }
    match = ok(books.api.post(f"clubs/{club.pk}/matches", body | {"started_at": started}), 201)[
        "id"
    ]
    for number in 1, 2, 3:
        shown = ok(books.api.deal(match, number, points=[5, 0], played_at=played), 201)
    assert (shown["started_at"], shown["finished_at"]) == (started, played)
    table = Api(secret=shown["table_key"])  # its quarter of an hour runs from the arrival
    ok(table.strike(match, 3))
    assert table.play(match, [4, 1], [4, 1])["finished_at"] == played
    assert (books.balances("won"), books.balances("carried")) == ({}, {"Анна": 5, "Борис": -5})


@pytest.mark.parametrize("said", [{"days": -1}, {"days": 400}, {"days": 3}])
def test_a_clock_that_cannot_be_right_is_not_believed(club, said):
    api, match = Api(club), start_match(club, target=5)
    ok(api.deal(match, 1, points=[3, 2], played_at=ago(days=2)), 201)
    assert (
        ago(minutes=1)
        < ok(api.deal(match, 2, points=[3, 2], played_at=ago(**said)), 201)["finished_at"]
        < ago()
    )


def test_a_phone_whose_clock_is_years_behind_still_starts_a_match_tonight(club):
    body = {"seats": [{"name": "Анна"}, {"name": "Борис"}], "started_at": ago(days=400)}
    assert ok(Api(club).post(f"clubs/{club.pk}/matches", body), 201)["started_at"] > ago(minutes=1)


def test_a_correction_brings_a_struck_line_back_only_if_it_says_so(club):
    api, match = Api(club), start_match(club)
    api.play(match, [3, 2])
    ok(api.strike(match, 1))
    assert refusal(api.correct(match, 1, points=[4, 1])) == (409, "deal_conflict")
    assert totals(ok(api.correct(match, 1, points=[4, 1], revives=True))) == [4, 1]


def test_asking_twice_for_a_club_of_quick_games_makes_one(db):
    body = {"key": uuid4().hex, "time_zone": "Asia/Omsk"}
    phone, made = Api(), ok(Api().post("my-games", body))  # its cookie was lost with its answer
    assert (
        ok(phone.post("my-games", body)) == made == ok(phone.post("my-games", {"key": uuid4().hex}))
    )
    assert ok(phone.get("home"))["club"]["time_zone"] == "Asia/Omsk"
    assert Club.objects.count() == 1


def test_a_tables_link_leads_on_to_a_rematch_of_that_evening_and_nowhere_else(club):
    first, other = start_match(club), start_match(club)
    body = {"seats": [{"name": "Анна"}, {"name": "Борис"}], "follows": first.pk}
    fresh, old = (
        ok(Api(club).post(f"clubs/{club.pk}/matches", body | {"started_at": at}), 201)["id"]
        for at in (ago(), ago(days=1))
    )
    phone = visitor(first)
    assert [phone.get(f"/matches/{each}").status_code for each in (fresh, old, other.pk)] == [
        200,
        404,
        404,
    ]


def test_only_a_rematch_with_no_deal_leads_on_to_a_later_one(club):
    body = {"seats": [{"name": "Анна"}, {"name": "Борис"}], "follows": start_match(club).pk}
    played, empty, latest = (
        club.matches.get(pk=ok(Api(club).post(f"clubs/{club.pk}/matches", body), 201)["id"])
        for _ in range(3)
    )
    Api(club).play(played, [3, 2])
    assert Api(club).match(played)["next_match"] is None
    assert Api(club).match(empty)["next_match"] == str(latest.pk)
    assert visitor(played).get(f"/matches/{latest.pk}").status_code == 404
    assert visitor(empty).get(f"/matches/{latest.pk}").status_code == 200
    assert visitor(latest).get(f"/matches/{empty.pk}").status_code == 404
