"""From the door to the podium."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.test_events import ARRIVALS, LAPTOP, other_tables_score_themselves
from tests.browser.test_wall import WALL, fits
from tests.factories import ANNA, BORIS, NAMES, VERA


def test_13_sign_themselves_up_play_against_the_clock_and_see_the_podium(phones, club):
    desk = phones(size=LAPTOP).open(club.keys["organiser"], f"/clubs/{club.id}/tournaments/new")
    desk.page.get_by_label("Открыть регистрацию").check()
    desk.unfold("Столы", "Время")
    desk.page.get_by_label("Игроков за столом").select_option("4")
    desk.page.get_by_label("Туров").fill("1")
    desk.page.get_by_label("Минут на партию").fill("40")
    desk.tap("Начать регистрацию")
    wall = desk.button("Вывести код на табло").get_attribute("href")
    cup, screen = {"id": wall.split("/")[2]}, phones(size=WALL).open(club.keys["organiser"], wall)
    phone = phones()
    phone.page.clock.install(time=datetime.now(UTC) + timedelta(hours=3))
    for name in ARRIVALS:
        phone.context.clear_cookies()
        phone.page.goto(f"/t/{club.keys['member']}/{cup['id'][:6]}")
        phone.page.get_by_label("Ваше имя").fill(name)
        phone.tap("Участвовать")
        phone.sees("Вы в списке")
    expect(screen.find(".entered li")).to_have_count(13)
    desk.tap("Рассадить первый тур")
    for each in phone, screen, desk:
        expect(each.find(".clock").first).to_have_text(re.compile(r"^осталось (39|40):\d\d$"))
    assert fits(screen)

    phone.tap("Вести счёт")
    phone.enter_awards(0, 1, [0], [0])
    expect(phone.find(".clock")).to_have_text(re.compile(r"^осталось (39|40):\d\d$"))
    own = phone.page.url.rsplit("/", 1)[1]
    other_tables_score_themselves(club, cup, but=own)
    desk.sees("Ждём: стол")
    desk.unfold("Время на партию")
    desk.tap("Объявить: время вышло")
    phone.sees("Доиграйте сдачу")
    phone.tap(phone.find(".time-up button"))
    phone.record()
    phone.is_saved()
    assert club.read({"id": own})["ending"] == "stop"
    phone.tap("К турниру")
    for each in phone, screen:
        expect(each.find(".podium .place-1")).to_be_visible()
    phone.is_accessible()


def test_pairs_finish_a_knockout_with_the_right_prizes(phone, club):
    phone.open(club.keys["organiser"], f"/clubs/{club.id}/tournaments/new")
    phone.page.get_by_label("Введите имя").fill("\n".join(ARRIVALS[:8]))
    phone.unfold("Столы", "Деньги")
    phone.page.get_by_label("Проигравшие выбывают").check()
    phone.page.get_by_label("Парами").check()
    phone.page.get_by_label("Посев").select_option("listed")
    phone.page.get_by_label(re.compile(r"^\s*Взнос")).fill("100")
    phone.page.get_by_label(re.compile(r"^\s*Призы")).fill("70/30")
    phone.sees("Анна + Борис · Вера + Глеб")
    phone.tap("Рассадить первый тур")
    for _ in range(3):
        phone.tap(phone.button("Вести счёт").first)
        phone.call("5–0", "5–0", "5–0")
        phone.is_saved()
        phone.tap("К турниру")
    expect(phone.find(".prize")).to_have_text(["Приз 560 ₽ на двоих", "Приз 240 ₽ на двоих"])
    phone.tap("Расчёт")
    expect(phone.find(".balances b")).to_have_text(2 * ["+180 ₽"] + 2 * ["+20 ₽"] + 4 * ["−100 ₽"])


def test_a_club_that_has_played_before_is_seated_in_three_taps_and_only_once(phone, club):
    club.play_tables(club.tournament(NAMES, format="swiss", rounds=1))
    phone.open(club.keys["organiser"]).tap("Турниры")
    phone.tap("Новый турнир")
    expect(phone.button("Как в прошлый раз")).to_have_attribute("aria-pressed", "true")
    phone.double_tap(phone.button("Рассадить первый тур"), 50)
    expect(phone.find(".table li")).to_have_count(4)
    assert len(club.call("GET", f"clubs/{club.id}/tournaments")["results"]) == 2


def test_deals_stranded_by_taking_a_round_back_are_carried_to_the_new_table(phone, club):
    cup = club.tournament([ANNA, BORIS], format="knockout")
    phone.open(club.read({"id": cup["tables"][0]["match"]})["table_key"]).is_saved()
    phone.lose_signal()
    phone.call("5–0", "3–2")
    path = f"tournaments/{cup['id']}"
    club.call("DELETE", f"{path}/rounds/1")
    phone.find_signal()
    phone.sees("На этом телефоне остались 2 сдачи")
    turned = {"name": "Кубок", "format": "knockout", "entrants": [*map(club.player, [BORIS, ANNA])]}
    club.call("PUT", path, **turned)
    (table,) = club.call("POST", f"{path}/rounds", number=1)["tables"]
    phone.tap("Перенести за новый стол")
    phone.shows(2, 8)
    phone.is_saved()
    assert [side["total"] for side in club.read({"id": table["match"]})["sides"]] == [2, 8]


def test_a_table_is_asked_before_its_undo_reseats_another(phone, club):
    cup = club.tournament(NAMES, format="knockout")
    semi_final = club.play({"id": cup["tables"][0]["match"]}, *3 * [[5, 0]])
    club.paper({"id": cup["tables"][1]["match"]}, [15, 0])
    phone.open(semi_final["table_key"]).tap("Отменить")
    phone.sees("будут пересажены, игрокам об этом сообщим: Анна – Борис")
    phone.tap("Исправить и пересадить")
    phone.is_saved()
    assert club.board(cup)["tables"][2]["status"] == "waiting"


def test_every_guess_about_a_list_is_shown_and_can_be_changed(phone, club):
    club.player("Пётр Соколов")
    phone.open(club.keys["member"], f"/clubs/{club.id}/players/import")
    field = phone.page.get_by_label("Введите имя")
    field.fill("Клуб Ваня\n1. Соколов Пётр\n2. Вера ✅")
    phone.sees("в клубе уже есть «Пётр Соколов»")
    phone.tap("Добавить этих")
    phone.tap("Тот же человек")
    doubtful = phone.find(".picker h2 + .rows")
    expect(doubtful.locator("button")).to_have_attribute("aria-pressed", "false")
    doubtful.locator("input").fill("Ваня")
    phone.page.keyboard.press("Enter")
    field.fill("Иванов, Пётр\n")
    phone.tap("Каждая строка — одно имя")
    table = {
        "name": "a.csv",
        "mimeType": "text/csv",
        "buffer": "Тула;Глеб\nОмск;Зоя".encode("cp1251"),
    }
    phone.find("[type=file]").set_input_files(table)
    phone.tap(phone.page.get_by_role("button", name="Глеб, Зоя…", exact=True))
    phone.tap("Зоя новичок")
    field.fill("Пётр Иванов\n")
    phone.sees("в списке уже есть «Иванов, Пётр»")
    phone.tap("Тот же человек")
    phone.unfold("Исправить имена")
    phone.is_accessible()
    assert phone.layout_faults() == []
    phone.find(".picker [value='Глеб']").fill("Глеб Орлов")
    phone.tap("Добавить этих")
    expect(phone.find("a[data-player]")).to_have_text(
        ["Ваня", VERA, "Глеб Орлов", "Иванов, Пётр", "Пётр Соколов"]
    )
