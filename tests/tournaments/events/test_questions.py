"""What is asked before a change, alike on pages and in the API."""

import re
from urllib.parse import urlencode
from uuid import uuid4

import pytest

from tests.clients import Api, ok, page, refusal, visitor
from tests.tournaments.cups import Cup, say_yes
from tests.tournaments.events.test_rulings import named, send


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


def test_a_tables_own_key_is_asked_before_it_undoes_the_final(club):
    cup = Cup(club, "knockout", 2, buy_in="100").open(1)
    match = club.matches.get()
    table = Api(match)
    table.play(match, *3 * [[5, 0]])
    assert refusal(table.strike(match, 3)) == (409, "changes_prizes")
    assert cup.balances() == {"P1": 100_00, "P2": -100_00}
