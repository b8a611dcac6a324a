import re

from playwright.sync_api import expect

from tests.factories import ANNA, BORIS, GLEB, NAMES, VERA

EVENING = [[15, 11, 7, 9], [8, 16, 12, 3], [15, 2, 9, 14], [10, 10, 5, 15], [17, 13, 6, 4]]


def test_five_matches_are_settled(phone, club):
    for totals in EVENING:
        club.paper(club.start(NAMES), totals)
    phone.open(club.keys["member"], f"/clubs/{club.id}/settle")
    phone.page.on("dialog", lambda question: question.accept())
    expect(phone.find(".balances b")).to_have_text(["+480 ₽", "−20 ₽", "−100 ₽", "−360 ₽"])
    phone.tap("Меня тут нет")
    phone.tap("Отправить в чат")
    phone.sees("Скопировано")
    vera = phone.find(".plan li").filter(has_text="Вера → Анна")
    phone.tap(vera.get_by_text("Часть"))
    phone.sees("Вера → Анна: осталось 360 ₽")
    phone.page.get_by_label("Сумма").focus()
    phone.page.keyboard.press("Control+V")
    assert "Вера → Анна: 360" in phone.page.get_by_label("Сумма").input_value()
    phone.page.get_by_label("Сумма").fill("200 р")
    phone.tap("Записать")
    expect(vera).to_contain_text("Всего было 360 ₽")

    phone.tap(phone.find(".balances").get_by_text(VERA))
    phone.sees("(15 − 7) × 10 ₽ = 80 ₽")
    phone.tap("Назад")
    phone.tap(vera.get_by_role("button", name="Отметить оплату"))
    phone.tap(vera.get_by_role("button", name="Отменить"))
    expect(vera.locator(".amount")).to_have_text("160 ₽")
    for left in 3, 2, 1:
        expect(phone.button("Отметить оплату").and_(phone.find("button"))).to_have_count(left)
        phone.tap(phone.find(".plan").get_by_role("button", name="Отметить оплату").first)
    phone.sees("Никто ничего не должен.")
    expect(phone.find(".balances b")).to_have_text(4 * ["0 ₽"])


def owing(club):
    for loser, winner, total in (BORIS, ANNA, 0), (VERA, ANNA, 5), (GLEB, ANNA, 9):
        club.paper(club.start([winner, loser]), [15, total])
    return club.keys["member"], f"/clubs/{club.id}/settle"


def payments(club):
    return club.call("GET", f"clubs/{club.id}/payments")["results"]


def test_undoing_a_payment_takes_down_the_notice_that_it_was_recorded(phone, club):
    phone.open(*owing(club))
    phone.tap(phone.find(".plan").get_by_text("Часть").first)
    phone.page.get_by_label("Сумма").fill("20")
    phone.page.on("dialog", lambda question: question.accept())
    phone.tap("Записать")
    phone.sees("✓ Выплата")
    phone.tap(phone.find("details:has([data-post$=reversal]) > summary"))
    phone.tap(phone.find("[data-post$=reversal]"))
    expect(phone.page.get_by_text("✓ Выплата")).to_have_count(0)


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
    assert not is_announced(club)
    anna.page.keyboard.press("Control+C")
    anna.sees("Расчёт скопирован")

    boris = phones().open(club.keys["member"])
    boris.tap(boris.find(".asking").get_by_text(BORIS))
    boris.sees("Вы должны")
    club.paper(club.start([GLEB, VERA]), [15, 0])
    boris.page.evaluate("localStorage.clear()")  # as Safari does after a week
    boris.open(club.keys["member"]).tap("Вы должны 160")
    expect(boris.find(".own li")).to_have_text(
        re.compile(r"Анна\s+160\s₽[^$]*\+7 900 000-00-00, Сбер")
    )
    expect(boris.find(".balances .mine bdi")).to_have_text(BORIS)
    boris.is_accessible()
    boris.tap(boris.find(".own").get_by_label("Копировать"))
    boris.sees("Скопировано")


def test_another_phones_match_stops_paid_for_a_moment_but_not_send(phone, club):
    phone.page.clock.install()
    phone.open(*owing(club))
    paid, send = phone.find(".plan [data-post]").first, phone.button("Отправить в чат")
    expect(paid).to_be_enabled()
    phone.page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 15)
    club.paper(club.start([ANNA, BORIS]), [15, 14])
    expect(paid).to_be_disabled()
    assert send.is_enabled()


def test_a_double_tap_on_paid_is_one_payment_and_moves_no_line(phone, club):
    phone.page.set_viewport_size({"width": 360, "height": 900})
    phone.open(*owing(club)).tap(phone.find(".asking").get_by_text(ANNA))
    phone.sees("Вы получаете")
    lines = phone.find(".plan li")
    places = [line.bounding_box() for line in lines.all()]
    for number, pause in enumerate([300, 450, 600]):
        phone.double_tap(lines.nth(number).locator("[data-post]"), pause)
        expect(phone.find(".plan .done")).to_have_count(number + 1)
        assert [line.bounding_box() for line in lines.all()] == places
    assert [each["reverses"] for each in payments(club)] == 3 * [None]


def test_a_line_paid_in_part_shows_its_whole_sum_and_moves_no_line_when_paid(phone, club):
    match = club.paper(club.start([ANNA, BORIS, VERA], amount="1500"), [15, 5, 9])
    club.call("POST", f"clubs/{club.id}/payments", **match["payouts"][0] | {"amount": "70"})
    phone.open(club.keys["member"], f"/clubs/{club.id}/settle").tap("Меня тут нет")
    expect(phone.button("Меня тут нет")).to_have_count(0)
    lines = phone.find(".plan li")
    whole, paid = lines.get_by_text("Всего было 15 000 ₽"), lines.first.locator("[data-post]")
    expect(whole).to_be_visible()
    phone.page.on("dialog", lambda question: question.accept())
    places = [line.bounding_box() for line in lines.all()]
    phone.tap(paid)
    expect(phone.find(".plan .done")).to_have_count(1)
    assert [line.bounding_box() for line in lines.all()] == places


def test_no_answer_is_not_left_standing_over_a_payment_that_then_went_through(phone, club):
    phone.open(*owing(club)).page.route("**/payments", lambda route: route.abort(), times=1)
    phone.page.on("dialog", lambda question: question.accept())
    paid = phone.find(".plan [data-post]").first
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
    expect(phone.find(".headline b")).to_have_text("150 ₽")


def test_long_names_leave_paid_in_its_place(phone, club):
    club.paper(
        club.start(["Константинопольская Анастасия", "Преображенский-Рождественский"]), [15, 0]
    )
    phone.open(*owing(club)).is_accessible()
    assert len({each.bounding_box()["x"] for each in phone.find(".plan [data-post]").all()}) == 1


def test_a_merge_that_leaves_two_shares_of_the_rent_says_so(phone, club):
    among = list(map(club.player, [ANNA, BORIS, "Баорис"]))
    rent = {"title": "Зал", "to": among[0], "amount": "900", "among": among}
    club.call("POST", f"clubs/{club.id}/charges", **rent)
    phone.open(club.keys["organiser"], f"/players/{among[2]}/merge")
    phone.find("select").select_option(label=BORIS)
    phone.tap("Объединить")
    phone.sees("две доли в «Зал»")


SHARE_SHEET = """navigator.share = async () => {
    if (window.cancels) throw new DOMException("", "AbortError");
}"""


def is_announced(club):
    return bool(club.call("GET", f"clubs/{club.id}/settlement")["announced_at"])


def test_the_plan_is_announced_only_once_it_has_been_shared(phone, club):
    phone.context.add_init_script(f"{SHARE_SHEET}; window.cancels = true")
    phone.open(*owing(club))
    with phone.page.expect_response("**/settlement"):
        phone.tap("Отправить в чат")
    expect(phone.button("Отправить в чат")).to_be_enabled()
    assert not is_announced(club)
    phone.page.evaluate("window.cancels = false")
    phone.tap("Отправить в чат")
    phone.sees("Расчёт отправлен")


def test_a_copied_plan_says_so_and_a_correction_offers_to_send_it_again(phone, club):
    match = club.paper(club.start([ANNA, BORIS]), [15, 5])
    phone.open(*owing(club)).tap("Отправить в чат")
    phone.sees("Расчёт скопирован")
    club.call("PUT", f"matches/{match['id']}/void")
    phone.sees("устарело")
    phone.is_accessible()
    phone.tap("Отправить новый расчёт")
    phone.sees("Расчёт скопирован")


def test_a_new_message_sets_off_two_who_would_pay_each_other(phone, club):
    club.paper(club.start([ANNA, BORIS]), [15, 0])
    club.call("POST", f"clubs/{club.id}/settlement/announcement")
    club.paper(club.start([ANNA, BORIS]), [1, 15])
    phone.open(club.keys["member"], f"/clubs/{club.id}/settle").sees("Есть встречные выплаты")
    phone.tap("Упростить и отправить")
    phone.sees("Расчёт скопирован")
    (line,) = club.call("GET", f"clubs/{club.id}/settlement")["transfers"]
    assert (line["amount"], line["announced"]) == ("10.00", True)


def test_the_organiser_ticks_off_a_weeks_payments_and_saves_once(phone, club):
    _key, settle = owing(club)
    club.call("POST", f"clubs/{club.id}/settlement/announcement")
    phone.open(club.keys["organiser"], settle).tap("Отметить, кто заплатил")
    for name in BORIS, GLEB:
        phone.tap(phone.page.get_by_label(name))
    phone.is_accessible()
    phone.double_tap(phone.button("Записать эти выплаты"))
    phone.sees("Записаны 2 выплаты")
    assert sorted(each["amount"] for each in payments(club)) == ["150.00", "60.00"]


def test_tonights_players_share_a_charge_by_one_tap_and_a_second_is_asked_about(phone, club):
    key, _settle = owing(club)
    club.player("Дина")
    for answer in "✓ Зал", "Сегодня уже записано «Зал»":
        phone.open(key, f"/clubs/{club.id}/charge").tap("Отметить всех, кто играл сегодня")
        phone.page.get_by_label("За что").fill("Зал")
        phone.page.get_by_label("Сумма").fill("1000")
        phone.find("select").select_option(label=ANNA)
        phone.tap("Записать")
        phone.sees(answer)
    phone.is_accessible()
    phone.tap("Да, продолжить")
    phone.sees("Зал: Анна, Борис, Вера, Глеб → Анна")
    assert len(club.call("GET", f"clubs/{club.id}/charges")["results"]) == 2


def test_an_organiser_finds_in_three_taps_which_phone_marked_a_debt_as_paid(phones, club):
    vera = phones().open(*owing(club))
    vera.tap(vera.find(".asking").get_by_text(VERA))
    vera.sees("Вы платите")
    boris = vera.find(".plan li").filter(has_text=BORIS).locator("[data-post]")
    expect(boris).to_be_hidden()
    vera.unfold("Выплаты остальных")
    vera.page.once("dialog", lambda question: question.dismiss())
    vera.tap(boris)
    vera.page.once("dialog", lambda question: question.accept())
    vera.tap(boris)
    vera.sees("Отменить")
    organiser = phones().open(club.keys["organiser"])
    organiser.menu("Журнал")
    organiser.tap("Деньги")
    expect(organiser.find(".log li")).to_have_text(
        re.compile(r"Отмечена оплата: Борис → Анна, 150\s₽[^$]*Вера, устройство [0-9A-F]{4}")
    )
    assert organiser.taps == 3
    organiser.is_accessible()
