"""An ordinary evening: taking turns at one table with one phone, and at three in a club."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.matches.test_only_a_phone import pocket, pocket_folder  # noqa: F401
from tests.browser.matches.test_two_phones import matches
from tests.browser.test_wall import fits
from tests.browser.tour import LONG_NAMES
from tests.factories import NAMES
from tests.servers import eventually

FIVE = [*NAMES, "Дина"]


def at_the_table(phone):
    heading = phone.find(".sheet thead").inner_text()
    return [name for name in FIVE if name in heading]


def win_in_one_deal(phone):
    phone.enter_awards(0, 0, [0], [0])
    expect(phone.button("Ещё партию")).to_be_visible()


def start_to_five(phone, names):
    phone.find("#typed").wait_for()
    phone.find("[name=target]").evaluate("(field) => (field.value = 5)")
    phone.start(names)


@pytest.mark.soak
def test_five_share_a_table_for_six_matches_with_one_phone_and_no_server(pocket):  # noqa: F811
    start_to_five(pocket, FIVE)
    rested = []
    for number in range(6):
        win_in_one_deal(pocket)
        rested += set(FIVE) - set(at_the_table(pocket))
        expect(pocket.find(".change-of-seats")).to_contain_text(f"Садится {rested[-1]}")
        if number == 2:
            pocket.page.reload()
        if number < 5:
            pocket.tap("Ещё партию")
    assert sorted(rested[:5]) == sorted(rested[1:]) == FIVE
    pocket.page.goto("/friends/cards/")
    expect(pocket.page.get_by_text("Продолжить")).to_have_count(0)


def test_a_latecomer_is_seated_from_the_menu_and_the_empty_rematch_drops_out(phone):
    phone.page.goto("/")
    start_to_five(phone, NAMES[:2])
    phone.call("5–0")
    expect(phone.button("Ещё партию")).to_be_visible()
    expect(phone.find(".change-of-seats")).to_have_count(0)
    phone.tap("Ещё партию")
    phone.shows(0, 0)
    phone.page.go_back()
    phone.menu("Сыграть другим составом")
    phone.page.get_by_label("Кто ещё здесь?").fill("Вера")
    phone.tap("Добавить")
    phone.is_accessible()
    phone.tap("Начать: за столом 3")
    phone.shows(0, 0, 0)
    phone.is_saved()
    home = phone.page.evaluate("fetch('/api/v1/home').then((answer) => answer.json())")
    (playing,) = home["matches"]
    assert [player["name"] for player in playing["players"]] == NAMES[:3]


def test_a_table_is_told_that_its_newcomer_has_sat_down_elsewhere(phone, club):
    club.call("PUT", f"clubs/{club.id}/evening/players/{club.player('Вера')}", state="free")
    phone.join(club, club.paper(club.start(), [15, 3]))
    phone.sees("Садится Вера")
    phone.tap("Ещё партию")
    phone.shows(0, 0)
    phone.is_saved()
    club.start(["Вера", "Глеб"])
    phone.sees("Уже за другим столом: Вера.")
    assert phone.layout_faults() == []
    phone.tap("Поменять состав")
    phone.tap("Начать: за столом 2")
    expect(phone.find(".taken")).to_have_count(0)
    phone.is_saved()
    assert at_the_table(phone) == NAMES[:2]

    club.start(["Борис", "Дина"])
    phone.sees("Уже за другим столом: Борис.")
    phone.call("3–2")
    expect(phone.find(".taken")).to_have_count(0)


def test_a_table_that_played_again_with_no_signal_learns_that_its_newcomer_was_taken(phone, club):
    club.call("PUT", f"clubs/{club.id}/evening/players/{club.player('Вера')}", state="free")
    phone.join(club, club.paper(club.start(), [15, 3]))
    phone.sees("Садится Вера")
    phone.lose_signal()
    earlier = datetime.now(UTC) - timedelta(seconds=10)
    phone.tap("Ещё партию")
    phone.shows(0, 0)
    other = {"players": [club.player("Вера"), club.player("Глеб")], "started_at": str(earlier)}
    club.play(club.call("POST", f"clubs/{club.id}/matches", **other), [3, 2])
    phone.find_signal()
    phone.sees("Уже в партии, которая не закончена: Вера.")
    phone.is_saved()
    phone.tap("Поменять состав")
    phone.tap("Начать: за столом 2")
    expect(phone.find(".taken")).to_have_count(0)


def test_two_phones_that_accept_a_change_make_one_match_even_offline(phones, club):
    club.call("PUT", f"clubs/{club.id}/evening/players/{club.player('Вера')}", state="free")
    first = club.start()
    club.paper(first, [15, 3])
    both = [phones().join(club, first) for _phone in range(2)]
    for phone in both:
        expect(phone.find(".change-of-seats")).to_contain_text("Садится Вера Отдыхает Борис")
        phone.lose_signal()
    for phone in both:
        phone.tap("Ещё партию")
        phone.shows(0, 0)
    for phone in both:
        phone.find_signal()
        phone.is_saved()
    assert [[each["name"] for each in match["players"]] for match in matches(club)] in (
        [["Анна", "Вера"], ["Анна", "Борис"]],
        [["Анна", "Борис"], ["Анна", "Вера"]],
    )


def test_the_picker_marks_who_is_playing_asks_first_and_tells_the_club_who_waits(phone, club):
    club.play(club.start(NAMES[:2]), [3, 2])
    phone.open(club.keys["member"], f"/clubs/{club.id}/start")
    expect(phone.find("#names button").filter(has_text="Анна")).to_contain_text("играет")
    phone.start(["Анна", "Вера", "Глеб", "Дина", "Егор"])
    phone.sees("Уже в партии, которая не закончена: Анна.")
    phone.tap("Всё равно начать")
    phone.shows(0, 0, 0, 0)
    path = f"clubs/{club.id}/evening"
    eventually(lambda: "free" in [row["state"] for row in club.call("GET", path)["players"]])


@pytest.mark.soak
def test_fourteen_play_at_three_tables_with_no_organiser_and_see_the_month(phones, club):
    names, home = LONG_NAMES[:14], f"/clubs/{club.id}"
    own = {club.player(name): phones() for name in names}
    for name, phone in zip(names, own.values(), strict=True):
        phone.open(club.keys["member"], home)
        phone.tap(phone.find(".asking").get_by_role("button", name=name))
        phone.sees("Вы в очереди")
    wall = phones(size=(1920, 1080)).open(club.keys["viewer"], f"{home}/screen")

    def evening():
        return club.call("GET", f"clubs/{club.id}/evening")

    def start_the_next_table():
        suggested = evening()["next"]
        starter, other = (own[each] for each in suggested["players"][:2])
        expect(starter.find("[name=match_id]")).to_have_value(suggested["id"])
        starter.tap(starter.find(".offer .primary"))
        starter.shows(0, 0, 0, 0)
        number = next(row for row in evening()["tables"] if row["match"] == suggested["id"])
        other.sees(f"Ваш стол: {number['number']}")
        return starter

    scorers = [start_the_next_table() for _table in range(3)]
    expect(wall.find(".table h2")).to_contain_text(["Стол 1", "Стол 2", "Стол 3"])
    for number in range(6):
        scorer = scorers.pop(0)
        for _deal in range(3):
            scorer.enter_awards(0, 0, [0], [0])
        scorer.is_saved()
        scorer.page.goto(home)
        if number < 3:
            scorers.append(start_the_next_table())
    assert sorted({row["matches"] for row in evening()["players"]}) == [1, 2]
    expect(wall.find(".ranks li").first).to_be_visible()
    assert fits(wall)
    scorer.tap("Игроки")
    scorer.tap("Месяц")
    expect(scorer.find(".results > li")).to_have_count(14)
    expect(scorer.find(".results > .mine")).to_contain_text(re.compile("[12] из [12]"))
    scorer.tap("В чат")
    expect(scorer.find("dialog img")).to_be_visible()


@pytest.mark.soak
@pytest.mark.parametrize(("width", "font"), [(320, 16), (320, 32), (1366, 16)])
def test_the_evenings_pages_hold_long_names(phones, club, width, font):
    """The tour of all pages is made on a tournament's night, when the home has none of this."""
    names, home = LONG_NAMES, f"/clubs/{club.id}"
    for first in 0, 4, 8, 12:
        last = club.paper(club.start(names[first : first + 4], amount="1500"), [15, 11, 7, 3])
    club.play(club.start(names[:4]), [2, 1, 1, 1])
    club.player(names[-1])
    phone = phones(size=(width, 640), color_scheme="dark" if font == 32 else "light")
    phone.open(club.keys["member"], f"{home}/me").set_font(font)
    with phone.page.expect_navigation():
        phone.page.get_by_role("button", name=names[5]).click()

    def is_sound():
        assert phone.layout_faults() == [], phone.page.url
        phone.is_accessible()

    for path in "", "/next", "/results", "/here":
        phone.page.goto(home + path)
        is_sound()
    phone.unfold("Отметить пришедших")
    is_sound()
    phone.page.goto(f"/matches/{last['id']}")
    phone.tap("Поменять")
    phone.unfold("Кого-то уже нет")
    is_sound()
