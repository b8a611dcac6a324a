from datetime import UTC, datetime
from unittest.mock import patch
from uuid import uuid4

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.payout import Stake
from scoring.models import Payment
from tests.books import Books
from tests.cases import cases
from tests.clients import Api, ok, refusal, visitor
from tests.factories import NAMES, ClubFactory, PlayerFactory, start_match

ANNA, BORIS, VERA, GLEB = NAMES


@pytest.fixture
def books(club):
    return Books(club)


@pytest.fixture
def evening(books):
    books.loses(BORIS, ANNA, 370)
    books.loses(VERA, GLEB, 170)
    return {(BORIS, ANNA): 370, (VERA, GLEB): 170}


def give_balances(books, balances):
    for number, balance in enumerate(balances):
        if balance:
            books.loses(*["Банк", f"Игрок {number}"][:: 1 if balance > 0 else -1], abs(balance))


@pytest.mark.parametrize("case", cases("settlements"))
def test_the_plan_has_the_fewest_transfers(books, case):
    give_balances(books, case["balances"])
    assert (len(books.plan()), books.settlement()["minimal"]) == (case["fewest_transfers"], True)


@settings(max_examples=12)
@given(st.lists(st.integers(-9, 9), min_size=3, max_size=7), st.randoms(use_true_random=False))
def test_paying_the_plan_in_any_order_settles_all_and_moves_no_other_line(db, balances, random):
    with transaction.atomic():
        books = Books(ClubFactory())
        give_balances(books, [10 * balance for balance in balances])
        plan = books.plan()
        while plan:
            line = random.choice(sorted(plan))
            part = min(plan[line], random.choice([10, 30, 1000]))
            ok(books.pay(*line, part), 201)
            plan = {each: left for each, left in (plan | {line: plan[line] - part}).items() if left}
            assert books.plan() == plan
        assert books.balances() == {}
        transaction.set_rollback(True)


def test_a_part_payment_lowers_only_its_own_line(books, evening):
    ok(books.pay(BORIS, ANNA, 200), 201)
    assert books.plan() == evening | {(BORIS, ANNA): 170}
    assert (
        "200\xa0₽ of 370\xa0₽ paid"
        in visitor(books.club).get(f"/clubs/{books.club.pk}/settle").text
    )


def test_a_payment_is_undone_by_a_further_entry_and_both_stay_on_record(books, evening):
    paid = ok(books.pay(BORIS, ANNA, 370), 201)
    undo = f"payments/{paid['id']}/reversal"
    reversal = ok(books.api.post(undo, {"note": "нажали случайно"}), 201)
    assert ok(books.api.post(undo)) == reversal
    assert books.plan() == evening
    listed = ok(books.api.get(f"clubs/{books.club.pk}/payments"))["results"]
    assert listed == [reversal, paid | {"reversed": True}]
    assert refusal(books.api.post(f"payments/{reversal['id']}/reversal"))[0] == 409


def test_undoing_a_payment_from_before_the_plan_draws_it_again(books, evening):
    paid = ok(books.pay(BORIS, ANNA, 370), 201)
    books.loses(VERA, GLEB, 10)
    ok(books.api.post(f"payments/{paid['id']}/reversal"), 201)
    assert books.plan() == evening | {(VERA, GLEB): 180}


@pytest.mark.parametrize(
    ("payment", "more", "plan"),
    [
        ((BORIS, ANNA, 400), {}, {(ANNA, BORIS): 30, (VERA, GLEB): 170}),
        ((BORIS, GLEB, 170), {}, {(BORIS, ANNA): 200, (VERA, ANNA): 170}),
        ((BORIS, ANNA, 370), {"kind": "forgiven"}, {(VERA, GLEB): 170}),
    ],
    ids=["too much", "to someone else", "forgiven"],
)
def test_other_ways_to_pay(books, evening, payment, more, plan):
    ok(books.pay(*payment, **more), 201)
    assert books.plan() == plan


def test_a_payment_sent_again_is_recorded_once(books, evening):
    sent = {"id": str(uuid4()), "settlement_version": books.settlement()["version"]}
    assert ok(books.pay(BORIS, ANNA, 200, **sent), 201) == ok(books.pay(BORIS, ANNA, 200, **sent))
    assert refusal(books.pay(BORIS, ANNA, 201, **sent)) == (409, "id_reused")
    assert refusal(books.pay(BORIS, ANNA, 170, **sent | {"id": str(uuid4())}))[0] == 409
    assert Payment.objects.count() == 1


def test_paid_on_a_stale_page_records_nothing_unless_its_line_is_unchanged(books, evening):
    def press(payer, payee):
        line = {"payer": books.id(payer), "to": books.id(payee), "amount": evening[payer, payee]}
        path = f"/clubs/{books.club.pk}/paid"
        return visitor(books.club).post(path, line | {"kind": "paid"}, follow=True).text

    press(BORIS, ANNA)
    assert "already marked it paid" in press(BORIS, ANNA)
    assert "Nobody owes anything" in press(VERA, GLEB)
    assert Payment.objects.count() == 2


@pytest.mark.parametrize(
    ("payee", "amount", "more", "code"),
    [
        (ANNA, "-5", {}, "amount_not_positive"),
        (ANNA, "0", {}, "amount_not_positive"),
        (ANNA, "1e99", {}, "bad_amount"),
        (ANNA, "9999999999999", {}, "amount_too_large"),
        (ANNA, "0.001", {}, "amount_too_precise"),
        (BORIS, "5", {}, "pays_self"),
        (ANNA, "5", {"to": str(uuid4())}, "unknown_player"),
        (ANNA, "5", {"match": str(uuid4())}, "unknown_match"),
        (ANNA, "5", {"note": "я" * 201}, "note_too_long"),
    ],
)
def test_a_bad_payment_changes_nothing(books, evening, payee, amount, more, code):
    before = books.settlement()
    assert refusal(books.pay(BORIS, payee, amount, **more)) == (400, code)
    assert books.settlement() == before


def dues(books, match):
    rows = books.api.match(match)["dues"]
    return [(books.names[row["from"]], row["amount"], "refund" in row) for row in rows]


@pytest.fixture
def paid_match(books):
    match = start_match(books.club)
    ok(books.api.paper(match, [15, 9]))
    ok(books.pay(BORIS, ANNA, 60, match=str(match.pk)), 201)
    return match


def test_a_match_is_paid_for_once(books, paid_match):
    assert dues(books, paid_match) == [(BORIS, "0.00", False)]
    assert refusal(books.pay(BORIS, ANNA, 60, match=str(paid_match.pk)))[0] == 409


def test_correcting_a_paid_match_keeps_the_payment_and_shows_the_refund(books, paid_match):
    ok(books.api.paper(paid_match, [15, 11]))
    assert (dues(books, paid_match), books.plan()) == ([(ANNA, "20.00", True)], {(ANNA, BORIS): 20})
    ok(books.pay(ANNA, BORIS, 20, match=str(paid_match.pk)), 201)
    assert (dues(books, paid_match), books.plan()) == ([(BORIS, "0.00", False)], {})


def test_voiding_a_paid_match_refunds_it_all(books, paid_match):
    ok(books.api.put(f"matches/{paid_match.pk}/void"))
    assert (dues(books, paid_match), books.plan()) == ([(ANNA, "60.00", True)], {(ANNA, BORIS): 60})


def test_a_match_that_was_settled_on_the_plan_is_not_paid_again_from_its_summary(books):
    match = books.loses(BORIS, ANNA, 60)
    etag = books.api.get(f"matches/{match.pk}")["ETag"]
    ok(books.pay(BORIS, ANNA, 60), 201)
    assert ok(books.api.get(f"matches/{match.pk}", headers={"If-None-Match": etag}))["pooled"]
    assert refusal(books.pay(BORIS, ANNA, 60, match=str(match.pk)))[0] == 409


def test_a_statement_explains_a_debt_to_a_stranger(books):
    ok(books.api.paper(start_match(books.club, [VERA, BORIS]), [15, 11]))
    books.loses(VERA, ANNA, 40)
    ok(books.pay(BORIS, ANNA, 10, note="наличными"), 201)
    assert books.plan() == {(BORIS, ANNA): 30}
    rows = ok(books.api.get(f"players/{books.id(BORIS)}/statement"))["results"]
    assert [(row["amount"], row["title"], row["working"].replace("\xa0", " ")) for row in rows] == [
        ("10.00", "Payment: Борис → Анна", "наличными"),
        ("-40.00", "Вера\xa015 · Борис\xa011", "(15 − 11) × 10 ₽ = 40 ₽"),
    ]


def test_a_debt_stays_with_a_player_who_is_renamed_and_archived(books, evening):
    ok(Api(books.club).patch(f"players/{books.id(BORIS)}", {"name": "Боря", "archived": True}))
    assert books.balances()["Боря"] == -370
    ok(books.pay("Боря", ANNA, 370), 201)


def at(day, hour):
    return patch("django.utils.timezone.now", lambda: datetime(2026, 3, day, hour, tzinfo=UTC))


def test_an_evening_runs_past_midnight_in_the_clubs_time_zone(db):
    books = Books(ClubFactory(time_zone="Asia/Vladivostok"))  # ten hours ahead of UTC
    for day, hour, roubles in (5, 19, 100), (6, 10, 20), (6, 15, 3):  # 05:00, 20:00 and 01:00
        with at(day, hour):
            books.loses(BORIS, ANNA, roubles)
    with at(6, 16):
        assert [books.balances(part)[ANNA] for part in ("carried", "won")] == [100, 23]
    with at(6, 20):
        assert (books.balances("carried")[ANNA], books.balances("won")) == (123, {})
    assert books.balances(query="?until=2026-03-05")[ANNA] == 100
    assert books.balances("won", "?since=2026-03-06&until=2026-03-06")[ANNA] == 23


@pytest.mark.parametrize(
    "query", ["since=1.13.26", "until=9999-12-31", "since=3.3.26&until=2.3.26"]
)
def test_a_bad_period_is_explained(club, query):
    answer = visitor(club).get(f"/clubs/{club.pk}/settle?{query}")
    assert (answer.status_code, answer.text.count('class="error"')) == (400, 1)


def test_a_currency_with_no_minor_unit(db):
    books = Books(ClubFactory(currency="JPY"))
    ok(books.api.paper(start_match(books.club, stake=Stake("per_point", 7)), [15, 9]))
    assert refusal(books.pay(BORIS, ANNA, "0.5")) == (400, "amount_too_precise")
    assert books.settlement()["transfers"][0]["amount"] == "42"


def test_another_clubs_player_cannot_be_paid(books, evening):
    assert refusal(books.pay(BORIS, ANNA, 5, to=str(PlayerFactory().pk)))[0] == 400


@pytest.mark.parametrize("payer", "ABCDEF")
def test_paying_the_wrong_person_moves_no_line_that_it_need_not(club, payer):
    books = Books(club)
    for loser, winner in zip("ABCDEF", "XXXYYZ", strict=True):
        books.loses(loser, winner, 200)
    before = books.plan()
    wrong = "X" if (payer, "Z") in before else "Z"
    ok(books.pay(payer, wrong, 200), 201)
    others = {line: amount for line, amount in before.items() if {payer, wrong}.isdisjoint(line)}
    assert len(others) >= 2
    assert len(books.plan()) == 5
    assert others.items() <= books.plan().items()


def test_the_page_asks_before_it_records_more_than_the_whole_debt(club):
    books, browser = Books(club), visitor(club)
    books.loses("Вера", "Анна", 290)
    form = {"payer": books.id("Вера"), "to": books.id("Анна"), "amount": "1400", "kind": "paid"}
    asked = browser.post(f"/clubs/{club.pk}/pay", form)
    assert ("more than the whole debt" in asked.text, club.payments.count()) == (True, 0)
    form["agreed"] = asked.context["form"]["agreed"].value()
    assert browser.post(f"/clubs/{club.pk}/pay", form).status_code == 302
