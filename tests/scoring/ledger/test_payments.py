import re
from datetime import UTC, datetime
from functools import cache
from unittest.mock import patch
from uuid import uuid4

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.payout import Stake
from engine.settlement import settle
from scoring.common import locks
from scoring.models import Payment
from tests.books import Books
from tests.cases import cases
from tests.clients import Api, ok, page, phone_of, refusal, visitor, yes_to
from tests.factories import ANNA, BORIS, GLEB, VERA, ClubFactory, PlayerFactory, start_match


def give_balances(books, balances):
    for number, balance in enumerate(balances):
        if balance:
            books.loses(*["Банк", f"Игрок {number}"][:: 1 if balance > 0 else -1], abs(balance))


@pytest.mark.parametrize("case", cases("settlements"))
def test_the_plan_has_the_fewest_transfers(books, case):
    rows = [f"Игрок {number};{balance}" for number, balance in enumerate(case["balances"])]
    ok(Api(books.club).upload(f"clubs/{books.club.pk}/balances/import", "\n".join(rows)))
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
            ok(books.pay(*line, part, "?confirm=maybe_twice"), 201)
            plan = {each: left for each, left in (plan | {line: plan[line] - part}).items() if left}
            assert books.plan() == plan
        assert books.balances() == {}
        transaction.set_rollback(True)


def test_a_part_payment_lowers_only_its_own_line(books, evening):
    ok(books.pay(BORIS, ANNA, 200), 201)
    assert books.plan() == evening | {(BORIS, ANNA): 170}
    assert "In all: 370\xa0₽" in page(visitor(books.club), f"/clubs/{books.club.pk}/settle")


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
        ((BORIS, ANNA, 400, "?confirm=overpaid"), {}, {(ANNA, BORIS): 30, (VERA, GLEB): 170}),
        ((BORIS, GLEB, 170), {}, {(BORIS, ANNA): 200, (VERA, ANNA): 170}),
        ((BORIS, ANNA, 370), {"kind": "forgiven"}, {(VERA, GLEB): 170}),
    ],
    ids=["too much", "to someone else", "forgiven"],
)
def test_other_ways_to_pay(books, evening, payment, more, plan):
    ok(books.pay(*payment, **more), 201)
    assert books.plan() == plan


def test_a_payment_sent_again_is_recorded_once(books, evening):
    sent = {"id": str(uuid4()), "seen_version": books.settlement()["version"]}
    assert ok(books.pay(BORIS, ANNA, 200, **sent), 201) == ok(books.pay(BORIS, ANNA, 200, **sent))
    assert refusal(books.pay(BORIS, ANNA, 201, **sent)) == (409, "id_reused")
    assert refusal(books.pay(BORIS, ANNA, 170, **sent | {"id": str(uuid4())}))[0] == 409
    assert Payment.objects.count() == 1


def test_paid_on_a_stale_page_is_refused_only_if_that_very_debt_has_changed(books, evening):
    seen = {"seen_version": books.settlement()["version"]}
    ok(books.pay(BORIS, ANNA, 370, **seen), 201)
    books.loses(BORIS, ANNA, 500)
    assert refusal(books.pay(BORIS, ANNA, 370, **seen)) == (409, "settlement_changed")
    assert refusal(books.pay(VERA, GLEB, 171, **seen)) == (409, "settlement_changed")
    ok(books.pay(VERA, GLEB, 170, **seen), 201)


def test_a_yes_to_overpaying_is_asked_anew_only_if_that_very_debt_has_changed(books, evening):
    browser, path = visitor(books.club), f"/clubs/{books.club.pk}/pay"
    form = {"payer": books.id(BORIS), "to": books.id(ANNA), "amount": "2000"}
    asked = browser.post(path, form | {"seen": books.settlement()["version"]})
    books.loses(BORIS, ANNA, 10)
    asked = browser.post(path, yes_to(asked))
    assert "things have changed since you were asked" in asked.text
    ok(books.pay(VERA, GLEB, 170), 201)
    assert browser.post(path, yes_to(asked)).status_code == 302


def test_the_second_phone_to_record_a_part_payment_is_asked(books, evening):
    path, form = (
        f"/clubs/{books.club.pk}/pay",
        {"payer": books.id(BORIS), "to": books.id(ANNA), "amount": "100"},
    )
    assert visitor(books.club).post(path, form).status_code == 302
    asked = visitor(books.club).post(path, form)
    assert ("has just been recorded" in asked.text, books.plan()[BORIS, ANNA]) == (True, 270)
    visitor(books.club).post(path, yes_to(asked))
    assert books.plan()[BORIS, ANNA] == 170


def test_the_page_forgives_no_more_than_is_owed_and_does_not_call_it_paid(books, evening):
    browser, club = visitor(books.club), f"/clubs/{books.club.pk}"
    form = {"payer": books.id(BORIS), "to": books.id(GLEB), "amount": "200"}
    assert "here, 170\xa0₽ at most" in browser.post(f"{club}/forgive", form).text
    browser.post(f"{club}/forgive", form | {"to": books.id(ANNA), "amount": "370"})
    assert re.search(r"</svg>\s+forgiven", page(browser, f"{club}/settle"))


def test_what_is_paid_and_what_is_forgiven_are_shown_apart(books):
    books.loses(BORIS, ANNA, 100)
    ok(books.pay(BORIS, ANNA, 70), 201)
    ok(books.pay(BORIS, ANNA, 30, kind="forgiven"), 201)
    assert (books.balances("paid")[BORIS], books.balances("forgiven")[BORIS]) == (70, 30)
    assert books.balances("carried") == {}
    shown = page(visitor(books.club), f"/clubs/{books.club.pk}/settle")
    assert "70\xa0₽ paid, 30\xa0₽ forgiven" in shown


def test_the_api_has_the_guards_of_the_pages(books):
    books.loses(BORIS, ANNA, 60)
    forgiving = books.pay(BORIS, ANNA, 1000000, "?confirm=forgives_too_much", kind="forgiven")
    assert refusal(forgiving) == (400, "forgives_too_much")
    ok(books.pay(BORIS, ANNA, 60), 201)
    assert refusal(books.pay(BORIS, ANNA, 60)) == (409, "maybe_twice")
    asked = books.pay(BORIS, ANNA, 60, "?confirm=maybe_twice")
    assert refusal(asked) == (409, "overpaid")
    assert asked.json()["repeat_with"]["confirm"] == "maybe_twice,overpaid"
    assert books.balances() == {}
    ok(books.pay(BORIS, ANNA, 60, "?confirm=maybe_twice,overpaid"), 201)


def test_paying_someone_more_than_they_are_owed_is_asked_about(books):
    books.loses(BORIS, ANNA, 100)
    books.loses(BORIS, VERA, 200)
    books.loses(GLEB, VERA, 10)
    asked = books.pay(BORIS, ANNA, 200)
    assert refusal(asked) == (409, "overpaid")
    assert f"settle, {books.plan()[BORIS, ANNA]:.0f}\xa0₽" in asked.json()["detail"]
    assert refusal(books.pay(BORIS, GLEB, 100)) == (409, "overpaid")


def test_the_question_about_overpaying_names_the_sum_that_the_plan_shows(books):
    books.loses(BORIS, ANNA, 70)
    books.loses(BORIS, GLEB, 55)
    books.announce()
    books.loses(VERA, ANNA, 200)
    assert books.plan()[BORIS, ANNA] == 70
    assert "settle, 70\xa0₽" in books.pay(BORIS, ANNA, 500).json()["detail"]


def test_whoever_forgives_their_own_debt_is_named_to_the_other_who_can_undo_it(books, evening):
    boris, club = phone_of(books.club, BORIS), f"/clubs/{books.club.pk}"
    boris.post(f"{club}/forgive", {"payer": books.id(BORIS), "to": books.id(ANNA), "amount": "370"})
    shown = page(phone_of(books.club, ANNA), f"{club}/settle")
    assert f"Борис, device {boris.session['browser']}" in shown
    assert f"payments/{Payment.objects.get().pk}/reversal" in shown


def test_a_statement_says_when_a_match_was_voided_and_no_other_evening_moves(books):
    match = start_match(books.club, [ANNA, BORIS], Stake("flat", 100_00))
    ok(books.api.paper(match, [15, 9], date="2024-01-15"))
    ok(books.api.put(f"matches/{match.pk}/void"))
    voided_at = match.entries.get(action="void").made_at
    rows = ok(books.api.get(f"players/{books.id(BORIS)}/statement"))["results"]
    assert (rows[0]["at"], rows[1]["at"][:10]) == (voided_at.isoformat(), "2024-01-15")
    assert books.balances("won") == books.balances("won", "?until=2024-01-15") == {}


def test_a_payment_sent_again_after_its_payer_was_merged_is_a_success(books, evening):
    body = {"id": str(uuid4()), "from": books.id(BORIS), "to": books.id(ANNA), "amount": "70"}
    ok(books.api.post(f"clubs/{books.club.pk}/payments", body), 201)
    ok(Api(books.club).post(f"players/{books.id(BORIS)}/merge", {"into": books.id(VERA)}))
    assert ok(books.api.post(f"clubs/{books.club.pk}/payments", body))["from"] == books.id(VERA)


def test_a_stale_form_is_refused_once_and_keeps_what_was_typed(books, evening):
    path, browser = f"/clubs/{books.club.pk}/pay", visitor(books.club)
    form = {"payer": books.id(BORIS), "to": books.id(ANNA), "amount": "123"}
    form["seen"] = books.settlement()["version"]
    ok(books.pay(BORIS, ANNA, 100), 201)
    refused = browser.post(path, form)
    assert (refused.status_code, 'value="123"' in refused.text) == (400, True)
    assert f'name="seen" value="{books.settlement()["version"]}"' in refused.text


def test_someone_in_the_archive_who_owes_can_say_whose_phone_it_is(books, evening):
    ok(Api(books.club).patch(f"players/{books.id(BORIS)}", {"archived": True}))
    path = f"/clubs/{books.club.pk}/me"
    assert BORIS in page(visitor(books.club, "member"), path)
    assert BORIS not in page(visitor(books.club, "viewer"), path)


def test_an_older_payment_that_is_undone_is_the_same_debt_again(books):
    books.loses(BORIS, ANNA, 100)
    paid = books.pay(BORIS, ANNA, 100)
    books.loses(ANNA, VERA, 100)
    ok(books.pay(ANNA, VERA, 30), 201)
    books.undo(paid)
    assert books.plan() == {(ANNA, VERA): 70, (BORIS, ANNA): 100}


def test_undoing_a_payment_to_the_wrong_person_brings_the_plan_back(books, evening):
    books.undo(books.pay(BORIS, GLEB, 170))
    assert books.plan() == evening


def test_reading_the_settlement_takes_no_lock_and_paying_searches_before_it(
    books, evening, monkeypatch
):
    def search(balances):
        searched.append(books.club.pk in locks._held.get())
        return settle(balances)

    searched = []
    monkeypatch.setattr("engine.plan._search", cache(search))
    ok(books.pay(BORIS, ANNA, 10), 201)
    monkeypatch.setattr(locks, "writing", None)
    assert (books.plan()[BORIS, ANNA], set(searched)) == (360, {False})


def test_a_past_period_says_that_the_plan_is_todays(books, evening):
    assert "as they stood on 1 March 2020" in page(
        visitor(books.club), f"/clubs/{books.club.pk}/settle?until=2020-03-01"
    )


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


def test_the_page_asks_before_it_records_more_than_is_owed(club):
    books, browser = Books(club), visitor(club)
    books.loses("Вера", "Анна", 290)
    form = {"payer": books.id("Вера"), "to": books.id("Анна"), "amount": "1400", "kind": "paid"}
    asked = browser.post(f"/clubs/{club.pk}/pay", form)
    assert ("have to settle" in asked.text, club.payments.count()) == (True, 0)
    assert browser.post(f"/clubs/{club.pk}/pay", yes_to(asked)).status_code == 302
