"""A tournament's code opens that tournament, and nothing else of the club."""

import re

import pytest

from tests.books import Books
from tests.clients import Api, ok, page, refusal, secret_of, visitor
from tests.factories import start_match
from tests.tournaments.cups import Cup

STAKE = {"kind": "per_point", "amount": "10"}


def guest_of(cup):
    return Api(secret=cup.shown["guest_key"])


def scan(cup, browser):
    link = visitor(cup.club).get(f"/{cup.path}/screen").context["link"]
    assert browser.get(link.url).url == f"/{cup.path}"
    return browser


@pytest.mark.parametrize("role", ["organiser", "helper", "member", "viewer"])
def test_the_wall_shows_the_guests_code_unless_a_spectator_has_put_it_up(club, role):
    cup = Cup(club, "swiss", 0, sign_up=True)
    link = visitor(club, role).get(f"/{cup.path}/screen").context["link"]
    shown = secret_of(club, "viewer") if role == "viewer" else cup.shown["guest_key"]
    assert link.url.split("/")[-2] == shown
    told = ok(Api(club, role).get(cup.path))["guest_key"]
    assert (told is not None) == (role in {"organiser", "helper"})


def test_a_guest_signs_up_by_name_and_withdraws_only_while_the_sign_up_is_open(club):
    cup = Cup(club, "swiss", 2, sign_up=True, buy_in="500")
    guest = guest_of(cup)
    assert ok(guest.post(f"{cup.path}/entrants", {"name": "Гость"}))["buy_in"] == "500.00"
    assert len(ok(guest.post(f"{cup.path}/withdrawals", {"name": "гость"}))["entrants"]) == 2
    cup.open(1)
    for path in "entrants", "withdrawals":
        assert refusal(guest.post(f"{cup.path}/{path}", {"name": "P1"})) == (403, "forbidden")


def test_a_guest_scores_its_tables_while_they_are_in_play_and_no_other_match(club):
    cup, other = Cup(club, "swiss", 2, stake=STAKE).open(1), Cup(club, "swiss", 2).open(1)
    guest, match = guest_of(cup), cup.table("P1")["match"]
    shown = guest.play(match, [5, 0], [5, 0], [5, 0])
    assert (shown["payouts"][0]["amount"], shown["dues"]) == ("150.00", None)
    assert refusal(guest.correct(match, 3, points=[3, 2])) == (403, "forbidden")
    for path in (
        other.path,
        f"matches/{other.table('P1')['match']}",
        f"matches/{start_match(club).pk}",
    ):
        assert guest.get(path).status_code == 404


def test_a_guest_is_handed_no_table_key_and_so_cannot_move_the_prizes(club):
    cup = Cup(club, "knockout", 2, buy_in="500").open(1)
    browser, match = scan(cup, visitor()), cup.table("P1")["match"]
    page(browser, f"/matches/{match}")
    assert browser.get(f"/matches/{match}/share").status_code == 403
    guest = Api()
    guest.client = browser
    assert guest.match(match)["table_key"] is None
    assert not guest.play(match, [5, 0], [5, 0], [5, 0])["may_score"]
    late = guest.correct(match, 3, "?confirm=changes_prizes", points=[0, 5])
    assert refusal(late) == (403, "forbidden")


def test_a_guest_who_has_scanned_the_tables_own_code_has_its_quarter_of_an_hour(club):
    cup = Cup(club, "swiss", 4).open(1)
    guest, match = Api(), cup.table("P1")["match"]
    guest.client = scan(cup, visitor(club.matches.get(pk=match)))
    assert guest.play(match, [5, 0], [5, 0], [5, 0])["table_key"]
    ok(guest.strike(match, 3))


def test_a_member_loses_nothing_by_scanning_it(club):
    cup = Cup(club, "swiss", 2).open(1)
    member = scan(cup, visitor(club, "member"))
    assert member.get(f"/clubs/{club.pk}/settle").status_code == 200
    assert member.get(f"/api/v1/matches/{cup.table('P1')['match']}").json()["role"] == "member"


def test_replacing_it_ends_the_old_one_and_leaves_the_printed_slips(club):
    cup, friendly = Cup(club, "swiss", 2).open(1), start_match(club)
    guest, at_a_friendly = guest_of(cup), Api(friendly)
    match = cup.table("P1")["match"]
    at_the_table = Api(secret=cup.api.match(match)["table_key"])
    ok(Api(club, "helper").post(f"{cup.path}/guest-key"))
    statuses = [
        api.get(f"matches/{match}").status_code for api in (guest, at_the_table, guest_of(cup))
    ]
    assert statuses == [401, 200, 200]
    ok(at_a_friendly.get(f"matches/{friendly.pk}"))


def test_it_goes_with_its_draft(club):
    cup = Cup(club, "swiss", 2)
    guest = guest_of(cup)
    assert cup.api.delete(cup.path).status_code == 204
    ok(cup.api.post(f"clubs/{club.pk}/tournaments", cup.body | {"id": cup.id}), 201)
    assert guest.get(cup.path).status_code == 401


def test_a_guest_sees_what_the_tournament_comes_to_and_no_other_debt(club):
    cup = Cup(club, "swiss", 2, rounds=1, stake=STAKE, buy_in="500").open(1)
    Books(club).loses("P2", "P1", 777)
    browser = scan(cup, visitor())
    browser.post(f"/{cup.path}/me", {"player": cup.player("P2")})
    assert "My money in this tournament" in page(browser, f"/{cup.path}")
    assert browser.get(f"/{cup.path}/bill").context["total"] == -500_00
    cup.play_round()
    bill = browser.get(f"/{cup.path}/bill")
    assert bill.context["total"] == -560_00
    assert not re.search(r"\b777\b", bill.text)


def test_home_leads_back_only_to_a_tournament_whose_code_still_works(club):
    cup, _other = Cup(club, "swiss", 2), Cup(club, "swiss", 2)
    browser = scan(cup, visitor())
    assert [each["page"] for each in ok(browser.get("/api/v1/home"))["venues"]] == [f"/{cup.path}"]
    ok(cup.post("guest-key"))
    assert ok(browser.get("/api/v1/home"))["venues"] == []


def test_a_guests_bill_is_a_result_and_never_a_demand(club):
    cup = Cup(club, "knockout", 2, buy_in="500").open(1)
    browser = scan(cup, visitor())
    browser.post(f"/{cup.path}/me", {"player": cup.player("P2")})
    cup.play_round()
    ok(Books(club).pay("P2", "P1", 500), 201)
    bill = browser.get(f"/{cup.path}/bill")
    assert bill.context["total"] == -500_00
    assert "Your result in this tournament" in bill.text
    assert "Payments are not counted here" in bill.text


def test_a_bill_promises_only_prizes_that_it_will_count(club):
    for terms, promises in (
        ({"buy_in": "500"}, True),
        ({"buy_in": "500", "buy_in_cash": True}, False),
        ({"stake": STAKE}, False),
    ):
        cup = Cup(club, "knockout", 2, **terms).open(1)
        browser = scan(cup, visitor())
        browser.post(f"/{cup.path}/me", {"player": cup.player("P2")})
        assert ("prizes are added" in page(browser, f"/{cup.path}/bill")) == promises
