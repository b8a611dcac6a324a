"""Cash at the table: a sheet offers a payout only while its match is the whole story."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from konchinka_site.rebuilding import rebuild
from tests.clients import ok, refusal
from tests.factories import ANNA, BORIS, GLEB, VERA, start_match


@pytest.fixture
def paid_match(books):
    match = start_match(books.club)
    ok(books.api.paper(match, [15, 7]))
    ok(books.cash(match, BORIS, ANNA, 80), 201)
    return match


def days_ago(days):
    return time_machine.travel(timezone.now() - timedelta(days=days))


def test_a_match_is_paid_for_once(books, paid_match):
    shown = books.api.match(paid_match)
    assert [(due["amount"], due["paid"]) for due in shown["dues"]] == [("0.00", "80.00")]
    assert shown["pooled"] is False
    assert refusal(books.cash(paid_match, BORIS, ANNA, 80)) == (409, "settlement_changed")


def test_an_evenings_first_match_is_offered_even_with_debts_from_last_week(books):
    with days_ago(7):
        books.loses(ANNA, BORIS, 500)
    match = start_match(books.club, [ANNA, BORIS, VERA])
    ok(books.api.paper(match, [15, 9, 5]))
    assert books.offers(match) == {(BORIS, ANNA): 60, (VERA, ANNA): 100}
    ok(books.cash(match, BORIS, ANNA, 60), 201)
    assert books.offers(match) == {(VERA, ANNA): 100}


def test_alike_matches_are_each_paid_in_cash_with_no_question(books):
    for _ in range(3):
        ok(books.cash(books.loses(BORIS, ANNA, 60), BORIS, ANNA, 60), 201)
    assert books.balances() == {}


def test_a_part_that_is_handed_over_twice_is_asked_about(books):
    match = books.loses(BORIS, ANNA, 90)
    ok(books.cash(match, BORIS, ANNA, 30), 201)
    assert refusal(books.cash(match, BORIS, ANNA, 30)) == (409, "maybe_twice")


def test_the_second_match_is_left_to_settle_up_for_those_who_played_the_first(books):
    first, second = books.loses(BORIS, ANNA, 50), start_match(books.club, [VERA, BORIS, GLEB])
    ok(books.api.paper(second, [15, 9, 5]))
    assert (books.offers(first), books.offers(second)) == ({}, {(GLEB, VERA): 100})
    assert books.api.match(second)["pooled"] is True
    assert refusal(books.cash(second, BORIS, VERA, 60)) == (409, "settlement_changed")


def test_nothing_is_offered_once_the_loser_has_paid_in_settle_up(books):
    match = books.loses(BORIS, ANNA, 60)
    etag = books.api.get(f"matches/{match.pk}")["ETag"]
    ok(books.pay(BORIS, ANNA, 60), 201)
    shown = ok(books.api.get(f"matches/{match.pk}", headers={"If-None-Match": etag}))
    assert [(due["amount"], due["paid"]) for due in shown["dues"]] == [("0.00", "0.00")]
    assert (shown["handed_over"], shown["pooled"]) == ([], True)


def test_last_weeks_sheet_does_not_offer_tonights_debt(books):
    with days_ago(7):
        old = books.loses(BORIS, ANNA, 60)
        books.loses(BORIS, ANNA, 10)
    books.loses(BORIS, ANNA, 60)
    assert books.offers(old) == {}


@pytest.mark.parametrize(
    ("change", "plan"),
    [
        (lambda api, match: api.paper(match, [15, 10]), {(ANNA, BORIS): 30}),
        (lambda api, match: api.paper(match, [7, 15]), {(ANNA, BORIS): 160}),
        (lambda api, match: api.put(f"matches/{match.pk}/void"), {(ANNA, BORIS): 80}),
    ],
    ids=["lowered", "reversed", "voided"],
)
def test_an_overpaid_sheet_says_what_was_handed_over_and_offers_nothing(
    books, paid_match, change, plan
):
    shown = ok(change(books.api, paid_match))
    assert (books.offers(paid_match), shown["pooled"]) == ({}, True)
    assert books.handed_over(paid_match) == [(BORIS, ANNA, 80)]
    assert books.plan() == plan


def test_a_reopened_sheet_still_says_what_was_handed_over(books):
    match = start_match(books.club)
    books.api.play(match, [5, 0], [5, 0], [5, 0])
    ok(books.cash(match, BORIS, ANNA, 150), 201)
    assert ok(books.api.strike(match, 3))["status"] == "playing"
    assert books.handed_over(match) == [(BORIS, ANNA, 150)]


def test_a_payout_that_is_corrected_upwards_offers_the_rest(books, paid_match):
    ok(books.api.paper(paid_match, [15, 4]))
    assert books.offers(paid_match) == {(BORIS, ANNA): 30}


def test_what_is_forgiven_on_a_sheet_is_not_shown_as_paid(books):
    match = books.loses(BORIS, ANNA, 100)
    ok(books.cash(match, BORIS, ANNA, 30, kind="forgiven"), 201)
    (due,) = books.api.match(match)["dues"]
    assert (due["amount"], due["paid"], books.handed_over(match)) == ("70.00", "0.00", [])


def test_rent_changes_no_offer_whether_it_stays_or_is_undone(books):
    matches = [books.loses(BORIS, ANNA, 60), books.loses(VERA, GLEB, 40)]
    before = [{(BORIS, ANNA): 60}, {(VERA, GLEB): 40}]
    rent = books.charge(ANNA, "1000", [ANNA, BORIS, VERA, GLEB])
    assert list(map(books.offers, matches)) == before
    books.undo(rent, "charges")
    assert list(map(books.offers, matches)) == before


def test_void_sheets_ask_for_no_refund_and_cannot_undo_one(books):
    matches = [books.loses(BORIS, ANNA, 60), books.loses(BORIS, ANNA, 60)]
    ok(books.pay(BORIS, ANNA, 60), 201)
    for match in matches:
        shown = ok(books.api.put(f"matches/{match.pk}/void"))
        assert (shown["dues"], shown["handed_over"]) == ([], [])
    assert books.plan() == {(ANNA, BORIS): 60}
    assert refusal(books.cash(matches[0], ANNA, BORIS, 60)) == (409, "settlement_changed")


def test_a_void_match_stays_in_the_statement_beside_what_cancels_it(books, paid_match):
    ok(books.api.put(f"matches/{paid_match.pk}/void"))
    assert books.statement(BORIS) == [("payment", "80.00"), ("void", "80.00"), ("match", "-80.00")]
    assert rebuild(books.club) == []
    ok(books.api.delete(f"matches/{paid_match.pk}/void"))
    assert books.statement(BORIS) == [("payment", "80.00"), ("match", "-80.00")]


def test_a_sheet_offers_nothing_once_the_plan_has_been_sent(books):
    first, second = books.loses(BORIS, ANNA, 100), books.loses(ANNA, VERA, 100)
    books.announce()
    assert (books.offers(first), books.offers(second)) == ({}, {})
    assert refusal(books.cash(first, BORIS, ANNA, 100)) == (409, "settlement_changed")
    assert books.lines() == [(BORIS, VERA, 100, True)]
