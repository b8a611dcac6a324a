"""The club's home on an ordinary evening, who is here, the next table and the wall."""

import re
from datetime import UTC, datetime

import pytest
import time_machine

from konchinka_site.club.home import Home
from scoring.clubs.access import Access
from tests.clients import ok, page, phone_of, visitor, yes_to
from tests.factories import ClubFactory
from tests.scoring.evening.room import Room
from tests.tournaments.cups import Cup

TELLTALE = {"kind": "per_point", "amount": "7.77"}


@pytest.fixture
def room(club):
    return Room(club)


def offered(html):
    names = "match_id|players|first_dealer|like"
    return dict(re.findall(rf'name="({names})" value="([^"]*)"', html.split("seat offer")[1]))


def test_a_family_sees_none_of_it(room):
    room.play("АБВГ")
    room.start("АБВГ")
    home = page(phone_of(room.club, "А"), f"/{room.path}")
    for words in "Next table", "people here", "Your table", "Table 1", "in line":
        assert words not in home
    assert not room.club.attendance.exists()


def test_a_family_of_five_sees_it_only_once_they_tick_everyone_in(db):
    room = Room(ClubFactory(name=""))
    room.say("Д")  # as the phone does for whoever waits
    room.play("АБВГ")
    room.play("АБВД")
    home = page(visitor(room.club), f"/{room.path}")
    for words in "Next table", "people here", "Waiting for a table":
        assert words not in home
    room.say("АБВГ", "resting")
    assert "5 people here" in page(visitor(room.club), f"/{room.path}")


@pytest.mark.parametrize("path", ["", "/screen", "/matches", "/results", "/here", "/next"])
def test_a_short_name_means_one_person_on_the_whole_page(room, path):
    room.play(["Дмитрий Котов", "Анна Ли"])
    room.play(["Анна Ли", "Дмитрий Белов"])
    room.start(["Дмитрий Белов", "Борис"])
    html = page(visitor(room.club), f"/{room.path}{path}")
    shown = set(re.findall(r"<bdi[^>]*>([^<]*)</bdi>", html))
    assert {"Дмитрий К.", "Анна"} <= shown
    assert "Дмитрий" not in shown


def test_in_a_club_saying_whose_phone_it_is_ticks_a_player_in(room):
    room.ids("АБВГДЕЖЗ")
    phone = phone_of(room.club, "А")
    phone_of(room.club, "Б", role="viewer")
    assert room.states() == {"А": "free"}
    resting = {"players": room.ids("А"), "state": "resting"}
    assert (
        "You are resting"
        in phone.post(f"/{room.path}/here?next=/{room.path}", resting, follow=True).text
    )
    phone_of(room.club, "А")
    assert room.states() == {"А": "resting"}


@pytest.mark.parametrize(("path", "states"), [("/settle", {}), ("/here", {"А": "free"})])
def test_looking_up_a_debt_ticks_nobody_in(room, path, states):
    player = room.ids("АБВГДЕЖЗ")[0]
    phone = visitor(room.club)
    answer = phone.post(f"/{room.path}/me?next=/{room.path}{path}", {"player": player}, follow=True)
    assert f'data-me="{player}"' in answer.text
    assert room.states() == states


def test_a_leader_of_the_last_evening_is_told_from_a_namesake_who_is_not_on_the_page(room):
    with time_machine.travel(datetime(2026, 3, 5, 17, tzinfo=UTC)):
        room.play(["Дмитрий Котов", "Дмитрий Белов"])
        for pair in "АБ", "ВГ", "ДЕ", "ЖЗ", "ИК":
            room.play(pair)
    home = page(phone_of(room.club, "А", role="viewer"), f"/{room.path}")
    assert re.findall(r"<bdi[^>]*>(Дмитрий[^<]*)</bdi>", home) == ["Дмитрий К."]


def test_a_match_that_was_left_with_no_deal_is_not_listed_as_being_played(room):
    room.start("АБ")
    room.play("АВ")
    listed = page(visitor(room.club), f"/{room.path}/matches")
    assert ("being played" in listed, "no deals" in listed) == (False, True)


def test_everyone_in_line_is_named(room):
    names = "АБВГДЕЖЗИКЛМНОП"
    room.say(names)
    home = page(visitor(room.club), f"/{room.path}")
    line = home.split("Waiting for a table")[1].split("</p>")[0]
    assert sorted([*room.next(), *re.findall("<bdi>(.)</bdi>", line)]) == sorted(names)


def test_a_match_left_for_a_week_is_tonights_only_once_it_is_finished(room):
    room.ids("АБВГДЕЖЗ")
    with time_machine.travel(datetime(2026, 3, 5, 18, tzinfo=UTC)):
        match = room.start("АБ")
        room.api.play(match, [5, 0])
    with time_machine.travel(datetime(2026, 3, 12, 18, tzinfo=UTC)):
        home = page(visitor(room.club), f"/{room.path}")
        assert ("Not finished" in home, "Being played now" in home) == (True, False)
        room.api.play(match, [5, 0], [5, 0])
        assert "matches played: 1" in page(visitor(room.club), f"/{room.path}")


def test_the_paper_form_offers_the_usual_stake_and_not_the_last_side_bet(room):
    room.play("АБВГ", stake=TELLTALE)
    room.play("ДЕЖЗ", stake=TELLTALE)
    room.play("АБ", stake={"kind": "per_point", "amount": "20"})
    assert re.search(r'value="7[.,]77"', page(visitor(room.club), f"/{room.path}/paper"))


def test_one_tap_starts_the_table_on_the_usual_terms_and_a_second_changes_nothing(room):
    for _match in range(2):
        room.play("АБ", stake=TELLTALE, rules={"target": 11})
    room.play("АБ")
    room.say("В")
    phone = phone_of(room.club, "А")
    home = page(phone, f"/{room.path}")
    assert "to 11 · 7.77" in home
    assert "7.77" not in page(visitor(room.club, "viewer"), f"/{room.path}")
    form = offered(home)
    for _tap in range(2):
        assert phone.post(f"/{room.path}/next", form).url == f"/matches/{form['match_id']}"
    match = room.api.match(form["match_id"])
    assert (match["stake"], match["rules"]["target"]) == (TELLTALE, 11)
    assert "Your table: 1" in page(phone, f"/{room.path}")


USUAL = {"kind": "per_point", "amount": "10.00"}
NEW = {"kind": "per_point", "amount": "20.00"}
BET = {"kind": "flat", "amount": "500.00"}


@pytest.mark.parametrize(
    ("earlier", "tonight", "stake"),
    [
        ([], [("АБ", BET)] * 3, USUAL),
        ([], [("АБВГ", USUAL), ("АБ", BET), ("АБ", BET)], USUAL),
        ([], [("АБВГ", NEW)], NEW),
        ([], [("АБВГ", NEW), ("АБ", BET)], NEW),
        ([], [("АБВГ", USUAL), ("ДЕЖЗ", NEW)], USUAL),
        ([], [("АБВГ", USUAL), ("АБВГ", USUAL), ("ДЕЖЗ", NEW), ("АБДЕ", NEW)], NEW),
        ([("АБ", BET)] * 2, [], USUAL),
        ([("АБВГ", NEW)], [("АБ", BET)], NEW),
    ],
)
def test_the_usual_terms_follow_the_room_and_not_a_side_bet(room, earlier, tonight, stake):
    room.play("АБВГ", date="2024-01-08", stake=USUAL)
    for names, agreed in earlier:
        room.play(names, date="2024-01-15", stake=agreed)
    room.say("АБВГДЕЖЗ")
    for names, agreed in tonight:
        room.play(names, stake=agreed)
    form = offered(page(visitor(room.club), f"/{room.path}"))
    assert room.api.match(form["like"])["stake"] == stake
    assert len(form["players"].split(",")) == 4
    assert visitor(room.club).get("/api/v1/home").json()["club"]["stake"] == stake


def test_a_stale_page_asks_before_it_seats_someone_twice(room):
    room.say("АБВГД")
    browser = visitor(room.club, "member")
    form = offered(page(browser, f"/{room.path}"))
    room.start("АД")
    asked = browser.post(f"/{room.path}/next", form)
    assert len(room.tables()) == 1
    assert browser.post(f"/{room.path}/next", yes_to(asked)).status_code == 302
    assert form["match_id"] in room.tables().values()


def test_a_tapped_name_gives_way_to_the_next_in_line(room):
    room.say("АБВГДЕ")
    browser, ids = visitor(room.club, "member"), room.ids("АБВГ")

    def seats(query):
        shown = offered(page(browser, f"/{room.path}/next?{query}"))
        return room.names(shown["players"].split(","))

    assert seats(f"players={','.join(ids)}&out={ids[1]}") == "АДВГ"
    assert seats(f"players={ids[3]},nonsense,{ids[3]},{ids[0]}") == "ГА"
    for path in "next", "here":
        wrong = {"players": "nonsense", "state": "free"}
        assert browser.post(f"/{room.path}/{path}", wrong).status_code == 400


def test_the_wall_shows_no_money_even_to_the_organiser(room):
    room.play("АБ", stake=TELLTALE)
    room.start("ВГ", stake=TELLTALE)
    wall = page(visitor(room.club), f"/{room.path}/screen")
    assert all(words in wall for words in ("Table 1", "Next to play", "Tonight · wins"))
    assert not re.search(r"₽|7[.,]77|46[.,]62", wall.split("<main")[1])


def test_the_home_wakes_for_a_friendly_table_and_never_for_a_tournaments_deal(room):
    def watched():
        room.club.refresh_from_db()
        return Home(Access(room.club, "member"), None).etag.versions

    before = watched()
    room.start("АБ")
    assert watched() != before
    cup = Cup(room.club, "swiss", 4).open(1)
    assert watched() == ()
    match = room.api.play(cup.table("P1")["match"], [3, 2])["id"]
    room.club.matches.exclude(host=None).update(started_at="2025-01-01T18:00Z")  # a long league
    before = watched()
    room.api.play(match, [3, 2])
    assert watched() == before != ()


def test_the_wall_leads_to_tonights_tournament_and_calls_nobody_to_a_table(room):
    cup = Cup(room.club, "swiss", 4).open(1)
    ok(cup.beats("P1", "P3"))
    wall = page(visitor(room.club), f"/{room.path}/screen")
    assert f'href="/{cup.path}/screen"' in wall
    assert "Nothing is being played" not in wall
    assert "Next to play" not in wall
    room.start("АБ")
    wall = page(visitor(room.club), f"/{room.path}/screen")
    assert ("Not in the tournament" in wall, "Table 1" in wall) == (True, False)


def test_one_who_has_conceded_is_marked_and_does_not_lead(room):
    match = room.api.play(room.start("АБВ"), [4, 1, 0])["id"]
    ok(room.api.deal(match, 2, concede=0), 201)
    home, wall = (page(visitor(room.club), f"/{room.path}{path}") for path in ("", "/screen"))
    assert home.count("<small>concedes</small>") == wall.count("<small>concedes</small>") == 1
    assert re.findall('class="leads">.*?<bdi title="(.)"', home, re.DOTALL) == ["Б"]
