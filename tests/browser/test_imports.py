from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.tour import LONG_NAMES
from tests.workbooks import workbook


def choose(phone, data):
    """Two taps: the button, and the file in the phone's own list."""
    with phone.page.expect_file_chooser() as asked:
        expect(phone.find("[type=file]")).to_be_enabled()
        phone.tap(phone.find("[data-choose]"))
    asked.value.set_files({"name": "клуб.xlsx", "mimeType": "text/plain", "buffer": data})
    phone.taps += 1


def years_of_results():
    """900 matches, in which the earlier in the heading always does better."""
    rows = [["Наш клуб"], ["Дата", "Анна", "Борис", "Вера", "Глеб"]]
    for number in range(900):
        totals = iter([15, 11, 7])
        seats = [None if seat == number % 4 else next(totals) for seat in range(4)]
        day = None if number % 6 else date(2023, 1, 6) + timedelta(weeks=number // 6)
        rows.append([day, *seats])
    return workbook([*rows, ["Итого", 10125, 9225, 5625, 4725]])


def test_from_an_empty_club_to_its_ratings_and_debts(phone, club):
    phone.open(club.keys["organiser"]).tap("Перенести историю клуба")
    phone.tap("Прошлые результаты")
    choose(phone, years_of_results())
    expect(phone.find(".headline")).to_contain_text("900 новых партий")
    phone.sees("6 января 2023")
    phone.sees("Это сумма других строк")
    phone.double_tap(phone.button("Загрузить партии"))
    phone.taps += 1
    phone.sees("Загружено: 900 партий")
    phone.tap("Начальные балансы")
    debts = [["Кто", "Кому", "Сколько"], ["Глеб", "Анна", 1500.5], ["Вера", "Анна", 300]]
    choose(phone, workbook(debts))
    phone.sees("+1 800,50")
    phone.tap("Загрузить балансы")
    phone.sees("Загружено: 3 начальных баланса")
    phone.tap(phone.find("main").get_by_role("link", name="Рейтинг"))
    expect(phone.find("main .figures tbody th")).to_contain_text(["Анна", "Борис", "Вера", "Глеб"])
    phone.tap(phone.find(".tabs").get_by_role("link", name="Игроки"))
    phone.tap(phone.page.get_by_role("link", name="Год", exact=True))
    phone.sees("2025 год")
    phone.sees("207 из 207")
    phone.tap("Расчёт")
    phone.sees("1 500,50")
    assert phone.taps == 13
    assert len(club.call("GET", f"clubs/{club.id}/imports")["results"]) == 2


def test_a_paste_is_asked_about_brought_in_and_taken_back(phone, club):
    club.player("Анна Ли")
    phone.open(club.keys["organiser"], f"/clubs/{club.id}/matches/import")
    phone.find("#pasted").fill("03/04/2024\tЛи Анна\tБоря\t\t21\t11")
    phone.sees("Непонятно, в каких столбцах игроки")
    for column, meaning in {2: "player", 3: "player", 5: "total", 6: "total"}.items():
        phone.find(f"#column-{column}").select_option(meaning)
    phone.page.get_by_label("месяц", exact=True).check()
    phone.sees("Так партия закончиться не могла")
    phone.unfold("Играем до")
    phone.page.get_by_label("Играем до").fill("21")
    phone.page.keyboard.press("Enter")
    phone.sees("4 марта 2024")
    phone.tap("Тот же человек: Анна Ли")
    phone.sees("уже в клубе")
    phone.is_accessible()
    phone.page.get_by_label("Боря", exact=True).fill("Борис")
    phone.lose_signal()
    phone.tap("Загрузить партии")
    phone.sees("Сервер не отвечает")
    phone.find_signal()
    phone.page.wait_for_timeout(700)
    phone.tap("Загрузить партии")
    phone.sees("Загружено: 1 партия, 04.03.2024")
    players = f"clubs/{club.id}/players"
    assert [each["name"] for each in club.call("GET", players)["results"]] == ["Анна Ли", "Борис"]
    phone.tap("Отменить эту загрузку")
    phone.tap("Отменить загрузку")
    phone.sees("Отменено: 1 партия")
    assert len(club.call("GET", players)["results"]) == 1


def test_last_nights_matches_are_typed_on_one_screen(phone, club):
    club.paper(club.start(["Анна", "Борис"]), [15, 14])
    phone.open(club.keys["member"], f"/clubs/{club.id}/matches").tap("Ввести итоги с бумаги")
    phone.page.get_by_label("Дата вечера").fill("2024-01-15")
    typed = {"0-name0": "Анна", "0-total0": "15", "0-name1": "Борис", "0-total1": "11"}
    for field, text in typed.items():
        phone.find(f"[name=form-{field}]").fill(text)
    phone.tap("Добавить партию")
    for field, text in {"total0": "15", "total1": "15", "name2": "Вера", "total2": "3"}.items():
        phone.find(f"[name=form-1-{field}]").fill(text)
    phone.tap("Записать партии")
    phone.sees("Так партия закончиться не могла")
    phone.is_accessible()
    phone.find("[name=form-1-total1]").fill("16")
    phone.tap("Записать партии")
    phone.sees("В клубе пока нет таких игроков: Вера")
    phone.tap("Не менять")
    expect(phone.find(".question")).to_have_count(0)
    expect(phone.find("[name=form-1-total1]")).to_have_value("16")
    phone.tap("Записать партии")
    phone.sees("В клубе пока нет таких игроков: Вера")
    phone.tap("Да")
    phone.sees("15 января 2024")
    balances = club.call("GET", f"clubs/{club.id}/settlement")["balances"]
    assert [each["amount"] for each in balances] == ["70.00", "50.00", "-120.00"]


@pytest.mark.soak
@pytest.mark.parametrize("font", [16, 32])
def test_previews_fit_a_small_screen(phones, club, font):
    phone, names = phones(size=(320, 640)), LONG_NAMES[2:6]
    phone.set_font(font)
    club.player("Преображенский Константин")
    files = {
        "matches": [
            ["Дата", *names],
            ["13/03/2024", 15, 11, 7, 3],
            [None, 15, 15],
            ["вчера", 15, 1],
        ],
        "balances": [
            ["Имя", "Баланс"],
            [names[0], 120500.5],
            [names[1], -120500.5],
            [names[2], "?"],
        ],
    }
    for kind, rows in files.items():
        phone.open(club.keys["organiser"], f"/clubs/{club.id}/{kind}/import")
        choose(phone, workbook(rows))
        phone.sees("Кто есть кто")
        phone.find("details").evaluate_all("all => all.forEach((each) => (each.open = true))")
        assert phone.layout_faults() == []
        phone.is_accessible()
