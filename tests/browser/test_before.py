"""Announcing a tournament, filling it, and seating those who need it."""

from playwright.sync_api import expect

from tests.browser.tour import LONG_NAMES
from tests.factories import NAMES

# By their seeds, the ordinary draw would seat the couple together.
FIXED, COUPLE = LONG_NAMES[6], [LONG_NAMES[1], LONG_NAMES[8]]
WITHDRAWS, NO_SHOWS = LONG_NAMES[3], [LONG_NAMES[9], LONG_NAMES[12]]


def set_up(desk):
    desk.page.get_by_label("Открыть регистрацию").check()
    desk.unfold("Столы", "Деньги", "Когда и где")
    desk.page.get_by_label("Игроков за столом").select_option("4")
    desk.page.get_by_label("Посев").select_option("listed")
    typed = {"rounds": "3", "buy_in": "500", "starts_at": "2099-01-09T19:00", "seats": "16"}
    for name, text in (typed | {"place": "Библиотека"}).items():
        desk.find(f"[name={name}]").fill(text)
    desk.sees("Пятница, 9 января, 19:00, Библиотека, 16 мест")
    desk.tap("Начать регистрацию")
    desk.tap("Объявить в чате")
    text = desk.find("dialog img").get_attribute("alt")
    assert text.startswith("Турнир 09.01.2099")
    assert "19:00\nБиблиотека\nВзнос: по 500" in text
    desk.page.keyboard.press("Escape")
    return {"id": desk.page.url.rsplit("/", 1)[1]}


def sign_up(phone, link, name):
    phone.context.clear_cookies()
    phone.page.goto(link)
    phone.sees("Взнос: по 500")
    expect(phone.find(".door .chips button:visible")).to_have_count(0)
    phone.page.get_by_label("Ваше имя").fill(name)
    phone.tap("Участвовать")
    phone.find("#seat .seat").wait_for()


def request_seats(desk, cup):
    desk.page.goto(f"/tournaments/{cup['id']}/seat-requests")
    desk.find("select[name=player]").select_option(label=FIXED)
    desk.tap("Закрепить стол")
    desk.sees("Стол 1")
    desk.unfold("Выберите")
    for name in COUPLE:
        desk.page.get_by_role("checkbox", name=name).check()
    desk.tap("Рассадить врозь")
    expect(desk.find(".family .person")).to_have_count(2)
    desk.is_accessible()
    desk.tap("Готово")


def test_18_sign_up_for_16_seats_and_the_right_15_play(phones, club):
    desk = phones().open(club.keys["organiser"], f"/clubs/{club.id}/tournaments/new")
    cup = set_up(desk)
    link = f"/t/{club.board(cup)['guest_key']}/{cup['id'][:6]}"
    own = {name: phones() for name in (FIXED, WITHDRAWS, LONG_NAMES[16])}
    shared = phones()
    for name in LONG_NAMES:
        sign_up(own.get(name, shared), link, name)
    own[LONG_NAMES[16]].sees("Ваш номер в листе ожидания: 1")
    shared.sees("Ваш номер в листе ожидания: 2")
    leaver = own[WITHDRAWS]
    leaver.page.once("dialog", lambda question: question.dismiss())
    leaver.tap("Вычеркнуть меня")
    assert len(club.board(cup)["waiting"]) == 2
    leaver.page.once("dialog", lambda question: question.accept())
    leaver.tap("Вычеркнуть меня")
    own[LONG_NAMES[16]].sees("Вы в списке")
    shared.sees("Ваш номер в листе ожидания: 1")

    request_seats(desk, cup)
    desk.tap("Отметить пришедших")
    playing = [name for name in LONG_NAMES if name not in {WITHDRAWS, *NO_SHOWS}]
    for count, name in enumerate(playing, 1):
        desk.tap(name)
        desk.sees(f"Здесь: {count} из 17")
    desk.is_accessible()
    desk.tap("Рассадить первый тур")
    for name in NO_SHOWS:
        expect(desk.find(".question")).to_contain_text(name)
    desk.tap(desk.find(".question button"))
    shared.sees("Ваш стол")

    names = {each["player"]: each["name"] for each in club.board(cup)["entrants"]}
    for number in 1, 2, 3:
        if number > 1:
            desk.tap(f"Начать тур {number}")
        expect(own[FIXED].find(".seat")).to_contain_text(f"Тур {number}")
        expect(own[FIXED].find(".seat h2")).to_have_text("Ваш стол: 1")
        tables = [each for each in club.board(cup)["tables"] if each["round"] == number]
        seated = [[names[player] for player in each["players"]] for each in tables]
        assert sorted(name for table in seated for name in table) == sorted(playing)
        assert number == 3 or not any(set(COUPLE) <= set(table) for table in seated)
        club.play_tables(cup)
    expect(desk.find(".podium .place-1")).to_be_visible()
    balances = club.call("GET", f"clubs/{club.id}/settlement")["balances"]
    assert {each["player"] for each in balances if float(each["amount"])} == set(names)


def test_check_in_follows_the_other_desk(phone, club):
    body = {"name": "Кубок", "format": "swiss", "entrants": list(map(club.player, NAMES))}
    cup = club.call("POST", f"clubs/{club.id}/tournaments", **body)
    path = f"tournaments/{cup['id']}"
    phone.open(club.keys["organiser"], f"/{path}/check-in").sees("Здесь: 0 из 4")
    club.call("PUT", f"{path}/entrants/{body['entrants'][0]}", arrived=True)
    phone.sees("Здесь: 1 из 4")
    phone.tap(NAMES[1])
    phone.sees("Здесь: 2 из 4")
    club.call("POST", f"{path}/rounds?confirm=not_arrived", number=1)
    phone.sees("Отмечать уже поздно")


def test_a_pasted_list_takes_the_place_of_last_times_players(phone, club):
    club.tournament(LONG_NAMES[:16], format="knockout")
    phone.open(club.keys["organiser"], f"/clubs/{club.id}/tournaments/new").sees("и ещё 7")
    phone.unfold("16 игроков")
    phone.find(".inline textarea").fill("\n".join([LONG_NAMES[0], *NAMES]))
    phone.sees("5 игроков")
    phone.tap("Оставить и тех")
    phone.sees("20 игроков")
    phone.tap("Пока никого")
    phone.sees("0 игроков")


def test_an_abandoned_form_does_not_come_back(phone, club):
    phone.open(club.keys["organiser"], f"/clubs/{club.id}/tournaments").tap("Новый турнир")
    phone.unfold("Деньги")
    phone.find("[name=buy_in]").fill("777")
    phone.tap("Назад")
    phone.tap("Новый турнир")
    phone.sees("0 игроков")
    expect(phone.find("[name=buy_in]")).to_have_value("")
