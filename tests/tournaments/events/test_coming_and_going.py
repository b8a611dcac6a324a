"""Withdrawals, returns and late arrivals, once a tournament has begun."""

import pytest

from tests.clients import ok, page, refusal, totals, visitor
from tests.tournaments.cups import Cup, agreed, say_yes
from tests.tournaments.events.test_rulings import send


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
