from playwright.sync_api import expect

from tests.factories import NAMES

EVENING = [[15, 11, 7, 9], [8, 16, 12, 3], [15, 2, 9, 14], [10, 10, 5, 15], [17, 13, 6, 4]]


def test_five_matches_are_settled(phone, club):
    for totals in EVENING:
        match = club.paper(club.start(NAMES), totals)
    phone.join(club, match).tap("Расчёт")
    expect(phone.find(".balances b")).to_have_text(["+480 ₽", "−20 ₽", "−100 ₽", "−360 ₽"])
    phone.sees("Осталось 3 выплаты")

    phone.tap("Текст для чата")
    phone.sees("Скопировано")
    vera = phone.find(".plan li").filter(has_text="Вера → Анна")
    phone.tap(vera.get_by_text("отдать часть"))
    phone.sees("Вера → Анна: осталось 360 ₽")
    phone.page.get_by_label("Сумма").focus()
    phone.page.keyboard.press("Control+V")
    assert "Вера → Анна: 360" in phone.page.get_by_label("Сумма").input_value()
    phone.page.get_by_label("Сумма").fill("200 р")
    phone.tap("Записать")
    expect(vera).to_contain_text("отдано 200 ₽ из 360 ₽")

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
    phone.tap("Назад")
    expect(phone.button("Расчёт")).to_have_text("Расчёт")
    club.paper(club.start(), [15, 0])
    phone.page.reload()
    phone.sees("есть долги")


def test_a_match_is_paid_from_its_summary_and_a_correction_shows_the_refund(phone, club):
    match = club.play(club.start(), [5, 0], [5, 0], [5, 0])
    phone.join(club, match).tap("Отдано")
    phone.tap("Не отдано")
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
