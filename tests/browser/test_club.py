import re

import pytest
from playwright.sync_api import expect

from tests.factories import NAMES
from tests.remote import RemoteClub
from tests.servers import Server, konchinka


def test_the_referee_settles_an_argument_at_the_table(phone, club):
    phone.join(club, club.start()).menu("Правила и судья")
    phone.tap(phone.page.get_by_text("Спросить судью"))
    for card in "7S", "7H", "JD", "3C":
        phone.tap(phone.find(f"[name=table][value='{card}']"))
    expect(phone.find(".verdict .face")).to_contain_text(["В", "7"])
    phone.tap(phone.find("[name=step][value=card]"))
    phone.tap(phone.find("[name=card][value='10H']"))
    expect(phone.find(".verdict li .face")).to_contain_text(["7", "7", "3"])
    phone.is_accessible()
    phone.tap(phone.find("[name=card][value='9H']"))
    phone.sees("9 из этих карт не сложить")


def test_a_roster_is_previewed_imported_and_tidied(phone, club):
    club.player("Анна")
    phone.open(club.keys["organiser"]).tap("Игроки")
    phone.tap("Добавить списком")
    saved = "Список\n№;Имя\n1;анна\n2;Саша\n3;Александр\n".encode("cp1251")
    phone.find("[type=file]").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": saved}
    )
    expect(phone.find(".ticks button")).to_have_text(["Анна", "Сашановичок", "Александрновичок"])
    phone.tap("Добавить этих")
    phone.page.get_by_label("Имя").fill("саша")
    phone.tap(phone.find(".inline button"))
    phone.sees("уже есть")
    for step in "Саша", "Изменить", "Объединить":
        phone.tap(step)
    phone.find("select").select_option(label="Александр")
    phone.tap("Объединить")
    phone.sees("Готово")
    phone.tap("Назад")
    expect(phone.find("a[data-player]")).to_have_text(["Александр", "Анна"])


@pytest.fixture
def real_data(own_server):
    RemoteClub(own_server, "Настоящий клуб")
    own_server.kill()
    return own_server.folder


def test_the_demo_is_a_marked_club_apart_from_real_data(phones, real_data, tmp_path):
    with Server(real_data, "--demo", TMPDIR=str(tmp_path)) as demo:
        phone = phones(demo)
        phone.page.goto("/")
        phone.sees("Демо: всё выдумано")
        phone.tap("Пятничная швейцарка")
        phone.sees("Тур 2 из 3")
        phone.tap("Турниры")
        phone.tap("Кубок клуба")
        expect(phone.find(".podium")).to_be_visible()
        phone.tap("Расчёт")
        expect(phone.button("Отметить оплату").first).to_be_visible()
    clubs = konchinka("links", "--data-dir", real_data).stdout
    assert ("Настоящий" in clubs, "Демо" in clubs) == (True, False)


def test_a_matchs_rules_page_follows_its_house_rules(phone, club):
    phone.join(club, club.start(target=21, court_cards="numbered")).menu("Правила и судья")
    expect(phone.find("[data-target]")).to_have_text(["21", "21"])
    expect(phone.find("[data-rule=court_cards][aria-current]")).to_contain_text("13")
    phone.tap("Назад")
    phone.shows(0, 0)


def test_a_tab_and_the_ladder_appear_only_once_they_have_a_use(phone, club):
    def tabs():
        phone.page.reload()
        return [text.split()[-1] for text in phone.find(".tabs a:visible").all_inner_texts()]

    club.paper(club.start(NAMES[:3], amount=None), [15, 3, 2])
    club.everything()
    phone.open(club.keys["member"], f"/clubs/{club.id}/players")
    assert (tabs(), phone.button("Рейтинг").count()) == (["Игра", "Игроки"], 0)
    club.paper(club.start(NAMES[2:]), [15, 3])
    club.everything()
    assert (tabs(), phone.button("Рейтинг").count()) == (["Игра", "Расчёт", "Игроки"], 1)
    draft = {"name": "Черновик", "format": "swiss", "entrants": list(club.players.values())}
    club.call("POST", f"clubs/{club.id}/tournaments", **draft)
    assert tabs() == ["Игра", "Расчёт", "Турниры", "Игроки"]
    phone.tap("Игра")
    expect(phone.find(".match-card").first.locator("li .total")).to_have_text(["15", "3"])
    expect(phone.find("main")).not_to_contain_text(re.compile("Черновик|Сейчас играют"))


def test_the_clubs_home_follows_me_to_my_next_table(phone, club):
    cup = club.tournament(NAMES, format="swiss")
    phone.open(club.keys["member"]).tap("Кубок")
    phone.tap(phone.find(".asking").get_by_text(NAMES[0]))
    phone.sees("Ваш стол")
    phone.tap("Игра")
    phone.sees("Кубок · Тур 1")
    club.play_tables(cup)
    club.call("POST", f"tournaments/{cup['id']}/rounds", number=2)
    phone.sees("Кубок · Тур 2")
    phone.is_accessible()
    phone.tap("Вести счёт")
    phone.shows(0, 0)


def test_names_are_typed_and_tapped_in_one_control_and_sit_in_that_order(phone, club):
    club.paper(club.start(), [15, 3])
    phone.open(club.keys["member"], f"/clubs/{club.id}/start")
    seated, typed = phone.find("#names [aria-pressed=true]"), phone.find("#typed")
    typed.fill("бо")
    phone.tap(phone.find("#names").get_by_text("Борис"))
    typed.fill("Мама, анна, Папа, мама")
    phone.tap("Добавить")
    expect(phone.find("#refusal .error")).to_be_visible()
    typed.fill(typed.input_value().replace(", мама", ""))
    phone.tap("Добавить")
    phone.tap(seated.get_by_text("Мама"))
    phone.page.reload()
    expect(seated).to_have_text(["2Анна", "1Борис", "3Папа"])
    typed.fill("Оля")
    phone.tap("Начать партию")
    phone.is_saved()
    started, _ = club.call("GET", f"clubs/{club.id}/matches")["results"]
    assert [each["name"] for each in started["players"]] == ["Борис", "Анна", "Папа", "Оля"]


def test_time_zones_are_cities_with_their_time(phone, club):
    club.call("PATCH", f"clubs/{club.id}", time_zone="Europe/Kyiv")
    phone.open(club.keys["organiser"]).menu("Название и настройки")
    expect(phone.find("[name=time_zone] :checked")).to_have_text(re.compile(r"Киев, \d\d:\d\d"))
    expect(phone.find("option").filter(has_text="Киев")).to_have_count(1)


def test_a_phone_is_asked_whose_it_is_and_a_laptop_is_not(phones, club):
    club.paper(club.start(), [15, 3])
    phones().open(club.keys["member"]).sees("Чей это телефон?")
    laptop = phones(size=(1366, 768)).open(club.keys["member"])
    expect(laptop.find(".asking")).to_be_attached()
    expect(laptop.find(".asking")).to_be_hidden()
