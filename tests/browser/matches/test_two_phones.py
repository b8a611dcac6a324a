"""Two phones at one table never count a deal twice, and never lose one."""

import json
import re
from random import Random
from uuid import uuid4

import pytest

from tests.factories import NAMES
from tests.servers import eventually

ASKED = "записали с двух телефонов"
ANSWERS = ["Та же сдача", "Моя — следующая", "Верна моя"]


@pytest.fixture
def table(phones, club):
    def sit(*points):
        match = club.play(club.start(), *points)
        return match, phones().join(club, match), phones().join(club, match)

    return sit


def matches(club):
    return club.call("GET", f"clubs/{club.id}/matches")["results"]


@pytest.mark.parametrize("counting", [False, True])
def test_whoever_records_just_after_another_phone_is_asked(table, club, counting):
    match, first, second = table()
    if counting:
        second.mode("counts")
    first.call("3–2")
    second.shows(3, 2)
    if counting:
        second.award("cards", 0).fill("30")
        second.award("clubs", 0).fill("7")
        second.tap(second.award("ten_of_diamonds", 1))
        second.tap(second.award("two_of_clubs", 1))
        second.record()
    else:
        second.call("3–2")
    second.tap("Та же сдача")
    second.is_saved()
    assert club.points(match) == [[3, 2]]


def test_both_press_undo(table, club):
    match, first, second = table([5, 0], [4, 1])
    first.tap("Отменить")
    second.shows(5, 0)
    second.tap("Отменить")
    second.sees("Сдачу 2 только что отменили")
    second.tap("Не менять")
    second.is_saved()
    assert club.points(match) == [[5, 0]]


def test_both_press_play_again(table, club):
    _, first, second = table(*3 * [[5, 0]])
    for phone in first, second:
        phone.lose_signal()
        phone.tap("Ещё партию")
    second.call("3–2")
    for phone in first, second:
        phone.find_signal()
        phone.is_saved()
    first.shows(3, 2)
    assert len(matches(club)) == 2


def undo_and_enter_anew(club, match):
    entry = club.read(match)["deals"][0]["entry_id"]
    club.call("DELETE", f"matches/{match['id']}/deals/1?entry_id={entry}")
    club.play(match, [3, 2])


def asked(phone, club):
    match = club.start()
    phone.join(club, match).lose_signal()
    phone.call("3–2")
    club.play(match, [3, 2])
    phone.find_signal()
    phone.sees(ASKED)
    return match


def test_a_question_about_a_line_that_is_then_struck_out_goes_and_the_deal_counts(phone, club):
    match = asked(phone, club)
    club.call(
        "DELETE",
        f"matches/{match['id']}/deals/1?entry_id={club.read(match)['deals'][0]['entry_id']}",
    )
    phone.is_saved()
    assert club.points(match) == [[3, 2]]


@pytest.mark.parametrize("answer", ANSWERS)
def test_any_answer_about_a_line_that_was_entered_anew_counts_the_deal_once(phone, club, answer):
    match = asked(phone, club)
    phone.lose_signal()
    undo_and_enter_anew(club, match)
    phone.tap(answer)
    phone.find_signal()
    if answer != ANSWERS[0]:
        phone.sees("Сдачу 2 " + ASKED)
        phone.tap(ANSWERS[0])
    phone.is_saved()
    assert club.points(match) == [[3, 2]]


def test_lines_filled_while_a_question_waits_are_asked_about_before_the_next_deal(phone, club):
    match = asked(phone, club)
    club.play(match, [4, 1], [0, 5])
    phone.shows(7, 8)
    phone.lose_signal()
    for number in 1, 2, 3:
        phone.sees(f"Сдачу {number} {ASKED}")
        phone.tap(ANSWERS[1])
    phone.call("2–3")
    phone.find_signal()
    phone.is_saved()
    assert club.points(match) == [[3, 2], [4, 1], [0, 5], [3, 2], [2, 3]]


def test_a_deal_behind_an_answer_that_came_too_late_leaves_no_gap(phone, club):
    match = asked(phone, club)
    club.play(match, [4, 1])
    phone.shows(7, 3)
    phone.lose_signal()
    phone.tap(ANSWERS[2])
    phone.call("0–5")
    theirs = {"entry_id": str(uuid4()), "replaces": club.read(match)["deals"][0]["entry_id"]}
    club.call("PUT", f"matches/{match['id']}/deals/1", points=[3, 2], **theirs)
    phone.find_signal()
    for number, answer in (1, ANSWERS[0]), (2, ANSWERS[1]):
        phone.sees(f"Сдачу {number} {ASKED}")
        phone.tap(answer)
    phone.is_saved()
    assert club.points(match) == [[3, 2], [4, 1], [0, 5]]


def test_a_question_on_the_previous_match_is_shown(phone, club):
    match = club.play(club.start(), [5, 0], [5, 0])
    phone.join(club, match).lose_signal()
    phone.call("5–0")
    phone.tap("Ещё партию")
    club.play(match, [5, 0])
    phone.find_signal()
    phone.sees("В другой партии запись ждёт")
    phone.tap("Открыть")
    phone.tap(ANSWERS[0])
    phone.is_saved()


def test_a_phone_that_joined_by_the_tables_code_follows_the_rematch(phones, club):
    match = club.play(club.start(), *3 * [[5, 0]])
    guest, host = phones().open(match["table_key"]), phones().join(club, match)
    guest.sees("выигрывает")
    host.tap("Ещё партию")
    guest.shows(0, 0)
    guest.call("4–1")
    host.shows(4, 1)


def test_a_double_tap_on_correct_is_one_correction(phone, club):
    match = club.play(club.start(), [4, 1])
    phone.join(club, match).tap("2–3")
    phone.tap(phone.find("tbody tr").first)
    phone.tap("5–0")
    phone.double_tap(phone.find(".record"))
    phone.is_saved()
    assert club.points(match) == [[5, 0]]


def of(kind, stored):
    return [json.loads(value) for key, value in stored if f".{kind}." in key]


class RandomEvening:
    """Each deal is recorded on one phone or both, and people answer every question truthfully."""

    def __init__(self, phones, random):
        self.phones, self.random, self.deal_of = phones, random, {}
        for phone in phones:
            phone.page.evaluate(SLOW, [random.choice([0, 0, 300, 900]) for _ in range(50)])

    def stored(self, phone, kind):
        return of(kind, phone.page.evaluate(STORED))

    def record(self, phone, deal, score):
        while not self.stored(phone, "draft") or not self.stored(phone, "draft")[0].get("next"):
            self.answer(phone)
            phone.page.evaluate(TAP, [".called button", score])
        while self.stored(phone, "draft")[0].get("next"):
            self.answer(phone)
            phone.page.evaluate(TAP, [".record", ""])
        self.deal_of[self.stored(phone, "draft")[0]["known"][-1]] = deal

    def answer(self, phone):
        question, found = phone.page.evaluate(f"[{QUESTION}, {STORED}]")
        if question:
            assert ASKED in question
            number = int(re.search(r"\d+", question)[0])
            mine = next(each for each in of("outbox", found) if number in each.get("rivals", []))
            theirs = of("sheet", found)[0]["match"]["deals"][number - 1]
            is_same = self.deal_of[mine["entry_id"]] == self.deal_of[theirs["entry_id"]]
            answer = self.random.choice(ANSWERS[::2]) if is_same else ANSWERS[1]
            phone.page.evaluate(TAP, [".decision button", answer, question])

    def play(self, deal, score):
        for phone in self.phones:
            phone.context.set_offline(self.random.random() < 0.4)
        for phone in self.random.sample(self.phones, self.random.choice([1, 2, 2])):
            phone.page.wait_for_timeout(self.random.choice([0, 100, 1600]))
            self.record(phone, deal, score)


STORED = "Object.entries(localStorage).sort()"
QUESTION = "document.querySelector('.decision h2')?.textContent"
TAP = f"""([selector, text, question]) => (!question || question === {QUESTION}) &&
    [...document.querySelectorAll(selector)].find((e) => e.textContent.includes(text))?.click()"""
SLOW = """(delays) => {
    let turn = 0;
    const wait = () => new Promise((go) => setTimeout(go, delays[turn++ % delays.length]));
    const quick = fetch;
    fetch = (...request) => wait().then(() => quick(...request)).finally(wait);
}"""


@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(each, marks=pytest.mark.soak) for each in (2, 3, 4))]
)
def test_two_phones_with_random_delays_and_outages_end_with_the_deals_that_were_played(
    phones, club, seed
):
    match, random = club.start(target=101), Random(seed)
    evening = RandomEvening([phones().join(club, match) for _ in range(2)], random)
    played = [random.choice([[3, 2], [3, 2], [4, 1], [0, 5]]) for _ in range(7)]
    for deal, points in enumerate(played):
        evening.play(deal, "–".join(map(str, points)))
    for phone in evening.phones:
        phone.find_signal()
    for phone in evening.phones:
        eventually(lambda phone=phone: evening.answer(phone) or not evening.stored(phone, "outbox"))
    deals = [deal for deal in club.read(match)["deals"] if deal["counted"]]
    assert sorted((evening.deal_of[deal["entry_id"]], deal["points"]) for deal in deals) == list(
        enumerate(played)
    )


def test_marks_left_from_a_deal_that_another_phone_recorded_do_not_claim_the_next(phone, club):
    phone.join(club, match := club.start(NAMES[:3]))
    for award in "ten_of_diamonds", "two_of_clubs", "most_clubs", "most_cards":
        phone.tap(phone.award(award, 0))
    club.play(match, [5, 0, 0])
    phone.sees("Сдачу 1 уже записали")
    phone.enter_awards(1, 1, [2], [1])
    phone.shows(5, 4, 1)
    phone.is_saved()
    assert club.points(match) == [[5, 0, 0], [0, 4, 1]]
