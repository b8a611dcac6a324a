"""Sign-up, the clock, pairs, penalties, cash and ending early."""

import re
from datetime import datetime, timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from tests.clients import Api, ok, page, refusal, visitor
from tests.tournaments.cups import Cup
from tournaments.formats.kinds import KINDS

PAIRS = {"rules": {"partners": True}}


def minutes_left(table):
    return round((datetime.fromisoformat(table["ends_at"]) - timezone.now()) / timedelta(minutes=1))


def test_members_sign_up_and_leave_until_round_one(club):
    cup, member = Cup(club, "swiss", 0, sign_up=True, playoff=4), Api(club, "member")

    def door(path, name):
        return member.post(f"{cup.path}/{path}", {"player": cup.player(name)})

    assert refusal(cup.post("rounds", number=1)) == (400, "entrant_count")
    for number in range(10):
        ok(door("entrants", f"P{number}"))
    assert len(ok(door("withdrawals", "P0"))["entrants"]) == 9
    assert cup.open(1).shown["rounds"] == 4
    assert (
        refusal(door("entrants", "P0")) == refusal(door("withdrawals", "P1")) == (403, "forbidden")
    )


def test_a_second_tap_at_the_door_adds_nobody_and_a_namesake_is_told(club):
    cup, anna, other = Cup(club, "swiss", 0, sign_up=True), *(visitor(club, "member") for _ in "12")
    for _ in range(2):
        assert anna.post(f"/{cup.path}/sign-up", {"name": "Анна"}).status_code == 302
    assert "add your surname" in other.post(f"/{cup.path}/sign-up", {"name": "анна"}).text
    assert "You are on the list" in page(anna, f"/{cup.path}")
    assert len(cup.shown["entrants"]) == 1


def test_editing_a_draft_keeps_whoever_signed_up_meanwhile(club):
    cup, desk = Cup(club, "swiss", 2, sign_up=True), visitor(club)
    form = desk.get(f"/{cup.path}/edit").context["form"]
    typed = {each.name: each.value() for each in form if each.value()} | {"entrants": "P2"}
    ok(cup.post("entrants", player=cup.player("P3")))
    typed |= {"court_cards": "jack_sweeps"}
    assert desk.post(f"/{cup.path}/edit", typed).status_code == 302
    assert [each["name"] for each in cup.shown["entrants"]] == ["P2", "P3"]


def test_editing_a_draft_does_not_bring_back_whoever_withdrew_meanwhile(club):
    cup = Cup(club, "swiss", 3, sign_up=True)
    cup.withdraw("P2")
    edited = ok(cup.api.put(cup.path, cup.body | {"seen_players": cup.body["entrants"]}))
    assert [each["name"] for each in edited["entrants"]] == ["P1", "P3"]


def test_a_second_tournament_in_an_evening_is_offered_a_name_of_its_own(club):
    names = []
    for _ in range(3):
        form = visitor(club).get(f"/clubs/{club.pk}/tournaments/new").context["form"]
        names.append(Cup(club, "swiss", 2, name=form["name"].value()).shown["name"])
    assert names[1:] == [f"{names[0]} (2)", f"{names[0]} (3)"]


def test_a_table_stops_only_when_its_own_time_is_up(club):
    cup, member = Cup(club, "knockout", 4, minutes=40).open(1), Api(club, "member")
    match = member.play(cup.table("P1")["match"], [3, 2])
    assert minutes_left(match) == minutes_left(cup.table("P1")) == 40
    assert refusal(member.deal(match["id"], 2, stop=True)) == (409, "stop_not_allowed")
    assert minutes_left(ok(cup.post("time", minutes=5))["tables"][0]) == 5
    assert ok(cup.post("time", minutes=0))["tables"][0]["status"] == "playing"
    assert ok(member.deal(match["id"], 2, stop=True), 201)["ending"] == "stop"
    ok(cup.beats("P2", "P3"))
    assert minutes_left(cup.table("P1", "P2")) == 40
    log = page(visitor(club), f"/clubs/{club.pk}/log")
    assert "the clock set to 5 min" in log
    assert "time called" in log


def test_the_desk_says_which_tables_hold_up_the_round(club):
    cup = Cup(club, "swiss", 6).open(1)
    ok(cup.beats("P1", "P4"))
    cup.api.play(cup.table("P2")["match"], [3, 2])
    shown = re.sub("<.*?>", "", page(visitor(club), f"/{cup.path}"))
    assert "Waiting for: table 2 (3–2) table 3 (no deal yet)" in " ".join(shown.split())


@pytest.mark.parametrize("kind", KINDS)
def test_pairs_play_any_format_sitting_opposite_and_halve_their_prize(club, kind):
    cup = Cup(club, kind, 4, buy_in="100.01", prizes=[70, 30], **PAIRS).open(1)
    one, other, *partners = cup.tables()[0]["names"].split()
    assert partners == [one.replace("P", "Q"), other.replace("P", "Q")]
    assert next(iter(cup.play_out().standings("prize").items())) == ("P1 + Q1", "560.06")
    assert cup.shown["standings"]["rows"][0]["partner"] == cup.player("Q1")
    assert [cup.balances()[name] for name in ("P1", "Q1", "Q4")] == [180_02, 180_02, -100_01]
    assert sum(cup.balances().values()) == 0


def test_if_one_partner_leaves_the_pair_does_and_nobody_is_in_two_pairs(club):
    cup = Cup(club, "swiss", 4, **PAIRS).open(1).withdraw("Q1")
    assert cup.table("P1")["absent"] == [cup.player("P1"), cup.player("Q1")]
    late = {"player": cup.player("Анна")}
    assert refusal(cup.post("entrants", **late)) == (400, "no_partners")
    assert refusal(cup.post("entrants", **late, partner=cup.player("Q2"))) == (
        409,
        "already_entered",
    )
    assert len(ok(cup.post("entrants", **late, partner=cup.player("Вера")))["entrants"]) == 5


def test_a_penalty_counts_once_is_shown_to_all_and_moves_the_prize(club):
    cup = Cup(club, "round_robin", 2, buy_in="100").open(1).play_out()
    penalty = {"id": str(uuid4()), "player": cup.player("P1"), "points": -13, "note": "<b>Опоздал"}
    for _ in range(2):
        ok(cup.post("adjustments?confirm=changes_prizes", **penalty))
    assert cup.standings("points") == {"P2": 0, "P1": -1}
    assert cup.balances() == {"P1": -100_00, "P2": 100_00}
    assert "&lt;b&gt;Опоздал" in page(visitor(club, "viewer"), f"/{cup.path}/standings")
    for _ in range(2):
        ok(cup.api.delete(f"adjustments/{penalty['id']}?confirm=changes_prizes"))
    assert ok(cup.post("adjustments", **penalty))["adjustments"] == []
    assert cup.balances()["P1"] == 100_00
    refused = Cup(club, "knockout", 2).post("adjustments", **penalty | {"id": str(uuid4())})
    assert refusal(refused) == (400, "no_place_points")


def test_a_cash_buy_in_shows_its_prizes_and_stays_out_of_the_ledger(club):
    cup = Cup(club, "knockout", 4, buy_in="100", buy_in_cash=True).open(1).play_out()
    assert (cup.standings("prize")["P1"], cup.balances()) == ("400.00", {})


def test_ending_early_shares_the_places_left_and_voids_what_was_shown(club):
    cup, desk = Cup(club, "knockout", 4, buy_in="100", prizes=[60, 30, 10]).open(1), visitor(club)
    assert refusal(cup.post("end", prizes="standings")) == (409, "nothing_played")
    ok(cup.beats("P1", "P4"))
    begun = cup.api.play(cup.table("P2")["match"], [3, 2])["id"]
    assert page(desk, f"/{cup.path}/end").count("133.33") == 2
    assert cup.post("end", prizes="standings").json()["matches"] == [begun]
    assert ok(cup.post(f"end?void={begun}", prizes="standings"))["status"] == "finished"
    assert cup.standings() == {"P1": 1, "P2": 1, "P3": 1, "P4": 4}
    assert (cup.api.match(begun)["status"], cup.table("P2")["status"]) == ("void", "void")
    cup.corrects("P4", "P1")
    assert (cup.balances()["P1"], cup.seating("playing")) == (-100_00, [])


def test_cancelling_keeps_stakes_and_can_be_undone(club):
    stake = {"kind": "per_point", "amount": "10"}
    cup = Cup(club, "swiss", 4, buy_in="100", stake=stake).open(1)
    ok(cup.beats("P1", "P3"))
    for _ in range(2):
        assert ok(cup.post("end", prizes="refund"))["status"] == "cancelled"
    assert cup.balances() == {"P1": 60_00, "P3": -60_00}
    assert refusal(cup.post("rounds", number=2)) == (409, "tournament_over")
    assert ok(cup.api.delete(f"{cup.path}/end"))["status"] == "running"
    assert cup.play_out().shown["status"] == "finished"


def test_a_stale_end_page_ends_nothing(club):
    cup, desk = Cup(club, "swiss", 4).open(1), visitor(club)
    ok(cup.beats("P1", "P3"))
    seen = re.search(r'name="seen" value="(\d+)"', page(desk, f"/{cup.path}/end"))[1]
    ok(cup.beats("P2", "P4"))
    answer = desk.post(f"/{cup.path}/end", {"prizes": "standings", "seen": seen})
    assert ("has changed since" in answer.text, cup.shown["status"]) == (True, "running")


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("entrants", [2, 3, 5])
def test_if_all_leave_with_nothing_played_it_is_cancelled(club, kind, entrants):
    cup = Cup(club, kind, entrants, buy_in="100").open(1)
    for seed in range(entrants):
        cup.withdraw(f"P{seed + 1}")
    assert (cup.shown["status"], cup.balances()) == ("cancelled", {})


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("knockout", {"third_place": True}),
        ("double_knockout", {}),
        ("round_robin", {"groups": 2, "playoff": 2}),
    ],
)
def test_the_wall_always_shows_every_table_in_play_and_keeps_its_bracket(club, kind, options):
    cup, wall = Cup(club, kind, 6, **options).open(1), visitor(club, "viewer")
    if kind == "double_knockout":
        ok(cup.forfeit(cup.table("P4"), "P4", "P5"))
    assert "ranks" not in page(wall, f"/{cup.path}/screen")
    while True:
        cup.standings()
        shown, playing = (
            page(wall, f"/{cup.path}/screen"),
            [t for t in cup.tables() if t["status"] == "playing"],
        )
        numbers = re.findall(r"[Tt]able\s+(\d+)", re.sub("<.*?>", "", shown))
        assert {table["number"] for table in playing} <= set(map(int, numbers))
        assert 'class="bracket"' in shown or "Group B" in shown
        if playing:
            ok(cup.beats(*sorted(playing[-1]["names"].split())))
        elif cup.shown["next_round"]:
            cup.open(cup.shown["next_round"])
        else:
            break
    assert 'class="podium"' in shown


@pytest.mark.parametrize(
    ("terms", "role", "told"),
    [
        ({}, "member", [False, False]),
        ({"buy_in": "100"}, "member", [True, False]),
        ({"stake": {"kind": "flat", "amount": "50"}}, "member", [False, True]),
        ({"buy_in": "100", "stake": {"kind": "flat", "amount": "50"}}, "viewer", [False, False]),
    ],
)
def test_a_cancelled_one_speaks_only_of_the_money_that_it_had(club, terms, role, told):
    cup = Cup(club, "swiss", 4, **terms).open(1).play_round()
    ok(cup.post("end", prizes="refund"))
    shown = page(visitor(club, role), f"/{cup.path}")
    assert "This tournament was cancelled." in shown
    assert ["no buy-ins or prizes" in shown, "keep their stakes" in shown] == told
