"""A tournament belongs to the evening on which it was played, whenever the desk closes it."""

import re
from datetime import UTC, date, datetime

import pytest
import time_machine

from tests.clients import Api, ok, page, visitor
from tests.tournaments.cups import Cup, agreed
from tournaments.models import Tournament

PLAYED = date(2025, 3, 7)


def on(day, hour=20):
    return time_machine.travel(datetime(2025, 3, day, hour, tzinfo=UTC))


def end(cup):
    ok(cup.post("end", prizes="standings"))


def dates_of(cup):
    """Its own, and those of its buy-ins and prizes."""
    posted = cup.club.postings.filter(source=cup.id).dates("at", "day")
    return Tournament.objects.get(pk=cup.id).evening, list(posted)


@pytest.fixture
def cup(club):
    with on(7):
        return Cup(club, "swiss", 4, buy_in="100").open(1).play_round()


def test_one_that_is_ended_a_week_later_keeps_its_evening(cup):
    with on(14):
        end(cup)
    assert dates_of(cup) == (PLAYED, [PLAYED])


def test_going_on_and_ending_again_with_nothing_played_moves_nothing(cup):
    with on(7, hour=22):
        end(cup)
    with on(14):
        ok(agreed(lambda query: cup.api.delete(f"{cup.path}/end{query}")))
        end(cup.open(2))
    assert dates_of(cup) == (PLAYED, [PLAYED])


def test_one_that_is_played_on_belongs_to_its_last_evening(cup):
    with on(14):
        cup.play_out()
    assert dates_of(cup) == (date(2025, 3, 14), [date(2025, 3, 14)])


def test_a_round_drawn_for_next_week_brings_its_players_here_as_they_play(cup):
    def here():
        players = ok(cup.api.get(f"clubs/{cup.club.pk}/evening"))["players"]
        return sorted(each["state"] for each in players)

    with on(7, hour=22):
        cup.open(2)
    with on(14):
        assert here() == []
        begun = cup.api.play(cup.tables()[-1]["match"], [3, 2])
        assert (begun["started_at"][:10], here()) == ("2025-03-14", 2 * ["playing"])
        cup.api.play(begun["id"], *3 * [[5, 0]])
        cup.play_round()
        assert here() == 4 * ["free"]


@pytest.mark.parametrize(("sent_on", "lines_stay"), [(10, True), (15, False)])
def test_a_change_of_prizes_releases_only_a_message_that_counted_them(cup, sent_on, lines_stay):
    club = f"clubs/{cup.club.pk}"
    rent = {"title": "Зал", "amount": "900", "to": cup.player("P1"), "among": [cup.player("P2")]}

    def send():
        ok(cup.api.post(f"{club}/charges", rent), 201)
        ok(cup.api.post(f"{club}/settlement/announcement", {}))

    for day, step in sorted([(sent_on, send), (14, lambda: end(cup))]):
        with on(day):
            step()
    with on(16):
        body = {"player": cup.player("P1"), "points": -9, "note": "Штраф"}
        ok(agreed(lambda query: cup.api.post(f"{cup.path}/adjustments{query}", body)))
    lines = ok(cup.api.get(f"{club}/settlement"))["transfers"]
    told_to_pay = [line["from"] for line in lines if line["announced"]]
    assert (cup.player("P2") in told_to_pay) == lines_stay


def test_one_that_ends_after_midnight_has_its_evenings_date_everywhere(club):
    season = ok(Api(club).post(f"clubs/{club.pk}/seasons", {"name": "Осень"}), 201)["id"]
    cup, desk = Cup(club, "knockout", 2).open(1).play_out(), visitor(club)
    type(club).objects.update(time_zone="Europe/Moscow")
    Tournament.objects.update(finished_at="2025-03-08T02:00:00+03:00")
    for path in f"/clubs/{club.pk}/tournaments", f"/seasons/{season}/edit", f"/{cup.path}":
        assert set(re.findall(r"\d+ March 2025", page(desk, path))) == {"7 March 2025"}, path
    exported = cup.api.get(f"clubs/{club.pk}/exports/seasons.csv").getvalue().decode()
    assert set(re.findall(r"\d\d\.03\.2025", exported)) == {"07.03.2025"}


def test_one_that_was_never_started_stops_coming_up_and_says_that_its_date_has_passed(club):
    with on(1):
        cup = Cup(club, "swiss", 2, sign_up=True, starts_at="2025-03-07T19:00")

    def says():
        guest = visitor(Tournament.objects.get(pk=cup.id))
        return [
            "Coming up" in page(visitor(club, "member"), f"/clubs/{club.pk}"),
            "this date has passed" in page(guest, f"/{cup.path}"),
            "this date has passed" in page(visitor(club), f"/clubs/{club.pk}/tournaments"),
        ]

    with on(7, hour=23):
        assert says() == [True, False, False]
    with on(8, hour=4):
        assert says() == [False, True, True]


def test_the_clubs_list_goes_by_their_dates(club):
    with on(1):
        later = Cup(club, "swiss", 2, starts_at="2025-03-21T19:00")
    with on(2):
        sooner = Cup(club, "swiss", 2, starts_at="2025-03-14T19:00")
    with on(7):
        played = Cup(club, "knockout", 2).open(1).play_out()
        shown = page(visitor(club), f"/clubs/{club.pk}/tournaments")
    assert re.findall('data-key="(.{36})"', shown) == [later.id, sooner.id, played.id]
