import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_wall import WALL, fits
from tests.factories import NAMES

ARRIVALS = [*NAMES, "Дарья", "Егор", "Захар", "Кирилл", "Лариса", "Михаил", "Нина", "Олег", "Поля"]
LAPTOP = 1280, 800


def win_at_the_table(phone):
    """The first seat takes everything, three deals running."""
    for _ in range(3):
        phone.enter_awards(0, 0, [0], [0])
    phone.sees("выигрывает")
    phone.is_saved()


def say_yes(phone):
    phone.tap(phone.find(".question button"))


def set_up(desk):
    desk.tap("Турниры")
    desk.tap("Новый турнир")
    pasted = "\n".join(f"{number}. {name}" for number, name in enumerate(ARRIVALS[:-1], 1))
    desk.page.get_by_label("Введите имя").fill(f"Кто в пятницу:\n{pasted}")
    desk.sees("вне нумерованного списка")
    desk.unfold("Столы", "Деньги")
    desk.page.get_by_label("Игроков за столом").select_option("4")
    desk.page.get_by_label("Посев").select_option("listed")
    typed = {"Туров": "3", "Выходят в плей-офф": "4", "Взнос": "100", "Призы": "50 30 20"}
    for label, text in typed.items():
        desk.page.get_by_label(re.compile(rf"^\s*{label}")).fill(text)
    desk.sees("3 стола · 4 тура · около 3 ч")
    desk.tap("Сохранить и начать позже")
    desk.sees("В списке: 12")
    return {"id": desk.page.url.rsplit("/", 1)[1]}


def other_tables_score_themselves(club, cup, but=None):
    for table in club.board(cup)["tables"]:
        if table["status"] == "playing" and table["match"] != but:
            sweep = [5] + [0] * (len(table["players"]) - len(table["absent"]) - 1)
            club.play({"id": table["match"]}, sweep, sweep, sweep)


@pytest.mark.soak
def test_an_evening_of_13_with_the_desk_a_phone_and_the_hall_screen(phones, club):
    desk = phones(size=LAPTOP).open(club.keys["organiser"])
    cup = set_up(desk)
    screen = phones(size=WALL).open(club.keys["organiser"], f"/tournaments/{cup['id']}/screen")
    desk.tap("Показать QR-код")
    phone = phones()
    phone.page.goto(desk.find(".link input").first.input_value())
    phone.tap("Анна")
    desk.tap("Готово")
    desk.tap("Рассадить первый тур")

    screen.sees("Тур 1 из 3")
    phone.tap(phone.find(".seat").get_by_text("Вести счёт"))
    phone.enter_awards(0, 1, [0], [0])
    expect(screen.find(".table").first.locator("li b")).to_have_text(["4", "1", "0", "0"])
    desk.unfold("Изменить состав")
    desk.tap("Добавить, снять")
    desk.page.get_by_label("Имя").fill(ARRIVALS[-1])
    desk.tap("Добавить в турнир")
    desk.sees("Играют 3 стола")
    expect(desk.button("Начать тур")).to_have_count(0)
    win_at_the_table(phone)
    phone.tap("К турниру")
    other_tables_score_themselves(club, cup)

    desk.tap("Начать тур 2")
    expect(screen.find(".table")).to_have_count(4)
    expect(screen.find(".side li")).to_have_count(13)
    assert fits(screen)
    phone.tap(phone.find(".seat").get_by_text("Вести счёт"))
    win_at_the_table(phone)
    other_tables_score_themselves(club, cup)
    desk.unfold("Изменить состав")
    desk.tap("Добавить, снять")
    desk.page.get_by_label("Кто уходит").select_option(label="Олег")
    desk.tap("Снять с турнира")
    expect(desk.find(".notice.success")).to_have_text("Готово.")

    desk.tap("Начать тур 3")
    screen.sees("Тур 3 из 3")
    expect(screen.find(".table li")).to_have_count(12)
    other_tables_score_themselves(club, cup)
    desk.tap("Начать плей-офф")
    expect(screen.find(".bracket")).to_contain_text("Финал")
    other_tables_score_themselves(club, cup)

    expect(screen.find(".podium .place-1")).to_be_visible()
    expect(desk.find(".prize")).to_have_text(["Приз 650 ₽", *3 * [re.compile("216,6[67]")]])
    assert fits(screen)
    assert not re.search(f"₽|{club.keys['organiser']}|{club.keys['member']}", screen.page.content())


def test_on_the_sheet_an_organiser_is_asked_before_a_later_table_is_voided(phone, club):
    cup = club.tournament(ARRIVALS[:4], format="knockout")
    semi_final = club.play(
        {"id": cup["tables"][0]["match"]}, [5, 0], [5, 0], [0, 5], [0, 5], [5, 0]
    )
    club.play_tables(cup)
    club.play_tables(cup)
    phone.open(club.keys["organiser"], f"/matches/{semi_final['id']}")
    phone.tap(phone.find("tbody tr").last)
    phone.call("0–5")
    phone.tap("Да, исправить")
    phone.sees("вместе со ставками и рейтингом: Анна – Борис")
    phone.tap("Аннулировать и исправить")
    phone.is_saved()
    phone.tap("К турниру")
    expect(phone.find(".table bdi")).to_have_text(["Глеб", "Борис"])


def test_an_organiser_whose_correction_leaves_no_winner_is_led_to_the_totals(phone, club):
    cup = club.tournament(ARRIVALS[:4], format="swiss")
    first = club.play({"id": cup["tables"][0]["match"]}, *3 * [[5, 0]])
    club.play_tables(cup)
    club.call("POST", f"tournaments/{cup['id']}/rounds", number=2)
    phone.open(club.keys["organiser"], f"/matches/{first['id']}").tap("Отменить")
    phone.tap("Внести верный итог")
    phone.sees("Итог с бумаги")
    for field, total in zip(phone.find("[name^=total]:visible").all(), ["12", "15"], strict=True):
        field.fill(total)
    phone.tap("Записать итог")
    phone.tap("Да, продолжить")
    phone.sees("Готово.")
    assert club.read(first)["winner"] == 1
    phone.page.goto(f"/matches/{first['id']}")
    phone.is_saved()


def test_a_table_says_who_conceded_since_the_lower_score_may_have_won(phone, club):
    cup = club.tournament(ARRIVALS[:4], format="swiss")
    club.play({"id": cup["tables"][0]["match"]}, [5, 0])
    club.call(
        "POST",
        f"tournaments/{cup['id']}/withdrawals?confirm=concedes_match",
        player=cup["tables"][0]["players"][0],
    )
    phone.open(club.keys["organiser"], f"/tournaments/{cup['id']}")
    expect(phone.find(".table li").filter(has_text="сдаётся").locator("b")).to_have_text("5")


def test_a_player_watches_until_they_scan_their_table_and_can_go_back(phone, club):
    cup = club.tournament(ARRIVALS[:4], format="knockout")
    phone.open(club.keys["viewer"], f"/tournaments/{cup['id']}").tap("Все столы")
    phone.tap(phone.button("Смотреть счёт").last)
    phone.sees("Стол 2 · Полуфинал")
    phone.sees("Вы только смотрите")
    phone.open(club.read({"id": cup["tables"][1]["match"]})["table_key"])
    phone.call("5–0", "5–0", "5–0")
    phone.is_saved()
    phone.tap("К турниру")
    phone.sees("Где я сижу?")


def test_a_new_tournaments_form_outlives_a_reload_and_a_lost_signal(phone, club):
    path = f"/clubs/{club.id}/tournaments/new"
    phone.open(club.keys["organiser"], path).find(".inline textarea").fill("Анна\nБорис\nВера")
    phone.sees("3 игрока")
    phone.unfold("Деньги")
    phone.find("[name=buy_in]").fill("300")
    phone.page.reload()
    phone.lose_signal()
    phone.tap("Рассадить первый тур")
    phone.sees("Нет связи")
    phone.find_signal()
    phone.tap("Рассадить первый тур")
    phone.sees("Тур 1")
    (made,) = club.call("GET", f"clubs/{club.id}/tournaments")["results"]
    assert (len(club.board(made)["entrants"]), club.board(made)["buy_in"]) == (3, "300.00")


def test_a_second_tap_on_the_winning_deal_does_not_leave_the_result(phone, club):
    table, _ = club.tournament(NAMES, format="swiss")["tables"]
    match = club.play({"id": table["match"]}, [5, 0], [5, 0])
    phone.join(club, match).tap(phone.find(".called button").first)
    phone.double_tap(phone.find(".record"), 180)
    phone.is_saved()
    assert phone.page.url.endswith(match["id"])
    phone.sees("выигрывает")


def test_deals_that_come_after_the_desks_totals_are_shown_together(phone, club):
    cup = club.tournament(NAMES, format="swiss")
    phone.join(club, {"id": cup["tables"][0]["match"]}).is_saved()
    phone.lose_signal()
    phone.call("3–2", "4–1")
    club.play_tables(cup)
    phone.find_signal()
    phone.sees("покажите его организатору")
    expect(phone.find(".decision li small")).to_have_text(["Сдача 1", "Сдача 2"])
    phone.tap("Удалить")
    phone.tap("Да, удалить")
    phone.is_saved()


def test_a_withdrawal_by_mistake_is_asked_about_and_undone_with_its_deals(phone, club):
    cup = club.tournament(NAMES, format="swiss")
    match = club.play({"id": cup["tables"][0]["match"]}, [4, 1])
    phone.open(club.keys["organiser"], f"/tournaments/{cup['id']}/players")
    phone.page.get_by_label("Кто уходит").select_option(label="Анна")
    phone.tap("Снять с турнира")
    phone.sees("Уйти из турнира — значит сдать её")
    say_yes(phone)
    phone.unfold("Изменить состав")
    phone.tap("Добавить, снять")
    phone.tap("Вернуть")
    phone.sees("Партия продолжается")
    assert [side["total"] for side in club.play(match, [3, 2])["sides"]] == [7, 3]


def test_a_reversed_swiss_result_keeps_the_round_until_the_desk_takes_it_back(phone, club):
    club.play_tables(cup := club.tournament(NAMES, format="swiss"))
    club.call("POST", f"tournaments/{cup['id']}/rounds", number=2)
    phone.open(club.keys["organiser"], f"/tables/{cup['tables'][0]['id']}")
    for field, total in zip(
        phone.find("[name^=total]:visible").all()[:2], ["3", "15"], strict=True
    ):
        field.fill(total)
    phone.tap("Записать итог")
    phone.sees("Тур 2 составлен по прежнему результату")
    say_yes(phone)
    phone.sees("Тур 2 из")
    phone.unfold("Изменить состав")
    phone.tap("Отменить тур")
    phone.sees("Отменить тур 2?")
    phone.tap("Отменить тур")
    phone.sees("Начать тур 2")


def test_a_round_added_after_the_finish_shows_the_prizes_that_it_takes_back(phone, club):
    cup = club.tournament(NAMES, format="swiss", rounds=1, buy_in="70")
    club.play_tables(cup)
    phone.open(club.keys["organiser"], f"/tournaments/{cup['id']}")
    phone.unfold("Изменить состав")
    phone.tap("Добавить тур")
    phone.sees("приз 140 ₽ → 0 ₽")
    assert phone.layout_faults() == []
    phone.tap("Не менять")
    phone.sees("Приз 140 ₽")


def test_a_seasons_final_is_set_up_through_a_tie_and_names_the_champion(phone, club):
    season = club.call("POST", f"clubs/{club.id}/seasons", name="Осень")
    club.play_tables(club.tournament(ARRIVALS[:6], format="swiss", rounds=1))
    phone.open(club.keys["organiser"], f"/seasons/{season['id']}").tap("Первые 2")
    phone.sees("На границе отбора поровну очков")
    phone.tap(phone.find("details [aria-pressed=true]").last)
    phone.sees("2 игрока")
    phone.tap("Рассадить первый тур")
    phone.sees("Финал")
    club.play_tables({"id": phone.page.url.rsplit("/", 1)[1]})
    phone.page.goto(f"/seasons/{season['id']}")
    phone.sees("Чемпион сезона")
