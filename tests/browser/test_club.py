import pytest
from playwright.sync_api import expect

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
    expect(phone.find(".menu a")).to_have_text(["Александр", "Анна"])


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
        phone.tap("Назад")
        phone.tap("Кубок клуба")
        phone.sees("Турнир окончен")
        phone.tap("Расчёт")
        expect(phone.button("Отдано").first).to_be_visible()
    clubs = konchinka("links", "--data-dir", real_data).stdout
    assert ("Настоящий" in clubs, "Демо" in clubs) == (True, False)


def test_a_matchs_rules_page_follows_its_house_rules(phone, club):
    phone.join(club, club.start(target=21, court_cards="numbered")).menu("Правила и судья")
    expect(phone.find("[data-target]")).to_have_text(["21", "21"])
    expect(phone.find("[data-rule=court_cards][aria-current]")).to_contain_text("13")
    phone.tap("Назад")
    phone.shows(0, 0)
