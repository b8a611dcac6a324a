"""Announcing a tournament, filling it, and checking people in."""

import json
import re
from html import unescape
from uuid import uuid4

import pytest

from konchinka_site.rebuilding import rebuild
from scoring.players import roster
from tests.clients import Api, ok, page, phone_of, refusal, visitor, yes_to
from tests.tournaments.cups import Cup
from tournaments.models import Tournament

COMING = {"starts_at": "2099-01-09T19:00", "place": "Библиотека", "seats": 16, "buy_in": "500"}


def names(cup, ids):
    return [cup.club.players.get(pk=each).name for each in ids]


def lists(cup):
    shown = cup.shown
    return sorted(each["name"] for each in shown["entrants"]), names(cup, shown["waiting"])


def tick(cup, *people, arrived=True):
    for name in people:
        ok(cup.api.put(f"{cup.path}/entrants/{cup.player(name)}", {"arrived": arrived}))


def guest_of(cup):
    return visitor(Tournament.objects.get(pk=cup.id))


def as_typed(desk, path):
    form = desk.get(path).context["form"]
    return {each.name: each.value() for each in form if each.value()} | {
        "court_cards": "jack_sweeps"
    }


def announcement(cup):
    found = re.search('data-poster="(.*?)"', page(visitor(cup.club), f"/{cup.path}"))
    return json.loads(unescape(found[1]))


def test_it_is_shown_as_it_was_stated_and_a_repeat_is_a_success(club):
    club.time_zone = "Europe/Moscow"
    club.save()
    a, b, c = Cup(club, "swiss", 3).body["entrants"]
    asked = {"fixed_tables": {a: 1}, "apart": [[a, b], [b, c]], "id": str(uuid4())}
    cup = Cup(club, "swiss", 0, **COMING, **asked)
    again = ok(cup.api.post(f"clubs/{club.pk}/tournaments", cup.body), 201)
    assert {name: again[name] for name in asked} == asked
    assert (again["starts_at"], again["seats"]) == ("2099-01-09T16:00:00+00:00", 16)
    other = cup.api.post(f"clubs/{club.pk}/tournaments", cup.body | {"fixed_tables": {a: 2}})
    assert refusal(other) == (409, "id_reused")
    assert "Friday, 9 January, 19:00" in page(visitor(club, "member"), f"/clubs/{club.pk}")
    told = ok(Api(secret=again["guest_key"]).get(cup.path))
    assert (told["fixed_tables"], told["apart"], told["place"]) == ({}, [], "Библиотека")


def test_bad_requests_name_their_cause(club):
    cup = Cup(club, "swiss", 3)
    a, b, _ = cup.body["entrants"]
    for asked, code in [
        ({"fixed_tables": {a: 1, b: 1}}, "table_taken"),
        ({"fixed_tables": {str(uuid4()): 1}}, "unknown_player"),
        ({"apart": [[a, a]]}, "too_few_apart"),
        ({"apart": [[a, str(uuid4())]]}, "unknown_player"),
        ({"starts_at": "0026-01-09T19:00"}, "bad_date"),
        ({"sign_up": True, "seats": 2, "playoff": 4}, "playoff_size"),
    ]:
        assert refusal(cup.api.put(cup.path, cup.body | asked)) == (400, code)
    for asked in {"fixed_tables": {"x": 1}}, {"fixed_tables": {a: 0}}, {"seats": 1}:
        assert cup.api.put(cup.path, cup.body | asked).status_code == 400
    stranger = cup.api.put(f"{cup.path}/entrants/{cup.player('N')}", {"arrived": True})
    assert refusal(stranger) == (400, "not_entered")


def test_the_announcement_has_the_link_only_where_it_can_be_reached(club, settings):
    cup = Cup(club, "swiss", 0, sign_up=True, **COMING)
    settings.HOSTED, settings.PUBLIC_URL = False, "http://192.168.1.5:8000"
    poster = announcement(cup)
    assert poster["facts"][:2] == ["Friday, 9 January, 19:00", "Библиотека"]
    assert "500" in poster["facts"][2]
    assert (poster["link"], poster["notes"][-1]) == ("", "To play, reply with your name.")
    settings.HOSTED, settings.PUBLIC_URL = True, "https://club.example"
    ok(cup.post("guest-key"))
    assert announcement(cup)["link"].startswith(f"https://club.example/t/{cup.shown['guest_key']}/")


def test_the_announcement_and_sign_up_say_how_the_prizes_are_shared(club):
    cup = Cup(club, "swiss", 0, sign_up=True, prizes=[50, 30, 20], **COMING)
    shares = "Prizes by place: 50%, 30%, 20%"
    assert shares in announcement(cup)["facts"]
    assert shares in page(guest_of(cup), f"/{cup.path}")


def test_a_guest_reads_the_cost_before_joining_and_then_their_turn(club):
    stake = {"kind": "per_point", "amount": "10"}
    cup = Cup(club, "swiss", 3, sign_up=True, stake=stake, **COMING | {"seats": 2})
    guest = guest_of(cup)
    assert re.search("Buy-in: .?500.*Stake: .?10", page(guest, f"/{cup.path}"), re.DOTALL)
    facts = page(visitor(club, "viewer"), f"/{cup.path}").split("facts")[1][:1500]
    assert not re.search(r"\b500\b", facts)
    for _ in range(2):
        assert guest.post(f"/{cup.path}/sign-up", {"name": "Гость"}).status_code == 302
    assert cup.seat("Гость").startswith("You are number 2 on the waiting list")
    cup.withdraw("P1")
    assert lists(cup) == (["P2", "P3"], ["Гость"])
    assert guest.post(f"/{cup.path}/sign-up", {"leave": cup.player("Гость")}).status_code == 302
    assert lists(cup) == (["P2", "P3"], [])


def test_editing_keeps_turns_ticks_and_requests_and_undoes_no_withdrawal(club):
    cup, desk = Cup(club, "swiss", 5, sign_up=True, seats=3, seeding="lot"), visitor(club)
    path = f"/{cup.path}/edit"
    typed = as_typed(desk, path)
    cup.withdraw("P2")
    ok(cup.post("entrants", name="P6"))
    ok(cup.api.put(f"{cup.path}/entrants/{cup.player('P5')}", {"fixed_table": 2}))
    tick(cup, "P5")
    pasted = {"minutes": 30, "entrants": f"New\n{typed['entrants']}"}
    assert desk.post(path, typed | pasted).status_code == 302
    assert lists(cup) == (["P1", "P3", "P4"], ["P5", "P6", "New"])
    assert names(cup, cup.shown["arrived"]) == names(cup, cup.shown["fixed_tables"]) == ["P5"]
    assert desk.post(path, as_typed(desk, path) | {"seats": 4}).status_code == 302
    assert lists(cup) == (["P1", "P3", "P4", "P5"], ["P6", "New"])
    seated = [each["player"] for each in cup.shown["entrants"]]
    ok(cup.api.put(cup.path, cup.body | {"entrants": seated, "seats": 2}))
    assert lists(cup) == (["P1", "P3"], ["P4", "P5", "P6", "New"])


def test_whoever_is_left_out_is_named_first_and_charged_nothing(club):
    cup = Cup(club, "knockout", 7, seats=4, buy_in="100")
    tick(cup, "P1", "P2", "P3", "P4", "P6", "P7", "P7")
    tick(cup, "P2", arrived=False)
    asked = cup.post("rounds", number=1)
    assert refusal(asked) == (409, "not_arrived")
    assert re.findall(r"P\d", asked.json()["detail"]) == ["P2", "P6"]
    ok(cup.post("rounds?confirm=not_arrived", number=1), 201)
    ok(cup.post("rounds", number=1))
    assert lists(cup) == (["P1", "P3", "P4", "P6"], ["P5", "P7"])
    assert "you owe nothing" in cup.seat("P2")
    assert phone_of(club, "P2").get(f"/{cup.path}/bill").context["total"] == 0
    late = cup.api.put(f"{cup.path}/entrants/{cup.player('P2')}", {"arrived": True})
    assert refusal(late) == (409, "check_in_closed")
    assert cup.play_out().balances() == {"P1": 30000, "P3": -10000, "P4": -10000, "P6": -10000}
    assert rebuild(club) == []


@pytest.mark.parametrize(
    ("ticked_since", "seated"), [("P2", ["P1", "P2", "P3", "P4"]), ("P3", ["P1", "P3", "P4", "P5"])]
)
def test_a_yes_to_the_start_holds_only_for_those_it_named(club, ticked_since, seated):
    cup, desk = Cup(club, "swiss", 6, seats=4), visitor(club)
    tick(cup, *({"P1", "P3", "P4", "P5", "P6"} - {ticked_since}))
    asked = desk.post(f"/{cup.path}/rounds", {"open": 1})
    tick(cup, ticked_since)
    again = desk.post(f"/{cup.path}/rounds", yes_to(asked))
    assert "things have changed" in again.text
    assert cup.shown["status"] == "draft"
    for _ in range(2):
        assert desk.post(f"/{cup.path}/rounds", yes_to(again)).status_code == 302
    assert sorted(lists(cup)[0]) == seated


def test_a_late_arrival_is_added_in_sight_of_the_limit_and_of_who_waits(club):
    cup, desk = Cup(club, "swiss", 6, seats=4), visitor(club)
    tick(cup, "P1", "P2", "P3", "P4", "P6")
    shown = page(desk, f"/{cup.open(1).path}/players")
    assert "Seats: 4, players: 4" in shown
    assert re.findall(r"P\d", re.search("still waiting for a seat.*", shown)[0]) == ["P6"]


def test_a_start_after_midnight_names_the_evening_that_its_results_will_have(club):
    cup = Cup(club, "swiss", 2, starts_at="2099-01-09T02:45")
    shown = page(visitor(club), f"/{cup.path}")
    assert "9 January, 02:45 (counts as the evening of 8 January)" in shown


def test_taking_round_one_back_puts_the_list_as_it_was(club):
    cup = Cup(club, "swiss", 4, seats=3)
    tick(cup, "P1", "P3", "P4")
    ok(cup.post("rounds?confirm=not_arrived", number=1), 201)
    ok(cup.api.delete(f"{cup.path}/rounds/1"))
    assert lists(cup) == (["P1", "P2", "P3"], ["P4"])


@pytest.mark.parametrize("kind", ["swiss", "knockout", "round_robin"])
def test_one_who_was_left_out_can_still_come_late_to_their_own_table(club, kind):
    cup = Cup(club, kind, 6, seats=4)
    ok(cup.api.put(f"{cup.path}/entrants/{cup.player('P1')}", {"fixed_table": 9}))
    tick(cup, "P2", "P3", "P4", "P5")
    ok(cup.post("rounds?confirm=not_arrived", number=1), 201)
    ok(cup.post("entrants", name="P1"))
    assert lists(cup) == (["P1", "P2", "P3", "P4", "P5"], ["P6"])
    own = [each for each in cup.play_out().tables() if "P1" in each["names"] and each["match"]]
    assert {each["number"] for each in own} == {9}


def test_the_desk_says_when_no_draw_keeps_them_apart(club):
    people = Cup(club, "swiss", 4).body["entrants"]
    cup = Cup(club, "swiss", 4, apart=[people[:3]]).open(1)
    assert len(cup.shown["not_apart"]) == 1
    assert "Meant to be apart, but together" in page(visitor(club), f"/{cup.path}")


def test_the_api_keeps_people_apart_until_the_end(club):
    cup = Cup(club, "swiss", 4, rounds=1).open(1)
    path, two = f"{cup.path}/apart", cup.body["entrants"][:2]
    for _ in range(2):
        assert ok(cup.api.put(path, {"apart": [two]}))["apart"] == [two]
    assert club.log.filter(action="seats.requested").count() == 1
    assert refusal(cup.api.put(path, {"apart": [two[:1]]})) == (400, "too_few_apart")
    assert ok(cup.api.put(path, {"apart": []}))["apart"] == []
    cup.play_round()
    assert refusal(cup.api.put(path, {"apart": [two]})) == (409, "tournament_over")


def test_the_desks_pages_take_a_second_tap(club):
    cup, desk = Cup(club, "swiss", 3), visitor(club)
    a, b, c = cup.body["entrants"]

    def twice(end, **fields):
        for _ in range(2):
            assert desk.post(f"/{cup.path}/{end}", fields).status_code == 302

    twice("seat-requests", fixing="", player=a, table=1)
    twice("seat-requests", parting="", group=[b, c])
    assert (cup.shown["fixed_tables"], cup.shown["apart"]) == ({a: 1}, [[b, c]])
    taken = desk.post(f"/{cup.path}/seat-requests", {"fixing": "", "player": b, "table": 1})
    assert "one player only" in taken.text
    twice("seat-requests", unfix=a)
    twice("seat-requests", meet=f"{c} {b}")
    assert (cup.shown["fixed_tables"], cup.shown["apart"]) == ({}, [])
    desk.post(f"/{cup.path}/check-in", {"arrival": "", "name": "Early"})
    twice("check-in", tick=a)
    desk.post(f"/{cup.path}/check-in", {"arrival": "", "name": "Late"})
    assert names(cup, cup.shown["arrived"]) == ["P1", "Late"]
    asked = desk.post(f"/{cup.path}/rounds", {"open": 1})
    assert desk.post(f"/{cup.path}/rounds", yes_to(asked)).status_code == 302
    assert lists(cup) == (["Late", "P1"], [])


def test_the_list_and_the_requests_follow_a_merge(club):
    p1, p2, p3, p4, p5 = (
        str(each.pk) for each in roster.named(club, ["P1", "P2", "P3", "P4", "P5"])
    )
    cup = Cup(club, "swiss", 5, seats=2, fixed_tables={p3: 3}, apart=[[p1, p3], [p3, p5]])
    kept = cup.player("Kept")
    ok(cup.api.post(f"players/{p3}/merge", {"into": kept}))
    shown = cup.shown
    assert (shown["waiting"], shown["fixed_tables"]) == ([kept, p4, p5], {kept: 3})
    assert shown["apart"] == [[p1, kept], [kept, p5]]
    ok(cup.api.post(f"players/{kept}/merge", {"into": p5}))
    assert (cup.shown["waiting"], cup.shown["apart"]) == ([p5, p4], [[p1, p5]])
    ok(cup.api.post(f"players/{p2}/merge", {"into": p4}))
    assert lists(cup) == (["P1", "P4"], ["P5"])


@pytest.mark.parametrize("partner", ["", "P1"])
def test_the_second_partner_chooses_their_name(club, partner):
    cup = Cup(club, "swiss", 1, sign_up=True, rules={"partners": True})
    guest, own = guest_of(cup), cup.player("Q1")
    assert "Already on the list?" in page(guest, f"/{cup.path}")
    offered = guest.post(f"/{cup.path}/sign-up", {"name": "q1", "partner": partner})
    assert "That is me: Q1" in offered.text
    assert "Already in this tournament" not in offered.text
    signed = guest.post(f"/{cup.path}/sign-up", {"player": own}, follow=True)
    assert f'data-me="{own}"' in signed.text
    assert len(cup.shown["entrants"]) == 1


@pytest.mark.parametrize(
    ("me", "typed", "told"),
    [
        ("Анна", "P1", "Already in this tournament: P1 + Q1"),
        ("P1", "Анна", "That name is on the list"),
        ("P1", "Q2", "That name is on the list"),
    ],
)
def test_a_phone_that_knows_its_owner_is_told_why_a_pair_was_refused(club, me, typed, told):
    cup = Cup(club, "swiss", 2, sign_up=True, rules={"partners": True})
    ok(cup.api.post(f"clubs/{club.pk}/players", {"name": "Анна"}), 201)
    guest = guest_of(cup)
    guest.post(f"/{cup.path}/me", {"player": cup.player(me)})
    refused = guest.post(f"/{cup.path}/sign-up", {"name": me, "partner": typed}, follow=True)
    assert told in refused.text
    assert f'value="{typed}"' in refused.text
    assert lists(cup) == (["P1 + Q1", "P2 + Q2"], [])


def test_a_pair_may_tap_twice(club):
    cup = Cup(club, "swiss", 1, sign_up=True, rules={"partners": True})
    guest, pair = guest_of(cup), {"name": "Анна", "partner": "Борис"}
    assert [guest.post(f"/{cup.path}/sign-up", pair).status_code for _ in range(2)] == [302, 302]
    assert lists(cup) == (["P1 + Q1", "Анна + Борис"], [])


def test_a_pair_takes_one_seat_and_waits_together(club):
    cup = Cup(club, "swiss", 3, seats=2, rules={"partners": True})
    assert lists(cup) == (["P1 + Q1", "P2 + Q2"], ["P3", "Q3"])
    assert lists(cup.withdraw("Q1")) == (["P2 + Q2", "P3 + Q3"], [])


def test_too_few_sign_ups_for_the_playoff_are_told_both_figures(club):
    detail = (
        Cup(club, "swiss", 2, sign_up=True, playoff=4).post("rounds", number=1).json()["detail"]
    )
    assert detail.startswith("Chosen for the playoff: 4. On the list: 2.")


def test_the_top_two_are_seated_after_a_tournament_with_three_prizes(club):
    season = ok(Api(club).post(f"clubs/{club.pk}/seasons", {"name": "Осень"}), 201)["id"]
    Cup(club, "knockout", 4, buy_in="100", prizes=[50, 30, 20]).open(1).play_out()
    desk, path = visitor(club), f"/clubs/{club.pk}/tournaments/new?season={season}&top=2"
    typed = as_typed(desk, path) | {"start": ""}
    assert desk.post(path, typed | {"prizes": "60 30 10"}).status_code == 400
    made = ok(Api(club).get(desk.post(path, typed).url.lstrip("/")))
    assert (made["status"], made["prizes"]) == ("running", [63, 37])


def test_adding_a_tournament_to_a_season_keeps_what_was_typed_above(club):
    cup = Cup(club, "swiss", 2)
    season = ok(cup.api.post(f"clubs/{club.pk}/seasons", {"name": "Осень"}), 201)["id"]
    for button, name, expected in ("add", "Зима", season), ("take_out", "Весна", None):
        visitor(club).post(f"/seasons/{season}/edit", {"name": name, button: cup.id})
        assert (club.seasons.get().name, cup.shown["season"]) == (name, expected)
