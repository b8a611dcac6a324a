"""What is asked before a change, alike on pages and in the API, and what may be sent twice."""

import re
from html import unescape
from urllib.parse import urlencode
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.clients import Api, ok, page, refusal, totals, visitor
from tests.tournaments.cups import Cup, agreed
from tests.tournaments.events.test_rulings import named, send
from tournaments.models import Tournament


def say_yes(browser, asked):
    """Sends the form that the page's question has."""
    assert asked.status_code == 409
    form = asked.text.split("notice question")[1].split("</form>")[0]
    fields = re.findall(r'name="(.+?)"\s+value="(.*?)"', form)
    return browser.post(asked.request["PATH_INFO"], {name: unescape(v) for name, v in fields})


def test_a_swiss_correction_after_the_draw_is_told_that_the_round_stays(club):
    cup = Cup(club, "swiss", 4).open(1).play_round().open(2)
    seated, asked = cup.seating("playing"), cup.beats("P3", "P1")
    assert refusal(asked) == (409, "round_drawn")
    assert asked.json()["take_back"] == f"/{cup.path}/rounds/2/back"
    cup.api.play(cup.table("P1", "P2")["match"], [3, 2])
    assert "take_back" not in cup.beats("P3", "P1").json()
    ok(cup.beats("P3", "P1", "?confirm=round_drawn"))
    assert (cup.seating("playing"), cup.standings("points")["P3"]) == (seated, 12)


def test_the_question_offers_to_take_the_round_back_and_a_yes_leaves_it(club):
    cup, desk = Cup(club, "swiss", 4).open(1).play_round().open(2), visitor(club)
    table = cup.tables()[0]
    typed = dict(zip(named(desk, table, "total"), [2, 15], strict=False))
    asked = send(desk, table, "result", **typed)
    assert f'href="/{cup.path}/rounds/2/back"' in asked.text
    assert say_yes(desk, asked).url == f"/{cup.path}"
    assert (len(cup.seating("playing")), cup.tables()[0]["totals"]) == (2, [2, 15])


def as_yes(asked):
    return "?" + urlencode(asked.json()["repeat_with"])


def test_a_yes_to_reseating_a_table_does_not_void_the_deal_it_has_played_since(club):
    cup = Cup(club, "knockout", 4).open(1).play_round()
    asked = cup.beats("P4", "P1")
    assert refusal(asked) == (409, "reseats_tables")
    cup.api.play(cup.table("P1", "P2")["match"], [3, 2])
    again = cup.beats("P4", "P1", as_yes(asked))
    assert refusal(again) == (409, "affects_later_tables")
    ok(cup.beats("P4", "P1", as_yes(again)))


def test_a_yes_to_conceding_is_asked_anew_once_the_match_has_finished(club):
    cup = Cup(club, "swiss", 4).open(1)
    match, player = cup.table("P1")["match"], cup.player("P1")
    cup.api.play(match, [5, 0], [5, 0])
    asked = cup.post("withdrawals", player=player)
    cup.api.play(match, [5, 0])
    again = cup.post(f"withdrawals{as_yes(asked)}", player=player)
    assert "no longer in play" in again.json()["detail"]
    for _ in range(2):
        ok(cup.post(f"withdrawals{as_yes(again)}", player=player))


def test_a_played_playoff_is_called_finished_and_lost_for_good(club):
    cup = Cup(club, "swiss", 4, rounds=1, playoff=2).open(1).play_out()
    detail = cup.beats("P3", "P1").json()["detail"]
    assert detail.startswith("This voids finished matches")
    assert "cannot be undone" in detail


def test_a_playoff_that_is_redrawn_is_not_said_to_stay_nor_offered_to_be_taken_back(club):
    cup = Cup(club, "swiss", 4, rounds=1, playoff=2).open(1).play_out()
    asked = cup.beats("P3", "P1").json()
    assert "old result" not in asked["detail"]
    assert "take_back" not in asked


def test_every_round_that_was_drawn_from_the_old_result_is_named(club):
    cup = Cup(club, "swiss", 4).open(1).play_round().open(2).play_round().open(3)
    assert cup.beats("P3", "P1").json()["detail"] == (
        "Rounds 2–3 were drawn from the old result, and stay as they are."
        " Round 3 has no deal yet, so the organiser can take it back to redraw it."
    )


def test_a_round_robin_was_drawn_in_advance_so_only_its_playoff_is_asked_about(club):
    cup = Cup(club, "round_robin", 4, playoff=2).open(1).play_round().open(2)
    ok(cup.beats("P4", "P1"))
    cup.play_round().open(3).play_round().open(4)
    asked = cup.api.paper(cup.table("P3", "P4")["match"], [15, 14])
    assert "round_drawn" in asked.json()["repeat_with"]["confirm"]


def last_table(cup):
    return cup.table("P1", "P2")


CHANGES = {
    "the sheet": lambda cup, query: cup.beats("P2", "P1", query),
    "totals": lambda cup, query: cup.api.put(
        f"tables/{last_table(cup)['id']}/totals{query}",
        {"totals": [15 if name == "P2" else 0 for name in last_table(cup)["names"].split()]},
    ),
    "a forfeit": lambda cup, query: cup.forfeit(last_table(cup), "P1", query=query),
    "a replay": lambda cup, query: cup.api.post(
        f"tables/{last_table(cup)['id']}/replay{query}", {"id": str(uuid4())}
    ),
    "a penalty": lambda cup, query: cup.post(
        f"adjustments{query}", player=cup.player("P1"), points=-30, note="Опоздание"
    ),
    "another round": lambda cup, query: cup.api.put(f"{cup.path}/length{query}", {"rounds": 3}),
    "cancelling": lambda cup, query: cup.post(f"end{query}", prizes="refund"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_every_way_to_a_finished_tournaments_prizes_shows_the_change_first(club, change):
    cup = Cup(club, "swiss", 4, rounds=2, buy_in="70").open(1).play_out()
    before = cup.shown, cup.balances()
    asked = CHANGES[change](cup, "")
    assert refusal(asked) == (409, "changes_prizes")
    assert "prize 280 ₽ → 0 ₽" in asked.json()["detail"].replace("\xa0", " ")
    assert (cup.shown, cup.balances()) == before
    ok(CHANGES[change](cup, "?confirm=changes_prizes"))
    assert cup.balances().get("P1", 0) <= 0


def test_a_correction_that_moves_no_place_asks_nothing(club):
    cup = Cup(club, "knockout", 2, buy_in="70").open(1).play_out()
    ok(cup.api.paper(cup.table("P1")["match"], [15, 1]))
    assert cup.standings("net") == {"P1": 14, "P2": -14}
    assert "places or prizes changed" not in page(visitor(club), f"/clubs/{club.pk}/log")


def test_the_log_says_when_a_correction_has_moved_the_prizes(club):
    cup = Cup(club, "knockout", 2, buy_in="70").open(1).play_out()
    ok(cup.beats("P2", "P1", "?confirm=changes_prizes"))
    log = page(visitor(club), f"/clubs/{club.pk}/log")
    assert re.search(r"places or prizes changed. First place: \W?P2", log)


@pytest.mark.parametrize("button", [{"length": 2}, {"resume": 1}])
def test_the_desks_buttons_show_their_question(club, button):
    cup = Cup(club, "swiss", 4, rounds=1 if "length" in button else 2, buy_in="70")
    ok(cup.open(1).play_round().post("end", prizes="standings"))
    desk = visitor(club)
    asked = desk.post(f"/{cup.path}/rounds", button)
    assert cup.shown["status"] == "finished"
    assert say_yes(desk, asked).url == f"/{cup.path}"
    assert (cup.shown["status"], cup.balances()) == ("running", {})


def test_one_yes_answers_everything_that_was_asked(club):
    cup = Cup(club, "swiss", 4, rounds=1, playoff=2, buy_in="70").open(1).play_out()
    asked = cup.beats("P3", "P1").json()
    yes = asked["repeat_with"]
    assert (asked["code"], yes["confirm"]) == ("affects_later_tables", "changes_prizes")
    ok(cup.beats("P3", "P1", f"?confirm={yes['confirm']}&void={yes['void']}"))


@pytest.mark.parametrize(
    ("kind", "entrants", "options"),
    [
        ("swiss", 4, {}),
        ("swiss", 4, {"table_size": 4}),
        ("round_robin", 4, {}),
        ("knockout", 2, {"buy_in": "100"}),
        ("knockout", 3, {}),
        ("double_knockout", 4, {}),
    ],
)
def test_a_withdrawal_in_mid_match_is_confirmed_and_can_be_undone(club, kind, entrants, options):
    cup = Cup(club, kind, entrants, stake={"kind": "per_point", "amount": "10"}, **options).open(1)
    (table,) = [t for t in cup.tables() if t["status"] == "playing" and "P2" in t["names"]]
    player = cup.player("P2")
    deal = [3, 2, 0, 0][: len(table["players"])]
    cup.api.play(table["match"], deal)
    before = cup.seating(), [each["status"] for each in cup.tables()]
    assert refusal(cup.post("withdrawals", player=player)) == (409, "concedes_match")
    for _ in range(2):
        ok(cup.post("withdrawals?confirm=concedes_match", player=player))
    assert any(side["left"] for side in cup.api.match(table["match"])["sides"])
    ok(agreed(lambda query: cup.post(f"entrants{query}", player=player)))
    assert (cup.seating(), [each["status"] for each in cup.tables()]) == before
    assert (cup.balances(), [t for t in cup.tables() if t["absent"]]) == ({}, [])
    assert totals(cup.api.play(table["match"], deal))[:2] == [6, 4]


def test_the_page_asks_too_and_has_a_button_to_bring_them_back(club):
    cup, desk = Cup(club, "swiss", 4).open(1), visitor(club)
    cup.api.play(cup.table("P1")["match"], [3, 2])
    path = f"/{cup.path}/players"
    say_yes(desk, desk.post(path, {"leaving": "", "player": cup.player("P1")}))
    assert cup.table("P1")["status"] == "finished"
    assert 'name="name" value="P1"' in page(desk, path)
    back = desk.post(path, {"arrival": "", "name": "P1", "partner": ""}, follow=True)
    assert "Their match goes on" in back.text


def test_a_finalist_who_was_withdrawn_by_a_slip_is_brought_back_from_the_desk(club):
    cup, desk = Cup(club, "knockout", 4, buy_in="100").open(1).play_round(), visitor(club)
    path = f"/{cup.path}/players"
    left = desk.post(path, {"leaving": "", "player": cup.player("P2")}, follow=True)
    assert "that ends the tournament" in left.text
    assert f'href="{path}">Bring someone back' in left.text
    assert "Withdraw from the tournament" not in page(desk, path)
    unticked = send(desk, cup.table("P1", "P2"), "forfeit")
    assert "Withdrawn from the tournament: P2" in unticked.text
    say_yes(desk, desk.post(path, {"arrival": "", "name": "P2", "partner": ""}))
    assert (cup.seating("playing"), cup.balances()) == (["P1 P2"], {})
    log = page(desk, f"/clubs/{club.pk}/log")
    assert ("brought back: P2" in log, "prizes are taken back" in log) == (True, True)


def test_a_return_in_the_last_round_before_a_playoff_gives_the_seat_back(club):
    cup = Cup(club, "swiss", 8, table_size=4, rounds=1, playoff=4).open(1)
    before = cup.seating("playing")
    cup.withdraw("P1")
    ok(cup.post("entrants", player=cup.player("P1")))
    assert (cup.seating("playing"), cup.table("P1")["absent"]) == (before, [])
    for table in cup.tables():
        ok(cup.api.paper(table["match"], [15, 9, 6, 3]))
    cup.open(2)
    assert "the playoff seated" in page(visitor(club), f"/clubs/{club.pk}/log")


def test_a_return_in_an_earlier_round_says_how_to_give_the_seat_back(club):
    cup = Cup(club, "swiss", 4).open(1).withdraw("P1")
    back = {"arrival": "", "name": "P1", "partner": ""}
    told = visitor(club).post(f"/{cup.path}/players", back, follow=True).text
    assert "Added, from round 2 on. To seat them in this round too" in told


def test_a_return_leaves_a_concession_that_was_made_at_the_table_or_played_on_from(club):
    cup = Cup(club, "swiss", 6, table_size=3).open(1)
    own, other = cup.tables()
    for table in own, other:
        cup.api.play(table["match"], [3, 2, 0])
    ok(cup.api.deal(own["match"], 2, concede=0), 201)
    leavers = [table["names"].split()[0] for table in (own, other)]
    cup.withdraw(leavers[0]).withdraw(leavers[1]).api.play(other["match"], [0, 3, 2])
    for name, table in zip(leavers, (own, other), strict=True):
        back = {"arrival": "", "name": name, "partner": ""}
        told = visitor(club).post(f"/{cup.path}/players", back, follow=True).text
        assert "Their concession stands" in told
        assert told.count("<small>concedes</small>") == 2
        assert cup.api.match(table["match"])["sides"][0]["left"]


def test_totals_that_only_a_conceder_reached_say_so(club):
    cup = Cup(club, "swiss", 3, table_size=3, minutes=40).open(1)
    (table,) = cup.tables()
    cup.api.play(table["match"], [3, 2, 0])
    ok(cup.api.deal(table["match"], 2, concede=0), 201)
    asked = cup.api.put(f"tables/{table['id']}/totals", {"totals": [15, 11, 7], "left": [0]})
    assert "is marked as conceding" in asked.json()["detail"]


@pytest.mark.parametrize(
    ("totals", "logged"), [([15, 4], "Totals from paper"), ([2, 15], "Totals corrected")]
)
def test_the_log_says_that_paper_took_the_place_of_deals(club, totals, logged):
    cup = Cup(club, "swiss", 4).open(1)
    table = cup.tables()[0]
    cup.api.play(table["match"], [5, 0])
    ok(cup.api.put(f"tables/{table['id']}/totals", {"totals": totals}))
    assert logged in page(visitor(club), f"/clubs/{club.pk}/log")


def test_a_late_arrival_keeps_a_walkover_where_the_same_two_are_drawn_again(club):
    cup = Cup(club, "knockout", 6).open(1)
    ok(cup.forfeit(cup.table("P4", "P5"), "P5"))
    ok(cup.post("entrants", player=cup.player("P7")))
    assert cup.table("P4", "P5")["status"] == "walkover"


def test_and_asks_where_the_new_draw_would_lose_it(club):
    cup = Cup(club, "knockout", 4).open(1)
    ok(cup.forfeit(cup.table("P4"), "P4"))
    asked = cup.post("entrants", player=cup.player("P5"))
    assert (refusal(asked), "P4" in asked.json()["detail"]) == ((409, "undoes_rulings"), True)
    assert (len(cup.shown["entrants"]), cup.table("P4")["status"]) == (4, "walkover")
    ok(cup.post("entrants?confirm=undoes_rulings", player=cup.player("P5")))
    assert cup.table("P4", "P5")["status"] == "playing"


def test_a_repeated_replay_leaves_the_new_match_and_its_deals(club):
    cup = Cup(club, "knockout", 4).open(1)
    path, body = f"tables/{cup.table('P1')['id']}/replay", {"id": str(uuid4())}
    cup.api.play(cup.table("P1")["match"], [5, 0])
    ok(cup.api.post(path, body))
    cup.api.play(cup.table("P1")["match"], [3, 2])
    ok(cup.api.post(path, body))
    assert refusal(cup.api.post(path)) == (409, "affects_later_tables")
    assert cup.table("P1")["totals"] == [3, 2]
    other = f"tables/{cup.table('P2')['id']}/replay"
    assert refusal(cup.api.post(other, body)) == (409, "id_reused")


def test_a_repeated_swap_does_not_swap_back(club):
    cup, swap_id = Cup(club, "knockout", 4).open(1), str(uuid4())
    for _ in range(2):
        ok(cup.post("swaps", id=swap_id, players=[cup.player("P4"), cup.player("P3")]))
    assert cup.seating("playing") == ["P1 P3", "P2 P4"]
    other = cup.post("swaps", id=swap_id, players=[cup.player("P1"), cup.player("P2")])
    assert refusal(other) == (409, "id_reused")


@pytest.mark.parametrize("other", [{"buy_in": "5"}, {"format": "round_robin"}, {"minutes": 5}])
def test_a_known_tournament_id_is_good_only_with_the_same_terms(club, other):
    cup, path = Cup(club, "swiss", 3, id=str(uuid4())), f"clubs/{club.pk}/tournaments"
    assert refusal(cup.api.post(path, cup.body | other)) == (409, "id_reused")
    cup.withdraw("P3")
    assert len(ok(cup.api.post(path, cup.body), 201)["entrants"]) == 2
    assert Tournament.objects.count() == 1


def test_a_known_id_of_a_season_or_a_penalty_is_too(club):
    cup, same = Cup(club, "swiss", 2), {"id": str(uuid4())}
    seasons = f"clubs/{club.pk}/seasons"
    ok(cup.api.post(seasons, same | {"name": "Осень"}), 201)
    assert refusal(cup.api.post(seasons, same | {"name": "Осень", "best": 3}))[1] == "id_reused"
    penalty = same | {"player": cup.player("P1"), "note": "Опоздание"}
    ok(cup.post("adjustments", **penalty, points=-1))
    assert refusal(cup.post("adjustments", **penalty, points=-2)) == (409, "id_reused")


def test_a_program_can_say_what_it_saw_as_a_page_does(club):
    cup = Cup(club, "swiss", 4).open(1)
    shown, table = cup.shown, cup.table("P1")
    cup.play_round().open(2)
    seen = {"seen": table["fingerprint"]}
    for answer in (
        cup.forfeit(table, "P1", **seen),
        cup.api.post(f"tables/{table['id']}/replay", seen),
        cup.api.put(f"tables/{table['id']}/totals", seen | {"totals": [0, 15]}),
        cup.post("time", minutes=0, seen_round=1),
        cup.post("end", prizes="standings", seen_results=shown["results_version"]),
    ):
        assert refusal(answer) == (409, "changed_meanwhile")


def test_a_tables_own_key_is_asked_before_it_undoes_the_final(club):
    cup = Cup(club, "knockout", 2, buy_in="100").open(1)
    match = club.matches.get()
    table = Api(match)
    table.play(match, *3 * [[5, 0]])
    assert refusal(table.strike(match, 3)) == (409, "changes_prizes")
    assert cup.balances() == {"P1": 100_00, "P2": -100_00}


@pytest.mark.parametrize("kind", ["swiss", "knockout"])
def test_deals_in_a_round_that_goes_on_read_no_other_table_and_move_no_seat(club, kind):
    cup = Cup(club, kind, 8).open(1)
    first, second = (each["match"] for each in cup.tables()[:2])
    cup.api.play(first, [3, 2])
    seating_version = Tournament.objects.get().seating_version
    with CaptureQueriesContext(connection) as made:
        cup.api.play(second, *(3 if kind == "swiss" else 2) * [[5, 0]])
    assert not [query for query in made if "tournaments_adjustment" in query["sql"]]
    assert Tournament.objects.get().seating_version == seating_version
