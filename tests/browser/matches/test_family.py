"""A family's evening, and what a sheet says of a club's."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_turns import start_to_five, win_in_one_deal
from tests.browser.tour import LONG_NAMES
from tests.factories import NAMES


def test_whoever_the_form_says_waits_comes_in_first(phone):
    phone.page.goto("/")
    start_to_five(phone, ["Мама", "Папа", "Бабушка"])
    win_in_one_deal(phone)
    phone.is_saved()
    phone.page.goto("/")
    start_to_five(phone, [*NAMES, "Мама"])
    win_in_one_deal(phone)
    phone.sees("Садится Мама")
    phone.page.reload()
    phone.sees("Садится Мама")


def test_partners_are_for_four_and_do_not_stop_two(phone, club):
    club.paper(club.start(NAMES, partners=True), [15, 3])
    phone.open(club.keys["member"], "/")
    expect(phone.find("[name=partners]")).to_be_checked()
    phone.start(NAMES[:2])
    phone.shows(0, 0)
    phone.is_saved()


def test_a_family_changes_its_currency_and_is_shown_nothing_of_a_clubs(phones):
    laptop = phones(size=(1366, 768))
    laptop.page.goto("/")
    laptop.start(NAMES[:2])
    laptop.is_saved()
    home = laptop.page.evaluate("fetch('/api/v1/home').then((answer) => answer.json())")
    laptop.page.goto(f"/clubs/{home['club']['id']}/settings")
    laptop.page.get_by_label("Валюта").select_option("EUR")
    laptop.tap("Сохранить")
    laptop.sees("Сохранено")
    expect(laptop.find(".tabs a")).to_have_text(["Игра", "Игроки"])
    expect(laptop.find(".more a").first).to_contain_text("Ссылки")


def test_a_part_of_the_evening_is_not_shown_for_the_whole(phone, club):
    club.paper(club.start(LONG_NAMES[:4]), [15, 3, 2, 1])
    for _match in range(2):
        phone.join(club, club.paper(club.start(NAMES[:3]), [15, 3, 2])).is_saved()
    expect(phone.find(".afterwards > .links").first).to_have_text("Итоги всего вечера")
    expect(phone.find(".match .evening")).to_have_count(0)
    phone.tap("Итоги всего вечера")
    expect(phone.find(".results > li")).to_have_count(7)
    phone.page.goto(f"/clubs/{club.id}")
    expect(phone.button("Всего игроков: 7")).to_be_visible()


def test_an_earlier_evening_is_a_link_to_its_results(phone, club):
    club.paper(club.start(NAMES[:2]), [3, 15], date="2024-03-15")
    for _match in range(2):
        phone.join(club, club.paper(club.start(NAMES[:2]), [15, 3], date="2024-03-15")).is_saved()
    link = phone.find(".afterwards > .links a").first
    expect(link).to_have_attribute("href", f"/clubs/{club.id}/results?day=2024-03-15")
    expect(phone.find(".match .evening")).to_have_count(0)


def test_who_comes_in_is_in_view_with_the_button_that_seats_them(phone, club):
    phone.page.set_viewport_size({"width": 360, "height": 640})
    club.call("PUT", f"clubs/{club.id}/evening/players/{club.player('Вера')}", state="free")
    phone.join(club, club.play(club.start(LONG_NAMES[:4]), *3 * [[5, 0, 0, 0]])).is_saved()
    expect(phone.button("Ещё партию")).to_be_in_viewport(ratio=1)
    expect(phone.find(".change-of-seats")).to_be_in_viewport(ratio=1)


def test_with_larger_text_an_ending_and_its_first_payment_are_on_screen(phone, club):
    names = ["Дядя Вова", "Дядя Коля", "Александра Константиновна", "Бабушка"]
    match = club.play(club.start(names, partners=True), [5, 0], [5, 0], [3, 0])
    phone.join(club, match).menu("крупнее")
    phone.mode("claim")
    for row in range(3):
        phone.tap(phone.find(".award").nth(row).locator("button").first)
    expect(phone.find(".outcome")).to_contain_text("выигрывают")
    expect(phone.find(".record")).to_be_in_viewport(ratio=1)
    phone.record()
    phone.is_saved()
    payment = phone.find(".summary .rows > li").first.bounding_box()
    buttons = phone.find(".summary > .onward").bounding_box()
    assert payment["y"] + payment["height"] <= buttons["y"]


@pytest.mark.parametrize(("total", "said"), [(4, "Счёт совпадает"), (5, "закончили без")])
def test_a_phone_says_whether_its_totals_agree_with_the_desks(phone, club, total, said):
    cup = club.tournament(LONG_NAMES[:2], format="swiss", table_size=2, minutes=40)
    match = club.play({"id": cup["tables"][0]["match"]}, [4, 1])
    phone.join(club, match).shows(4, 1)
    phone.lose_signal()
    phone.call("4–1", "3–2")
    assert phone.find(".match h1").bounding_box()["height"] < 40  # two lines
    first = club.read(match)["deals"][0]["entry_id"]
    club.call("DELETE", f"matches/{match['id']}/deals/1?entry_id={first}")
    club.paper(match, [11, total], stopped=True)
    phone.find_signal()
    phone.sees(said)
    if total == 4:
        phone.tap(phone.find(".decision .primary"))
        phone.is_saved()
        phone.shows(11, 4)
