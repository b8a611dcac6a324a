"""Settle up points out a forgiving that has outlived its debt, and moves no money itself."""

import pytest

from engine.payout import Stake
from scoring.ledger import forgiving, plan
from tests.clients import ok, page, visitor
from tests.factories import ANNA, BORIS, VERA, start_match


def forgive(books, amount=100):
    return books.pay(BORIS, ANNA, amount, "?confirm=maybe_twice", kind="forgiven")


def void(books, match):
    ok(books.api.put(f"matches/{match.pk}/void"))


def noticed(books):
    """What was forgiven, and what could have been."""
    excess = forgiving.excess(plan.read(books.club))
    return excess and (excess.forgiving.amount // 100, excess.most // 100)


@pytest.fixture
def outlived(books):
    match = books.loses(BORIS, ANNA, 100)
    forgiven = forgive(books)
    void(books, match)
    return forgiven


def test_it_is_said_above_the_plan_with_its_own_undo(books, outlived):
    shown = page(visitor(books.club), f"/clubs/{books.club.pk}/settle")
    top = shown.partition("data-announce")[0]
    assert "nothing was owed then" in top
    assert f"payments/{outlived.json()['id']}/reversal" in top
    assert books.plan() == {(ANNA, BORIS): 100}
    books.undo(outlived)
    assert (noticed(books), books.plan()) == (None, {})


def test_a_later_loss_is_no_reason(books):
    books.loses(BORIS, ANNA, 100)
    forgive(books)
    books.loses(ANNA, BORIS, 300)
    assert noticed(books) is None


def test_once_it_is_settled_no_later_loss_brings_it_back(books, outlived):
    ok(books.pay(ANNA, BORIS, 30), 201)
    assert noticed(books) == (100, 0)
    ok(books.pay(ANNA, BORIS, 70), 201)
    books.loses(ANNA, BORIS, 50)
    assert noticed(books) is None


def test_it_goes_when_the_match_is_entered_again(books, outlived):
    books.loses(BORIS, ANNA, 100)
    assert noticed(books) is None


def test_a_reversed_charge_leaves_what_else_was_owed(books):
    books.loses(BORIS, ANNA, 60)
    rent = books.charge(ANNA, "40", [BORIS])
    forgive(books)
    books.undo(rent, "charges")
    assert noticed(books) == (100, 60)


def test_the_forgiver_may_be_left_owing_someone_else(books):
    books.loses(BORIS, VERA, 200)
    match = start_match(books.club, [ANNA, BORIS], Stake("flat", 100_00))
    ok(books.api.paper(match, [15, 9]))
    forgive(books)
    void(books, match)
    assert noticed(books) == (100, 0)


def test_undoing_the_earlier_of_two_puts_the_later_right(books):
    match = books.loses(BORIS, ANNA, 100)
    first = forgive(books)
    books.loses(BORIS, ANNA, 70)
    forgive(books, 70)
    void(books, match)
    assert noticed(books) == (100, 0)
    books.undo(first)
    books.loses(ANNA, BORIS, 50)
    assert noticed(books) is None


def test_too_much_on_a_stale_form_is_not_blamed_on_a_change_that_never_was(books):
    books.loses(BORIS, ANNA, 200)
    books.loses(VERA, ANNA, 50)
    seen = books.settlement()["version"]
    ok(books.pay(VERA, ANNA, 10), 201)
    refused = books.pay(BORIS, ANNA, 250, kind="forgiven", seen_version=seen).json()
    assert refused["code"] == "settlement_changed"
    assert refused["detail"].endswith(
        "250\xa0₽ is more than these two now have to settle, 200\xa0₽."
    )


def test_forgiving_someone_who_owes_nothing_says_so(books):
    books.loses(VERA, ANNA, 50)
    books.loses(VERA, BORIS, 50)
    assert forgive(books).json()["detail"].startswith("There is nothing to forgive")
