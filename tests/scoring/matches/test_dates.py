"""The evening that a match is filed under."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils.dateformat import format as date_format

from engine.payout import Stake
from konchinka_site.rebuilding import rebuild
from scoring.common.evenings import evening_of, tonight
from tests.clients import Api, ok, page, refusal, visitor
from tests.factories import start_match
from tests.scoring.evening.room import Room


def evenings(match):
    match.refresh_from_db()
    moments = [match.started_at, match.finished_at]
    moments += match.club.postings.filter(source=match.pk).values_list("at", flat=True)
    return {evening_of(match.club, each).isoformat() for each in moments}


@pytest.mark.parametrize("day", ["2024-01-15", "1987-06-01"])
def test_a_stated_date_is_kept_however_old(club, day):
    match = start_match(club, stake=Stake("flat", 500))
    ok(Api(club).paper(match, [15, 3], date=day))
    assert evenings(match) == {day}
    ok(Api(club).paper(match, [15, 4]))
    assert evenings(match) == {day}
    assert day[:4] in Api(club).get(f"clubs/{club.pk}/exports/matches.csv").getvalue().decode()


def test_a_date_that_cannot_be_is_refused(club):
    match, tomorrow = start_match(club), tonight(club) + timedelta(days=1)
    assert refusal(Api(club).paper(match, [15, 3], date=tomorrow)) == (400, "future_date")
    assert refusal(Api(club).paper(match, [15, 3], date="0024-01-15")) == (400, "bad_date")
    assert not match.entries.exists()
    ok(Api(club).paper(match, [15, 3], date=tonight(club)))
    assert evenings(match) == {tonight(club).isoformat()}


def test_a_corrected_date_moves_the_money_and_the_ratings(club):
    first, second = (start_match(club, stake=Stake("flat", 500)) for _ in range(2))
    ok(Api(club).paper(first, [15, 3], date="2023-01-15"))
    ok(Api(club).paper(second, [3, 15], date="2024-01-15"))
    assert rebuild(club) == []
    ok(Api(club).paper(first, [15, 3], date="2024-01-15"))
    assert evenings(first) == evenings(second) == {"2024-01-15"}
    assert first.finished_at > second.finished_at
    assert rebuild(club) == []


@pytest.mark.parametrize(
    ("last_line", "days_ago"), [({"points": [5, 0]}, 0), ({"stop": True}, 7), ({"concede": 1}, 7)]
)
def test_a_match_that_was_left_after_midnight_has_one_date(club, last_line, days_ago):
    room, browser = Room(club), visitor(club)
    night = tonight(club) - timedelta(days=6)
    left_at = datetime.combine(night, time(1), ZoneInfo(club.time_zone)).isoformat()
    stake = {"kind": "flat", "amount": "5"}
    match = room.start("АБ", started_at=left_at, stake=stake, rules={"target": 10})
    ok(room.api.deal(match, 1, points=[5, 0], played_at=left_at), 201)
    ok(room.api.deal(match, 2, **last_line), 201)
    day = tonight(club) - timedelta(days=days_ago)
    assert ok(room.api.get(f"{room.path}/results?since={day}&until={day}"))["rows"]
    statement = f"/players/{room.ids('А')[0]}/statement"
    for path in f"/{room.path}/matches", f"/matches/{match}/history", statement:
        assert date_format(day, "j E Y") in page(browser, path)
    assert room.states() == {}
    assert rebuild(club) == []


@pytest.mark.parametrize(("minutes", "time_shown"), [(-20, "23:40"), (20, "that night at 00:20")])
def test_a_time_after_midnight_is_not_passed_off_as_its_evenings_own(club, minutes, time_shown):
    room = Room(club)
    match = room.play("АБ", stake={"kind": "flat", "amount": "5"})
    ended = datetime(2025, 1, 1, tzinfo=ZoneInfo(club.time_zone)) + timedelta(minutes=minutes)
    club.matches.update(started_at=ended - timedelta(hours=1), finished_at=ended)
    club.log.update(at=ended)
    browser = visitor(club)
    for path in f"/matches/{match}/history", f"/players/{room.ids('А')[0]}/statement":
        assert f"31 December 2024, {time_shown}" in page(browser, path)
    for path in "matches", "log":
        assert time_shown in page(browser, f"/{room.path}/{path}")
