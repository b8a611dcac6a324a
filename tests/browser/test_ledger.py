import re

from playwright.sync_api import expect

from tests.factories import ANNA, BORIS, GLEB, NAMES, VERA

EVENING = [[15, 11, 7, 9], [8, 16, 12, 3], [15, 2, 9, 14], [10, 10, 5, 15], [17, 13, 6, 4]]


def test_five_matches_are_settled(phone, club):
    for totals in EVENING:
        match = club.paper(club.start(NAMES), totals)
    phone.join(club, match).tap("Расчёт")
    expect(phone.find(".balances b")).to_have_text(["+480 ₽", "−20 ₽", "−100 ₽", "−360 ₽"])
    phone.tap("Меня тут нет")
    phone.tap("Отправить в чат")
    phone.sees("Скопировано")
    vera = phone.find(".plan li").filter(has_text="Вера → Анна")
    phone.tap(vera.get_by_text("отдать часть"))
    phone.sees("Вера → Анна: осталось 360 ₽")
    phone.page.get_by_label("Сумма").focus()
    phone.page.keyboard.press("Control+V")
    assert "Вера → Анна: 360" in phone.page.get_by_label("Сумма").input_value()
    phone.page.get_by_label("Сумма").fill("200 р")
    phone.tap("Записать")
    expect(vera).to_contain_text("из 360 ₽")

    phone.tap(vera.get_by_text("почему?"))
    phone.sees("(15 − 7) × 10 ₽ = 80 ₽")
    phone.tap("Назад")
    phone.tap(vera.get_by_role("button", name="Отдано"))
    phone.tap(vera.get_by_role("button", name="Отменить"))
    expect(vera.locator(".amount")).to_have_text("160 ₽")
    for left in 3, 2, 1:
        expect(phone.button("Отдано").and_(phone.find("button"))).to_have_count(left)
        phone.tap(phone.find(".plan").get_by_role("button", name="Отдано").first)
    phone.sees("Никто ничего не должен.")
    expect(phone.find(".balances b")).to_have_text(4 * ["0 ₽"])


def test_a_match_is_paid_from_its_summary_and_a_correction_shows_the_refund(phone, club):
    match = club.play(club.start(), [5, 0], [5, 0], [5, 0])
    phone.join(club, match).tap("Отдано")
    phone.tap("Снять отметку")
    phone.tap(phone.page.get_by_role("button", name="Отдано", exact=True))
    phone.sees("✓ отдано")
    phone.tap(phone.find("tbody tr").first)
    phone.call("4–1")
    phone.call("3–2")
    refund = phone.find(".summary li").filter(has_text="возврат")
    expect(refund).to_contain_text("Анна → Борис")
    expect(refund).to_contain_text("30 ₽")
    phone.is_accessible()


def test_undo_asks_first_once_a_match_has_been_paid_for(phone, club):
    phone.join(club, club.play(club.start(), [5, 0], [5, 0], [5, 0])).tap("Отдано")
    phone.sees("✓ отдано")
    phone.tap("Отменить")
    phone.tap("Не менять")
    phone.shows(15, 0)
    phone.tap("Отменить")
    phone.tap("Да, отменить")
    phone.shows(10, 0)


def owing(club):
    for loser, winner, total in (BORIS, ANNA, 0), (VERA, ANNA, 5), (GLEB, ANNA, 9):
        club.paper(club.start([winner, loser]), [15, total])
    return club.keys["member"], f"/clubs/{club.id}/settle"


def payments(club):
    return club.call("GET", f"clubs/{club.id}/payments")["results"]


def test_a_week_later_one_tap_shows_whom_to_pay_and_where_as_in_the_chat(phones, club):
    anna = phones().open(*owing(club))
    anna.tap(anna.find(".asking").get_by_text(ANNA))
    anna.tap("Указать, куда вам переводить")
    anna.page.get_by_label("Номер телефона и банк").fill("+7 900 000-00-00, Сбер")
    anna.tap("Сохранить")
    expect(anna.button("Отправить в чат")).to_be_enabled()
    club.paper(club.start([ANNA, BORIS]), [15, 14])  # the page has not heard of this yet
    anna.page.evaluate("document.execCommand = () => false")
    anna.tap("Отправить в чат")
    expect(anna.find("dialog textarea")).to_have_value(
        re.compile(r"Борис → Анна: 160\s₽[^$]*Анна: \+7 900")
    )

    boris = phones().open(club.keys["member"])
    boris.tap(boris.find(".asking").get_by_text(BORIS))
    boris.sees("Вы должны")
    club.paper(club.start([GLEB, VERA]), [15, 0])
    boris.page.evaluate("localStorage.clear()")  # as Safari does after a week
    boris.open(club.keys["member"]).tap("Вы должны 160")
    expect(boris.find(".plan.card li")).to_have_text(
        re.compile(r"Анна\s+160\s₽[^$]*\+7 900 000-00-00, Сбер")
    )
    expect(boris.find(".balances .mine .name")).to_have_text(BORIS)
    boris.is_accessible()
    boris.tap(boris.find(".plan.card").get_by_text("Копировать"))
    boris.sees("Скопировано")


def test_another_phones_match_stops_paid_for_a_moment_but_not_send(phone, club):
    phone.page.clock.install()
    phone.open(*owing(club))
    paid, send = phone.find(".plan li > button").first, phone.button("Отправить в чат")
    expect(paid).to_be_enabled()
    phone.page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 15)
    club.paper(club.start([ANNA, BORIS]), [15, 14])
    expect(paid).to_be_disabled()
    assert send.is_enabled()


def test_a_double_tap_on_paid_is_one_payment_and_moves_no_line(phone, club):
    phone.open(*owing(club))
    lines = phone.find(".plan li")
    places = [line.bounding_box() for line in lines.all()]
    for number, pause in enumerate([300, 450, 600]):
        phone.double_tap(lines.nth(number).locator("button"), pause)
        expect(phone.find(".plan .done")).to_have_count(number + 1)
        assert [line.bounding_box() for line in lines.all()] == places
    assert [each["reverses"] for each in payments(club)] == 3 * [None]


def test_a_line_paid_in_part_shows_its_whole_sum_and_moves_no_line_when_paid(phone, club):
    match = club.paper(club.start([ANNA, BORIS, VERA], amount="1500"), [15, 5, 9])
    club.call("POST", f"clubs/{club.id}/payments", **match["payouts"][0] | {"amount": "70"})
    phone.open(club.keys["member"], f"/clubs/{club.id}/settle").tap("Меня тут нет")
    expect(phone.button("Меня тут нет")).to_have_count(0)
    lines = phone.find(".plan li")
    whole, paid = lines.get_by_text("из 15 000 ₽"), lines.first.locator("button")
    assert whole.evaluate("(sum) => sum.scrollWidth <= sum.clientWidth")
    assert whole.bounding_box()["x"] + whole.bounding_box()["width"] <= paid.bounding_box()["x"]
    places = [line.bounding_box() for line in lines.all()]
    phone.tap(paid)
    expect(phone.find(".plan .done")).to_have_count(1)
    assert [line.bounding_box() for line in lines.all()] == places


def test_no_answer_is_not_left_standing_over_a_payment_that_then_went_through(phone, club):
    phone.open(*owing(club)).page.route("**/payments", lambda route: route.abort(), times=1)
    paid = phone.find(".plan li > button").first
    phone.tap(paid)
    phone.sees("Ответа нет")
    phone.tap(paid)
    expect(phone.find(".plan .done")).to_have_count(1)
    assert (phone.find(".toast").count(), len(payments(club))) == (0, 1)


def test_undoing_an_older_payment_stays_on_the_statement(phone, club):
    key, _settle = owing(club)
    club.call(
        "POST",
        f"clubs/{club.id}/payments",
        **club.call("GET", f"clubs/{club.id}/settlement")["transfers"][0],
    )
    phone.open(key, f"/players/{club.player(BORIS)}/statement")
    phone.page.on("dialog", lambda question: question.accept())
    phone.tap("Отменить")
    expect(phone.find(".balance b")).to_have_text("150 ₽")


def test_voiding_a_paid_match_names_the_refund_and_a_paid_refund_is_not_red(phone, club):
    match = club.paper(club.start(), [15, 7])
    club.call("POST", f"clubs/{club.id}/payments", **match["payouts"][0])
    phone.join(club, match).menu("Аннулировать")
    phone.sees("вернуть: Анна → Борис 80")
    phone.tap("Аннулировать")
    phone.sees("возврат")
    phone.tap("Отдано")
    phone.sees("возвращать больше нечего")
    expect(phone.find(".summary .red")).to_have_count(0)


def test_long_names_leave_paid_in_its_place(phone, club):
    club.paper(
        club.start(["Константинопольская Анастасия", "Преображенский-Рождественский"]), [15, 0]
    )
    phone.open(*owing(club)).is_accessible()
    assert len({each.bounding_box()["x"] for each in phone.find(".plan li > button").all()}) == 1


def test_the_name_that_the_first_release_kept_on_the_phone_still_counts(phone, club):
    phone.open(*owing(club)).page.evaluate(
        f"localStorage['konchinka/me/{club.id}'] = '{club.player(VERA)}'"
    )
    with phone.page.expect_response("**/me"):
        phone.page.reload()
    phone.sees("Вы платите 100")


def test_a_sheet_shows_the_sum_that_paid_records_and_no_payment_that_was_not_made(phone, club):
    first = club.paper(club.start([ANNA, BORIS]), [15, 3])
    second = club.paper(club.start([BORIS, GLEB]), [15, 8])
    phone.join(club, first)
    expect(phone.find(".summary .amount")).to_have_text("50 ₽")
    phone.tap("Отдано")
    phone.sees(re.compile(r"отдано 50\s₽, остальное зачтено"))
    people = {"from": club.player(GLEB), "to": club.player(ANNA)}
    club.call("POST", f"clubs/{club.id}/payments", **people, amount="70")
    phone.join(club, second).sees("✓ закрыто в общем расчёте")
    phone.sees("Только партии, открытые на этом телефоне")
    assert sorted(each["amount"] for each in payments(club)) == ["50.00", "70.00"]


def test_a_sheet_does_not_ask_for_money_that_settle_up_asks_of_someone_else(phone, club):
    match = club.paper(club.start([ANNA, BORIS, VERA]), [15, 5, 9])
    club.paper(club.start([GLEB, ANNA]), [15, 9])
    people = {"from": club.player(BORIS), "to": club.player(ANNA)}
    club.call("POST", f"clubs/{club.id}/payments", **people, amount="70")
    vera = phone.join(club, match).find(".summary li").filter(has_text=VERA)
    expect(vera.locator(".amount")).to_have_text("60 ₽")
    expect(vera.get_by_role("button")).to_have_count(0)
    phone.is_accessible()
    phone.tap("Кому?")
    expect(phone.find(".plan li").filter(has_text="Вера → Глеб")).to_contain_text("60 ₽")


def test_whoever_corrects_a_paid_match_is_told_that_it_was_paid(phone, club):
    phone.join(club, club.play(club.start(), [5, 0], [5, 0], [5, 0])).tap("Отдано")
    phone.sees("✓ отдано")
    phone.tap(phone.find(".sheet tbody tr").first)
    phone.sees("За эту партию уже платили")


def test_a_merge_that_leaves_two_shares_of_the_rent_says_so(phone, club):
    among = list(map(club.player, [ANNA, BORIS, "Баорис"]))
    rent = {"title": "Зал", "to": among[0], "amount": "900", "among": among}
    club.call("POST", f"clubs/{club.id}/charges", **rent)
    phone.open(club.keys["organiser"], f"/players/{among[2]}/merge")
    phone.find("select").select_option(label=BORIS)
    phone.tap("Объединить")
    phone.sees("две доли в «Зал»")
