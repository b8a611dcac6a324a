from collections import Counter
from datetime import datetime, timedelta
from random import Random
from uuid import uuid4
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.utils import timezone
from django.utils.html import strip_tags

from engine import plan
from scoring.clubs.senders import me_cookie
from scoring.ledger.pages.settling import _sections
from scoring.ledger.plan import read
from scoring.models.ledger import Plan
from tests.clients import Api, ok, page, refusal, visitor
from tests.factories import ANNA, BORIS, GLEB, VERA


def settle_up(books, role="organiser"):
    return page(visitor(books.club, role), f"/clubs/{books.club.pk}/settle")


def test_every_line_that_was_sent_outlives_later_matches_and_their_corrections(books):
    random, names = Random(1), [f"Игрок {number}" for number in range(9)]
    for _ in range(10):
        books.loses(*random.sample(names, 2), random.randrange(100, 300))
    books.announce()
    sent = books.lines()
    later = [books.loses(*random.sample(names, 2), random.randrange(1, 5)) for _ in range(10)]
    ok(books.api.put(f"matches/{later[0].pk}/void"))
    assert [line for line in books.lines() if line[3]] == sent
    assert (len(sent) > 5, books.settlement()["outdated"]) == (True, False)


def test_reversing_a_charge_that_was_sent_releases_its_lines(books, evening):
    books.loses("Дина", "Егор", 10)
    rent = books.charge(ANNA, "5000", [BORIS])
    books.announce()
    books.undo(rent, "charges")
    assert [line[0] for line in books.lines() if line[3]] == [VERA, "Дина"]
    assert books.plan() == evening | {("Дина", "Егор"): 10}
    assert "is out of date" in settle_up(books)
    books.announce()
    assert "is out of date" not in settle_up(books)


def test_nobody_is_sent_to_the_former_winner_of_a_corrected_match(books):
    match = books.loses(BORIS, ANNA, 100)
    books.loses(VERA, ANNA, 50)
    books.announce()
    ok(books.api.paper(match, [9, 15]))
    assert books.lines() == [(ANNA, BORIS, 50, False), (VERA, BORIS, 50, False)]
    assert books.settlement()["outdated"] is True


def test_undoing_a_payment_does_not_bring_back_a_line_that_a_correction_has_overtaken(books):
    match = books.loses(BORIS, ANNA, 100)
    books.loses(BORIS, ANNA, 20)
    books.announce()
    paid = books.pay(BORIS, ANNA, 120)
    ok(books.api.put(f"matches/{match.pk}/void"))
    books.undo(paid)
    assert books.lines() == [(BORIS, ANNA, 20, False)]


def test_reversing_a_payment_releases_lines_only_if_the_message_counted_it(books, evening):
    before = books.pay(BORIS, ANNA, 70)
    books.announce()
    books.undo(books.pay(VERA, GLEB, 100))
    assert books.settlement()["outdated"] is False
    books.undo(before)
    assert books.lines() == [(VERA, GLEB, 170, True), (BORIS, ANNA, 370, False)]


def test_a_line_that_is_won_back_is_released_for_good(books, evening):
    books.announce()
    books.loses(ANNA, BORIS, 370)
    assert books.lines() == [(VERA, GLEB, 170, True)]
    books.loses(BORIS, ANNA, 10)
    assert books.lines() == [(VERA, GLEB, 170, True), (BORIS, ANNA, 10, False)]


def test_a_message_that_changed_while_it_was_being_sent_is_not_announced(books, evening):
    body = {"seen_version": books.settlement()["version"]}
    books.loses(BORIS, ANNA, 30)
    answer = books.api.post(f"clubs/{books.club.pk}/settlement/announcement", body)
    assert refusal(answer) == (409, "settlement_changed")
    assert books.settlement()["announced_at"] is None


@pytest.mark.parametrize(("copied", "said"), [(True, "was copied on"), (False, "was sent on")])
def test_settle_up_says_whether_the_plan_was_sent_or_copied(books, evening, copied, said):
    books.announce(copied=copied)
    assert said in settle_up(books)


def ticking_form(browser, books):
    shown = browser.get(f"/clubs/{books.club.pk}/paid").context
    lines = [row["value"] for row in shown["rows"]]
    return {"batch_id": uuid4(), "seen": shown["ledger"].club.ledger_version, "lines": lines}


def test_several_lines_are_ticked_off_at_once_and_once_only(books, evening):
    books.loses("Дина", "Егор", 10)
    books.announce()
    form = ticking_form(browser := visitor(books.club), books)
    del form["lines"][2]
    for _ in range(2):
        assert browser.post(f"/clubs/{books.club.pk}/paid", form).status_code == 302
    assert (books.lines(), books.club.payments.count()) == ([("Дина", "Егор", 10, True)], 2)


def test_ticking_off_from_a_stale_page_records_nothing_and_keeps_the_ticks(books, evening):
    books.announce()
    form = ticking_form(browser := visitor(books.club), books)
    ok(books.pay(VERA, GLEB, 170), 201)
    answer = browser.post(f"/clubs/{books.club.pk}/paid", form)
    assert "Вера → Глеб: this debt has changed" in answer.text
    assert (answer.text.count("checked>"), books.plan()) == (1, {(BORIS, ANNA): 370})


def test_a_released_line_that_is_still_right_can_be_ticked_off(books, evening):
    books.announce()
    ok(books.api.delete(f"clubs/{books.club.pk}/settlement/announcement"))
    assert "Tick off who has paid" in settle_up(books)
    form = ticking_form(browser := visitor(books.club), books)
    assert browser.post(f"/clubs/{books.club.pk}/paid", form).status_code == 302
    assert books.plan() == {}


def test_two_lines_that_a_merge_gives_to_the_same_people_are_ticked_off_as_one(books):
    books.loses(BORIS, ANNA, 370)
    books.loses(VERA, ANNA, 170)
    books.announce()
    ok(Api(books.club).post(f"players/{books.id(VERA)}/merge", {"into": books.id(BORIS)}))
    form = ticking_form(browser := visitor(books.club), books)
    assert browser.post(f"/clubs/{books.club.pk}/paid", form).status_code == 302
    assert [each.amount for each in books.club.payments.all()] == [540_00]


@pytest.mark.parametrize("lines", [[], ["x"], [f"{uuid4()} {uuid4()} {10**30}"]])
def test_bad_ticks_are_refused(books, evening, lines):
    answer = visitor(books.club).post(f"/clubs/{books.club.pk}/paid", {"lines": lines})
    assert (answer.status_code in {400, 403}, books.plan()) == (True, evening)


def test_a_payment_goes_to_the_announced_line_first(books, evening):
    books.announce()
    books.loses(BORIS, ANNA, 30)
    ok(books.pay(BORIS, ANNA, 380), 201)
    assert books.lines() == [(VERA, GLEB, 170, True), (BORIS, ANNA, 20, False)]


def test_sending_again_joins_two_lines_between_the_same_people(books, evening):
    books.announce()
    books.loses(BORIS, ANNA, 30)
    assert books.announce()["text"].splitlines()[1:] == [
        "Борис → Анна: 400\xa0₽",
        "Вера → Глеб: 170\xa0₽",
    ]


def test_paying_outside_the_plan_releases_only_the_payers_lines_until_it_is_undone(books, evening):
    books.announce()
    sent, paid = books.lines(), books.pay(BORIS, GLEB, 70)
    assert [line[0] for line in books.lines() if line[3]] == [VERA]
    books.undo(paid)
    assert books.lines() == sent


def test_cash_for_a_later_match_releases_nothing(books, evening):
    books.announce()
    sent = books.lines()
    with time_machine.travel(timezone.now() + timedelta(days=7)):
        match = books.loses(BORIS, VERA, 50)
        ok(books.charge(ANNA, "50", [VERA]), 201)
        assert books.lines() == [*sent, (BORIS, ANNA, 50, False)]
        ok(books.cash(match, BORIS, VERA, 50), 201)
    assert books.lines() == [*sent, (VERA, ANNA, 50, False)]


def test_simplifying_says_what_it_would_save(books, evening):
    books.announce()
    books.loses(ANNA, BORIS, 300)
    assert (books.settlement()["spare"], books.settlement()["minimal"]) == (1, False)
    after = ok(books.api.delete(f"clubs/{books.club.pk}/settlement/announcement"))
    assert books.lines() == [(BORIS, ANNA, 70, False), (VERA, GLEB, 170, False)]
    assert (after["announced_at"], after["outdated"]) == (None, True)


def test_announced_lines_follow_a_merge_and_are_stored_in_a_form_of_their_own(books, evening):
    books.announce()
    paid = ok(books.pay(BORIS, ANNA, 70), 201)["id"]
    ok(Api(books.club).post(f"players/{books.id(GLEB)}/merge", {"into": books.id(ANNA)}))
    assert books.lines() == [(BORIS, ANNA, 300, True), (VERA, ANNA, 170, True)]
    assert Plan.objects.get().transfers[0] == {
        "from": books.id(BORIS),
        "to": books.id(ANNA),
        "total": 37000,
        "announced": True,
        "payments": [[paid, 7000]],
        "released_by": None,
        "asked": 37000,
    }


def test_names_written_right_to_left_do_not_turn_the_arrow(books):
    books.loses("דוד", "שרה", 10)
    line = "\u2068דוד\u2069 → \u2068שרה\u2069"
    assert line in books.announce()["text"]
    assert line in page(visitor(books.club), f"/clubs/{books.club.pk}/settle")


def as_read_by(books, name):
    browser = visitor(books.club)
    browser.cookies[me_cookie(books.club)] = books.id(name)
    return " ".join(strip_tags(page(browser, f"/clubs/{books.club.pk}/settle")).split())


def test_each_person_is_told_which_of_their_lines_changed(books, evening):
    books.pay(BORIS, ANNA, 20)
    books.announce()
    books.pay(BORIS, ANNA, 50)
    books.loses(ANNA, BORIS, 300)
    change = "Борис → Анна In the message: 350 ₽. Paid since: 50 ₽."
    change += " Nothing is to be paid to them now."
    assert f"the plan has changed since. {change}" in as_read_by(books, BORIS)
    assert "None of your lines in it has changed." in as_read_by(books, VERA)


@pytest.mark.parametrize("seed", range(8))
def test_the_message_and_its_notice_come_to_what_is_owed(books, seed):
    random, names = Random(seed), [ANNA, BORIS, VERA, GLEB, "Дина"]
    matches = [books.loses(*random.sample(names, 2), random.randrange(50, 300)) for _ in range(6)]
    books.announce()
    told = books.plan()
    ok(books.api.put(f"matches/{matches[0].pk}/void"))
    for change in _sections(read(books.club), own=None)["other_changes"]:
        told[change.payer.name, change.payee.name] = change.left // 100
    owed = Counter()
    for payer, payee, amount, _is_announced in books.lines():
        owed[payer, payee] += amount
    assert Counter(told) == owed


def test_a_debt_that_the_message_never_had_is_in_the_notice(books):
    match = books.loses(BORIS, ANNA, 100)
    books.announce()
    ok(books.api.paper(match, [9, 15]))
    assert "Анна → Борис Not in the message. Now to pay:" in as_read_by(books, ANNA)


def test_a_line_that_took_only_part_of_a_payment_says_what_undo_takes_back(books, evening):
    books.loses("Дина", "Егор", 10)
    books.announce()
    ok(books.pay(VERA, GLEB, 170), 201)
    assert "Undo the whole" not in settle_up(books)
    ok(books.pay(BORIS, ANNA, 500, "?confirm=overpaid"), 201)
    assert "Part of 500 ₽ that was marked at once." in as_read_by(books, BORIS)
    assert 'data-confirm="Undo the whole 500 ₽?"' in " ".join(settle_up(books).split())


def test_a_line_paid_in_parts_says_that_undo_takes_back_the_last(books):
    books.loses(BORIS, ANNA, 100)
    ok(books.pay(BORIS, ANNA, 70), 201)
    ok(books.pay(BORIS, ANNA, 30), 201)
    assert 'data-confirm="Undo the last part, 30 ₽?"' in " ".join(settle_up(books).split())


def test_the_figures_of_a_changed_line_add_up(books):
    books.loses(BORIS, ANNA, 100)
    slip = books.loses(BORIS, ANNA, 10)
    books.announce()
    ok(books.pay(BORIS, ANNA, 30, kind="forgiven"), 201)
    ok(books.api.put(f"matches/{slip.pk}/void"))
    told = "In the message: 110 ₽. Forgiven since: 30 ₽. Corrections and other debts: −10 ₽."
    assert f"{told} Now to pay: 70 ₽." in as_read_by(books, BORIS)


def test_a_message_is_not_vouched_for_once_some_of_it_is_forgiven(books):
    books.loses(BORIS, ANNA, 100)
    books.announce()
    ok(books.pay(BORIS, ANNA, 20), 201)
    assert "You can pay from it" in as_read_by(books, BORIS)
    ok(books.pay(BORIS, ANNA, 50, kind="forgiven"), 201)
    assert "You can pay from it" not in as_read_by(books, BORIS)
    assert "Forgiven since: 50 ₽. Now to pay: 30 ₽." in as_read_by(books, BORIS)
    books.announce()
    assert "You can pay from it" in as_read_by(books, BORIS)


@pytest.mark.parametrize("kind", ["paid", "forgiven"])
def test_undoing_last_weeks_entry_is_not_called_one_the_other_way(books, kind):
    with time_machine.travel(timezone.now() - timedelta(days=7)):
        books.loses(BORIS, ANNA, 90)
        entry = books.pay(BORIS, ANNA, 90, kind=kind)
    books.undo(entry)
    shown = as_read_by(books, BORIS)
    assert "earlier entries undone −90 ₽" in shown
    assert not any(word in shown for word in ["net received", "forgiven to others"])


def test_what_was_forgiven_since_the_message_is_not_called_paid(books, evening):
    books.announce()
    books.pay(BORIS, ANNA, 20)
    ok(books.pay(BORIS, ANNA, 50, kind="forgiven"), 201)
    books.loses(ANNA, BORIS, 300)
    change = "Paid since: 20 ₽. Forgiven since: 50 ₽. Nothing is to be paid to them now."
    assert change in as_read_by(books, BORIS)


def test_a_match_that_is_voided_and_restored_leaves_the_message_right(books, evening):
    match = books.loses(BORIS, GLEB, 30)
    books.announce()
    sent = books.plan()
    ok(books.api.put(f"matches/{match.pk}/void"))
    assert "is out of date" in as_read_by(books, BORIS)
    ok(books.api.delete(f"matches/{match.pk}/void"))
    assert books.plan() == sent
    for paid in 100, 270:
        shown = as_read_by(books, BORIS)
        assert "still has the right sums" in shown
        assert "out of date" not in shown
        assert "not in the plan that was sent" not in shown
        ok(books.pay(BORIS, ANNA, paid), 201)


@pytest.mark.parametrize("seed", range(10))
def test_released_lines_that_still_fit_keep_their_payees(seed):
    people, random = [uuid4() for _ in range(8)], Random(seed)
    sums = [random.randrange(-300, 300) for _ in people[1:]]
    balances = list(zip(people, [*sums, -sum(sums)], strict=True))
    sent = plan.announce(plan.fewest(dict(balances))[0])
    random.shuffle(balances)  # a fresh search would now pair people otherwise
    lines = plan.settling(plan.release_all(sent, cause=uuid4()), dict(balances))
    now = {line.pair: line.left for line in lines if line.left}
    assert now == {line.pair: line.asked for line in sent}


def test_a_message_sent_after_midnight_goes_by_the_date_in_its_heading(books):
    night = datetime(2025, 1, 1, 0, 7, tzinfo=ZoneInfo(books.club.time_zone))
    with time_machine.travel(night.timestamp()):
        match = books.loses(BORIS, ANNA, 70)
        assert "31.12.2024" in books.settlement()["text"]
        books.announce()
        assert "on 31 December." in settle_up(books)
        ok(books.api.put(f"matches/{match.pk}/void"))
        assert "The message of 31 December" in settle_up(books)
