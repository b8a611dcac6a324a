from collections import Counter
from datetime import UTC, date, datetime, timedelta
from importlib import import_module
from random import Random
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from scoring.common.evenings import evening_of
from scoring.common.locks import locked
from scoring.models import Match, Posting
from scoring.results import sums
from tests.clients import Api, ok, page, visitor
from tests.scoring.evening.room import Room
from tests.tournaments.cups import Cup

TEN = {"kind": "per_point", "amount": "10"}


@pytest.fixture
def room(club):
    return Room(club)


def table(room, query="", role="member"):
    rows = ok(Api(room.club, role).get(f"{room.path}/results?{query}"))["rows"]
    return [
        (row["place"], room.names([row["player"]]), row["wins"], row["matches"], row["won"])
        for row in rows
    ]


def all_time(room):
    return table(room, "since=2000-01-01")


def test_by_wins_and_then_by_fewer_matches(room):
    room.play("АБ", stake=TEN)
    room.play("ВАГ", stake=TEN)
    room.play("ДЕ", date="2024-03-15")
    assert table(room) == [
        (1, "В", 1, 1, "150.00"),
        (2, "А", 1, 2, "0.00"),
        (3, "Б", 0, 1, "-60.00"),
        (3, "Г", 0, 1, "-90.00"),
    ]
    assert [row[1] for row in table(room, "since=2024-03-01&until=2024-03-31")] == ["Д", "Е"]
    assert {row[4] for row in table(room, role="viewer")} == {None}


def test_partners_both_win_and_a_prize_is_not_won_at_the_table(room):
    room.play("АБВГ", rules={"partners": True})
    Cup(room.club, "knockout", 2, buy_in="100").open(1).play_out()
    assert {row[1]: row[2:] for row in all_time(room)} == {
        **dict.fromkeys(["А", "В", "P1"], (1, 1, "0.00")),
        **dict.fromkeys(["Б", "Г", "P2"], (0, 1, "0.00")),
    }


def test_a_correction_a_void_a_new_date_and_a_merge_all_reach_the_stored_months(room):
    match = room.play("АБ", stake=TEN, date="2024-03-15")
    ok(room.api.paper(match, [5, 15]))
    assert all_time(room) == [(1, "Б", 1, 1, "100.00"), (2, "А", 0, 1, "-100.00")]
    ok(room.api.put(f"matches/{match}/void"))
    assert all_time(room) == []
    ok(room.api.delete(f"matches/{match}/void"))
    ok(room.api.paper(match, [5, 15], date="2023-07-01"))
    assert table(room, "since=2024-01-01") == []
    room.play("ВА", date="2023-07-02")
    double, kept = room.ids("БВ")
    ok(Api(room.club).post(f"players/{double}/merge", {"into": kept}))
    assert all_time(room) == [(1, "В", 2, 2, "100.00"), (2, "А", 0, 2, "-100.00")]


@pytest.mark.parametrize("zone", ["Asia/Vladivostok", "America/Los_Angeles"])
def test_any_period_is_the_sum_of_its_matches_whatever_the_time_zone(room, zone):
    random, club = Random(1), room.club
    for _match in range(14):
        match = room.play(random.sample("АБВ", 2), stake=TEN)
        at = datetime(2024, random.randint(1, 4), 1, tzinfo=UTC)
        at += timedelta(hours=random.choice([-200, -5, -3, 0, 3, 13, 15, 300]))
        Match.objects.filter(pk=match).update(finished_at=at)
        Posting.objects.filter(source=match).update(at=at)
    with locked(club):
        sums.rebuild(club)
    ok(Api(club).patch(room.path, {"time_zone": zone}))
    club.refresh_from_db()
    player, months = club.players.get(name="А"), {}
    for seat in player.seats.all():
        month = evening_of(club, seat.match.finished_at).replace(day=1)
        outcome = sums.Tally(1, 0, -6000) if seat.number else sums.Tally(1, 1, 6000)
        months.setdefault(month, sums.Tally()).add(outcome)
    assert sums.by_month(club, player, latest=12) == months
    days = [date(2024, month, 1) - timedelta(back) for month in range(1, 5) for back in (12, 1, 0)]
    for _period in range(20):
        since, until = sorted(random.choices(days, k=2))
        played, won = Counter(), Counter()
        for match in club.matches.all():
            if since <= evening_of(club, match.finished_at) <= until:
                winner, loser = (seat.player.name for seat in match.seats.all())
                played.update([winner, loser])
                won.update({winner: 60, loser: -60})
        found = table(room, f"since={since}&until={until}")
        assert {row[1]: (row[3], float(row[4])) for row in found} == {
            name: (played[name], won[name]) for name in played
        }


def test_an_upgrade_counts_what_was_played_before_it(room):
    room.play("АБВГ", rules={"partners": True}, stake=TEN, date="2024-03-15")
    ok(room.api.put(f"matches/{room.play('АБ', stake=TEN)}/void"))
    room.play("БА", stake=TEN)
    before = all_time(room)
    room.club.monthly_sums.all().delete()
    migration = import_module("scoring.migrations.0016_count_past_results")
    migration.count(apps, SimpleNamespace(connection=connection))
    assert all_time(room) == before != []


def test_the_page_leafs_to_earlier_months_past_the_empty_ones(room):
    browser, path = visitor(room.club), f"/{room.path}/results"
    assert browser.get(path).url == f"/{room.path}/players"
    room.play("АБ", date="2023-11-05")
    room.play("ВГ", date="2024-03-15", stake=TEN)
    latest = page(browser, f"{path}?span=month")
    assert "March 2024" in latest
    assert "+60" in latest
    assert "?span=month&amp;day=2023-11-05" in latest
    assert "since=2024-03-01&amp;until=2024-03-31" in latest
    assert "+60" not in page(visitor(room.club, "viewer"), f"{path}?span=month")
    assert "The year 2023" in page(browser, f"{path}?span=year&day=2023-11-05")
    for asked in "span=week", "day=soon", "day=0001-01-01":
        assert browser.get(f"{path}?{asked}").status_code in {400, 404}


def test_a_players_page_has_their_months_and_no_money_for_a_spectator(room):
    room.play("АБ", date="2024-03-15", stake=TEN)
    path = f"/players/{room.ids('А')[0]}"
    assert all(words in page(visitor(room.club), path) for words in ("March 2024", "+60"))
    assert "+60" not in page(visitor(room.club, "viewer"), path)


def test_the_export_has_money_only_for_those_who_see_it(room):
    room.play("АБ", stake=TEN)

    def lines(role):
        answer = Api(room.club, role).get(f"{room.path}/exports/results.csv")
        return answer.getvalue().decode("utf-8-sig").splitlines()

    assert lines("member")[1:] == ["1;А;1;1;60,00", "2;Б;1;0;-60,00"]
    assert lines("viewer") == ["Place;Player;Matches;Wins", "1;А;1;1", "2;Б;1;0"]
