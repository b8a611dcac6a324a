"""The counts in docs/figures.md. Putting the cursor in a field is a tap, and typing is not."""

import re

from tests.factories import NAMES


def test_to_a_first_deal_and_to_the_next_evenings(phone):
    phone.page.goto("/")
    phone.tap(phone.find("#typed"))
    for name in NAMES[:2]:
        phone.page.keyboard.type(name)
        phone.tap("Добавить")
    phone.page.keyboard.type(NAMES[2])
    phone.tap("Начать партию")
    phone.enter_awards(0, 1, [2], [0])
    phone.is_saved()
    assert phone.taps == 9
    phone.mode("stop")  # or seating them again would be asked about
    phone.record()
    phone.is_saved()
    phone.taps = 0
    phone.page.goto("/")
    for name in NAMES[:3]:
        phone.tap(phone.find("#names").get_by_text(name))
    phone.tap("Начать партию")
    phone.enter_awards(0, 1, [2], [0])
    phone.shows(3, 1, 1)
    assert phone.taps == 9


def test_to_a_tournaments_first_round_and_to_the_next_ones(phone, club):
    phone.open(club.keys["organiser"]).tap("Турниры")
    phone.tap("Новый турнир")
    phone.tap(phone.find(".inline textarea"))
    phone.page.keyboard.insert_text("\n".join(NAMES))
    phone.sees("4 игрока")
    phone.tap("Рассадить первый тур")
    phone.sees("Тур 1")
    assert phone.taps == 4
    for step in "Турниры", "Новый турнир", "Рассадить первый тур":
        phone.tap(step)
    phone.sees("Тур 1")
    assert len(club.call("GET", f"clubs/{club.id}/tournaments")["results"]) == 2


def test_to_whom_i_pay(phone, club):
    club.paper(club.start(), [15, 3])
    phone.open(club.keys["member"]).tap(phone.find(".asking").get_by_text(NAMES[1]))
    phone.sees(re.compile(f"кому: .?{NAMES[0]}"))
    phone.tap("Вы должны 120")
    phone.sees("Вы платите 120")
    assert phone.taps == 2
