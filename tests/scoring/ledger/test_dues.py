"""A match asks for what the ledger says, and never for money that was handed over."""

from decimal import Decimal
from functools import partial
from random import Random

import pytest

from konchinka_site.rebuilding import rebuild
from scoring.players import roster
from tests.clients import ok, refusal
from tests.factories import ANNA, BORIS, NAMES, VERA, start_match


@pytest.fixture
def paid_match(books):
    match = start_match(books.club)
    ok(books.api.paper(match, [15, 9]))
    ok(books.pay(BORIS, ANNA, 60, match=str(match.pk)), 201)
    return match


def test_a_match_is_paid_for_once(books, paid_match):
    assert books.dues(paid_match) == [(BORIS, "0.00", False)]
    assert refusal(books.pay(BORIS, ANNA, 60, match=str(paid_match.pk)))[0] == 409


def test_correcting_a_paid_match_keeps_the_payment_and_shows_the_refund(books, paid_match):
    ok(books.api.paper(paid_match, [15, 11]))
    assert (books.dues(paid_match), books.plan()) == ([(ANNA, "20.00", True)], {(ANNA, BORIS): 20})
    ok(books.pay(ANNA, BORIS, 20, match=str(paid_match.pk)), 201)
    assert (books.dues(paid_match), books.plan()) == ([(BORIS, "0.00", False)], {})


def test_voiding_a_paid_match_refunds_it_all(books, paid_match):
    ok(books.api.put(f"matches/{paid_match.pk}/void"))
    assert (books.dues(paid_match), books.plan()) == ([(ANNA, "60.00", True)], {(ANNA, BORIS): 60})


def test_a_match_that_was_settled_on_the_plan_is_not_paid_again_from_its_summary(books):
    match = books.loses(BORIS, ANNA, 60)
    etag = books.api.get(f"matches/{match.pk}")["ETag"]
    ok(books.pay(BORIS, ANNA, 60), 201)
    assert ok(books.api.get(f"matches/{match.pk}", headers={"If-None-Match": etag}))["pooled"]
    assert refusal(books.pay(BORIS, ANNA, 60, match=str(match.pk)))[0] == 409


def test_a_match_that_was_paid_in_the_settlement_and_entered_anew_shows_the_refund(books):
    match = start_match(books.club)
    before = books.api.play(match, [3, 2], [3, 2], [3, 2], [4, 1], [5, 0])
    ok(books.pay(BORIS, ANNA, 80), 201)
    assert books.dues(match) == [(BORIS, "0.00", False)]
    ok(books.api.strike(match, 5))
    assert books.api.play(match, [4, 1])["finished_at"] == before["finished_at"]
    assert (books.dues(match), books.plan()) == ([(ANNA, "10.00", True)], {(ANNA, BORIS): 10})
    ok(books.pay(ANNA, BORIS, 10), 201)
    books.loses(ANNA, BORIS, 500)
    assert books.dues(match) == [(BORIS, "0.00", False)]


def test_a_void_match_stays_in_the_statement_beside_what_cancels_it(books):
    match = books.loses(BORIS, ANNA, 60)
    ok(books.pay(BORIS, ANNA, 60), 201)
    ok(books.api.put(f"matches/{match.pk}/void"))
    assert books.dues(match) == [(ANNA, "60.00", True)]
    assert books.statement(BORIS) == [("payment", "60.00"), ("void", "60.00"), ("match", "-60.00")]
    assert rebuild(books.club) == []
    ok(books.api.delete(f"matches/{match.pk}/void"))
    assert books.statement(BORIS) == [("payment", "60.00"), ("match", "-60.00")]


def test_what_the_winner_pays_elsewhere_does_not_stop_the_loser_paying(books):
    books.loses(ANNA, VERA, 100)
    match = books.loses(BORIS, ANNA, 80)
    ok(books.pay(ANNA, VERA, 100), 201)
    assert (books.api.match(match)["pooled"], books.dues(match)) == (
        False,
        [(BORIS, "80.00", False)],
    )
    ok(books.pay(BORIS, ANNA, 80, match=str(match.pk)), 201)


def test_matches_are_set_against_each_other_and_cash_is_still_taken(books):
    first, second = books.loses(ANNA, BORIS, 50), books.loses(BORIS, ANNA, 80)
    assert books.dues(first) + books.dues(second) == [
        (ANNA, "0.00", False),
        (BORIS, "30.00", False),
    ]
    ok(books.pay(BORIS, ANNA, 80, match=str(second.pk)), 201)
    assert books.dues(first) == [(ANNA, "50.00", False)]


def test_a_payment_goes_to_the_oldest_debt_and_cash_to_its_own_match(books):
    matches = [books.loses(BORIS, ANNA, roubles) for roubles in (100, 80, 60)]
    ok(books.pay(BORIS, ANNA, 60, match=str(matches[2].pk)), 201)
    ok(books.pay(BORIS, ANNA, 110), 201)
    assert [books.dues(match)[0][1] for match in matches] == ["0.00", "70.00", "0.00"]


def rerouted(books, match):
    return [due.get("rerouted") for due in books.api.match(match)["dues"]]


def test_a_debt_that_the_plan_sends_to_someone_else_is_not_shown_as_settled(books):
    first, second = books.loses(BORIS, ANNA, 100), books.loses(VERA, BORIS, 100)
    assert rerouted(books, first) + rerouted(books, second) == [None, None]
    ok(books.pay(VERA, ANNA, 30), 201)
    assert books.plan() == {(VERA, ANNA): 70}
    assert rerouted(books, first) + rerouted(books, second) == [None, "70.00"]
    ok(books.pay(VERA, ANNA, 70), 201)
    assert rerouted(books, second) == [None]


def test_a_match_goes_on_asking_for_what_the_plan_asks_too(books):
    match = start_match(books.club, [ANNA, BORIS, VERA])
    ok(books.api.paper(match, [15, 9, 5]))
    ok(books.pay(BORIS, ANNA, 60), 201)
    assert (books.dues(match)[1], rerouted(books, match)) == ((VERA, "100.00", False), [None, None])


def asked_by(books, match):
    path = f"clubs/{books.club.pk}/payments"
    dues = [due for due in books.api.match(match)["dues"] or () if Decimal(due["amount"])]
    return [partial(books.api.post, path, due | {"match": str(match.pk)}) for due in dues]


def asked_by_the_plan(books):
    return [partial(books.pay, *line[:3]) for line in books.lines()]


def do_something(books, random, matches, paid):
    match, two = random.choice(matches), random.sample(NAMES, 2)
    move = random.choice(
        ["play", "correct", "void", "cash", "plan", "other", "undo", "tell", "charge"]
    )
    if move == "play":
        matches.append(
            match := start_match(books.club, random.sample(NAMES, random.choice([2, 3])))
        )
    if move in {"play", "correct"}:
        totals = [15, *random.choices(range(15), k=match.seats.count() - 1)]
        books.api.paper(match, random.sample(totals, len(totals)))
    elif move == "void":
        random.choice([books.api.put, books.api.delete])(f"matches/{match.pk}/void")
    elif move in {"cash", "plan"}:
        asked = asked_by(books, match) if move == "cash" else asked_by_the_plan(books)
        paid += [pay() for pay in asked[:1]]
    elif move == "other":
        paid.append(books.pay(*two, random.choice([10, 50, 200])))
    elif move == "undo" and paid:
        books.undo(paid.pop(random.randrange(len(paid))))
    elif move == "tell":
        books.announce()
    elif move == "charge":
        ok(books.charge(two[0], "100", NAMES[:3]), 201)


@pytest.mark.parametrize("seed", range(12))
def test_paying_whatever_any_page_asks_leaves_every_balance_at_zero(books, seed):
    roster.named(books.club, NAMES)
    random, matches, paid = Random(seed), [books.loses(BORIS, ANNA, 70)], []
    for _ in range(25):
        do_something(books, random, matches, paid)
    pages = [
        partial(asked_by_the_plan, books),
        *(partial(asked_by, books, each) for each in matches),
    ]
    for _ in range(60):
        if not (
            asked := next(filter(None, (page() for page in random.sample(pages, len(pages)))), None)
        ):
            break
        ok(asked[0](), 201)
        owed = books.balances()
        for payer, amount, _is_refund in books.dues(matches[0]):
            assert Decimal(amount) <= max(0, -owed.get(payer, 0))
    assert (asked, books.balances()) == (None, {})
    assert rebuild(books.club) == []
