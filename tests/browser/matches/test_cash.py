"""A sheet states what a match cost and what was handed over. Only Settle up says who owes what."""

import re

from playwright.sync_api import expect

from tests.factories import ANNA, BORIS, NAMES, VERA

MARK, SETTLE_UP = "Отметить оплату", "Кто кому сколько должен — в расчёте"
GUESSES = re.compile("возвра|осталось|платить не|зачтено|ничего не должен")


def payments(club):
    return club.call("GET", f"clubs/{club.id}/payments")["results"]


def pay(club, match, /, **more):
    return club.call("POST", f"clubs/{club.id}/payments", **match["payouts"][0], **more)


def offers_nothing(phone):
    phone.sees(SETTLE_UP)
    expect(phone.button(re.compile("^Отметить"))).to_have_count(0)
    expect(phone.find(".summary")).not_to_contain_text(GUESSES)


def test_paying_is_one_tap_and_can_be_undone(phone, club):
    phone.join(club, club.paper(club.start(NAMES[:3]), [15, 7, 9]))
    expect(phone.find(".summary .amount")).to_have_text(["80 ₽", "60 ₽"])
    phone.double_tap(phone.button(MARK).first)
    phone.sees("отдано")
    phone.is_accessible()
    assert [each["amount"] for each in payments(club)] == ["80.00"]
    phone.tap("Снять отметку")
    expect(phone.button(MARK)).to_have_count(2)


def test_a_loser_who_reached_the_target_is_told_why_the_match_cost_nothing(phone, club):
    phone.join(club, club.paper(club.start(NAMES[:3]), [17, 16, 9]))
    expect(phone.find(".summary .amount")).to_have_text(["60 ₽"])
    note = f"{NAMES[1]}: выплаты нет, очков не меньше 15."
    expect(phone.find(".summary .ending")).to_have_text([note])


def test_a_payment_whose_answer_was_lost_is_sent_again_as_the_same_one(phone, club):
    phone.join(club, club.paper(club.start(), [15, 7]))
    sent = []
    phone.page.on("request", lambda request: request.post_data and sent.append(request.post_data))
    phone.page.route("**/payments", lambda route: route.abort(), times=1)
    phone.tap(MARK)
    phone.sees("Ответа нет")
    phone.tap(MARK)
    phone.sees("отдано")
    assert (len(sent), len(set(sent))) == (2, 1)


def test_a_stale_sheet_does_not_record_a_debt_that_has_since_been_paid(phone, club):
    match = club.paper(club.start(), [15, 7])
    phone.page.route("**/api/v1/matches/*", lambda route: route.fulfill(status=304))
    phone.join(club, match).sees(MARK)
    pay(club, match)
    phone.tap(MARK)
    phone.sees("Ничего не записано")
    assert len(payments(club)) == 1


def test_a_paid_match_that_is_corrected_says_what_was_handed_over(phone, club):
    phone.join(club, club.play(club.start(), [5, 0], [5, 0], [4, 1], [3, 2])).tap(MARK)
    phone.sees("отдано")
    phone.tap(phone.find("tbody tr").last)
    phone.sees("За эту партию уже платили")
    phone.call("5–0")
    phone.sees("Отметить ещё 20")
    phone.tap(phone.find("tbody tr").last)
    phone.call("1–4")
    offers_nothing(phone)
    expect(phone.find(".summary .amount")).to_have_text(["100 ₽", "120 ₽"])
    phone.is_accessible()


def test_undo_asks_first_once_money_was_handed_over_and_the_reopened_sheet_shows_it(phone, club):
    phone.join(club, club.play(club.start(), *3 * [[5, 0]])).tap(MARK)
    phone.sees("отдано")
    phone.tap("Отменить")
    phone.sees("Уже отдано: Борис → Анна 150")
    phone.tap("Да, отменить")
    phone.is_saved()
    phone.shows(10, 0)
    expect(phone.find(".handed-over .amount")).to_have_text("150 ₽")


def test_rent_that_is_charged_and_undone_changes_nothing_on_a_sheet(phone, club):
    first, _second = (club.paper(club.start(), [15, total]) for total in (7, 9))
    among = list(map(club.player, NAMES[:3]))
    rent = {"title": "Зал", "to": among[2], "amount": "900", "among": among}
    charge = club.call("POST", f"clubs/{club.id}/charges", **rent)
    club.call("POST", f"charges/{charge['id']}/reversal")
    offers_nothing(phone.join(club, first))
    expect(phone.find(".summary .amount")).to_have_text("80 ₽")
    phone.tap(SETTLE_UP)
    phone.sees("140")


def test_a_void_sheet_says_what_was_handed_over_whatever_is_paid_back_in_settle_up(phone, club):
    match = club.paper(club.start(), [15, 7])
    cash = pay(club, match, match=match["id"])
    club.paper(club.start([ANNA, VERA]), [15, 0])
    phone.join(club, match).menu("Аннулировать")
    phone.sees("Уже отдано: Борис → Анна 80")
    phone.tap("Аннулировать")
    offers_nothing(phone)
    back = {"from": cash["to"], "to": cash["from"], "amount": "80"}
    club.call("POST", f"clubs/{club.id}/payments?confirm=overpaid", **back)
    phone.page.reload()
    expect(phone.find(".summary li")).to_have_text(re.compile(r"Борис → Анна 80\s₽\s*отдано"))
    phone.is_accessible()


def test_a_match_paid_for_in_settle_up_and_then_voided_asks_for_nothing(phone, club):
    alike = [club.paper(club.start(), [15, 7]) for _ in range(2)]
    pay(club, alike[0])
    for match in alike:
        club.call("PUT", f"matches/{match['id']}/void")
    for match in alike:
        phone.join(club, match).sees("Партия аннулирована")
        expect(phone.find(".summary li")).to_have_count(0)


def test_once_the_plan_is_sent_a_sheet_offers_nothing(phone, club):
    first = club.paper(club.start([ANNA, BORIS]), [15, 7])
    club.paper(club.start([VERA, ANNA]), [15, 7])
    club.call("POST", f"clubs/{club.id}/settlement/announcement")
    offers_nothing(phone.join(club, first))


def test_offline_a_phone_works_out_debts_only_for_matches_that_no_club_has(phone, club):
    for _ in range(2):
        match = club.paper(club.start(), [15, 7])
        pay(club, match, match=match["id"])
        phone.join(club, match).is_saved()
    phone.lose_signal()
    phone.sees("нет связи")
    expect(phone.find(".match .evening ol li")).to_have_text(
        ["Анна2 из 2+160 ₽", "Борис0 из 2−160 ₽"]
    )
    expect(phone.find(".match .evening ul li")).to_have_count(0)
    for _ in range(2):
        phone.tap("Ещё партию")
        phone.call("0–5", "0–5", "0–5")
    phone.sees("за ещё не отправленные партии")
    expect(phone.find(".match .evening ul li")).to_have_text(["Анна → Борис300 ₽"])


def test_offline_a_sheet_says_why_it_offers_no_payment(phone, club):
    phone.join(club, club.play(club.start(), *2 * [[5, 0]])).lose_signal()
    phone.call("5–0")
    phone.sees("когда появится связь")
    phone.find_signal()
    expect(phone.button(MARK)).to_be_enabled()
    expect(phone.find(".summary")).not_to_contain_text("связь")


def test_a_long_question_has_its_buttons_after_all_that_it_says(phone, club):
    names = ["Тётя Ефросинья Пантелеймоновна", "Дядя Вова", "Бабушка Александра", "Дядя Коля"]
    match = club.play(club.start(names), *3 * [[5, 0, 0, 0]])
    pay(club, match, match=match["id"])
    phone.join(club, match).menu("крупнее")
    phone.tap("Отменить")
    expect(phone.page.get_by_text("Уже отдано")).to_be_in_viewport(ratio=1)
    said, buttons = (phone.find(part).bounding_box() for part in (".comparison", ".actions"))
    assert said["y"] + said["height"] <= buttons["y"]
