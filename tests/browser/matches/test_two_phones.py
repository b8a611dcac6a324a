"""Two phones at one table never count a deal twice, and never lose one."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.factories import NAMES

ASKED = "или уже другая?"
ANSWERS = ["Та же сдача", "Моя — следующая", "Верна моя"]


@pytest.fixture
def table(phones, club):
    def sit(*points):
        match = club.play(club.start(), *points)
        return match, phones().join(club, match), phones().join(club, match)

    return sit


def matches(club):
    return club.call("GET", f"clubs/{club.id}/matches")["results"]


@pytest.mark.parametrize("counting", [False, True])
def test_whoever_records_just_after_another_phone_is_asked(table, club, counting):
    match, first, second = table()
    if counting:
        second.mode("counts")
    first.call("3–2")
    second.shows(3, 2)
    if counting:
        second.award("cards", 0).fill("30")
        second.award("clubs", 0).fill("7")
        second.tap(second.award("ten_of_diamonds", 1))
        second.tap(second.award("two_of_clubs", 1))
        second.record()
    else:
        second.call("3–2")
    second.tap("Та же сдача")
    second.is_saved()
    assert club.points(match) == [[3, 2]]


def test_both_press_undo(table, club):
    match, first, second = table([5, 0], [4, 1])
    first.tap("Отменить")
    second.shows(5, 0)
    second.tap("Отменить")
    second.sees("Сдачу 2 только что отменили")
    second.tap("Не менять")
    second.is_saved()
    assert club.points(match) == [[5, 0]]


def test_both_press_play_again(table, club):
    _, first, second = table(*3 * [[5, 0]])
    for phone in first, second:
        phone.lose_signal()
        phone.tap("Ещё партию")
    second.call("3–2")
    for phone in first, second:
        phone.find_signal()
        phone.is_saved()
    first.shows(3, 2)
    assert len(matches(club)) == 2


def asked(phone, club):
    match = club.start()
    phone.join(club, match).lose_signal()
    phone.call("3–2")
    club.play(match, [3, 2])
    phone.find_signal()
    phone.sees(ASKED)
    return match


def test_a_question_about_a_line_that_is_then_struck_out_goes_and_the_deal_counts(phone, club):
    match = asked(phone, club)
    club.call(
        "DELETE",
        f"matches/{match['id']}/deals/1?entry_id={club.read(match)['deals'][0]['entry_id']}",
    )
    phone.is_saved()
    assert club.points(match) == [[3, 2]]


def test_a_question_on_the_previous_match_is_shown(phone, club):
    match = club.play(club.start(), [5, 0], [5, 0])
    phone.join(club, match).lose_signal()
    phone.call("5–0")
    phone.tap("Ещё партию")
    club.play(match, [5, 0])
    phone.find_signal()
    phone.sees("В другой партии запись ждёт")
    phone.tap("Открыть")
    phone.tap(ANSWERS[0])
    phone.is_saved()


def test_a_phone_that_joined_by_the_tables_code_follows_the_rematch(phones, club):
    match = club.play(club.start(), *3 * [[5, 0]])
    guest, host = phones().open(match["table_key"]), phones().join(club, match)
    guest.sees("выигрывает")
    host.tap("Ещё партию")
    guest.shows(0, 0)
    guest.call("4–1")
    host.shows(4, 1)


@pytest.mark.parametrize("is_open", [True, False])
def test_and_goes_on_to_the_rematch_that_took_its_place(phone, club, is_open):
    def rematch(*names):
        players = [*map(club.player, names)]
        return club.call("POST", f"clubs/{club.id}/matches", players=players, follows=over["id"])

    over = club.play(club.start(), *3 * [[5, 0]])
    abandoned = rematch("Анна", "Борис")
    if is_open:
        phone.open(abandoned["table_key"]).shows(0, 0)
    rematch("Анна", "Вера", "Глеб")
    if not is_open:
        phone.open(abandoned["table_key"]).tap("Следующая партия")
    phone.shows(0, 0, 0)


def test_last_weeks_match_is_not_said_to_be_played_now(phone, club):
    body = {"players": [*map(club.player, ["Анна", "Борис"])]}
    started_at = f"{datetime.now(UTC) - timedelta(days=7)}"
    match = club.call("POST", f"clubs/{club.id}/matches", started_at=started_at, **body)
    club.play(match, [3, 2], ago=timedelta(days=7))
    phone.open(club.keys["member"], "/").sees("Не доиграны")
    expect(phone.page.get_by_text("Сейчас играют")).to_have_count(0)


def test_a_double_tap_on_correct_is_one_correction(phone, club):
    match = club.play(club.start(), [4, 1])
    phone.join(club, match).tap("2–3")
    phone.tap(phone.find("tbody tr").first)
    phone.tap("5–0")
    phone.double_tap(phone.find(".record"))
    phone.is_saved()
    assert club.points(match) == [[5, 0]]


def test_a_waiting_deal_goes_in_before_the_winning_one(phone, club):
    match = club.play(club.start(), [5, 0], [5, 0])
    phone.join(club, match).lose_signal()
    phone.call("2–3")
    club.play(match, [5, 0])
    phone.find_signal()
    phone.tap("Моя — другая сдача")
    expect(phone.find(".outcome span")).to_have_text(["Борис → Анна 150 ₽", "Борис → Анна 120 ₽"])
    phone.is_accessible()
    phone.tap("Вписать перед победной")
    phone.is_saved()
    phone.shows(17, 3)
    assert club.points(match) == [[5, 0], [5, 0], [2, 3], [5, 0]]


def test_correcting_the_winning_deal_with_mine_is_shown_first(phone, club):
    match = club.play(club.start(), [5, 0], [5, 0])
    phone.join(club, match).lose_signal()
    phone.call("2–3")
    club.play(match, [5, 0])
    phone.find_signal()
    phone.tap(ANSWERS[2])
    phone.tap("Да, исправить")
    phone.is_saved()
    assert club.points(match) == [[5, 0], [5, 0], [2, 3]]


def test_two_tabs_of_one_phone_share_a_queue(phone, club):
    match = club.start()
    first = phone.join(club, match).page
    phone.page = phone.context.new_page()
    phone.join(club, match).is_saved()
    second = phone.page
    phone.lose_signal()
    for turn, page in enumerate([first, second, first]):
        phone.page = page
        phone.shows(3 * turn, 2 * turn)
        phone.call("3–2")
    phone.find_signal()
    phone.is_saved()
    assert club.points(match) == 3 * [[3, 2]]


def test_taps_left_from_a_deal_that_another_phone_recorded_do_not_claim_the_next(phone, club):
    phone.join(club, match := club.start(NAMES[:3]))
    for award in "ten_of_diamonds", "two_of_clubs", "most_clubs", "most_cards":
        phone.tap(phone.award(award, 0))
    club.play(match, [5, 0, 0])
    phone.sees("Сдачу 1 уже записали")
    phone.enter_awards(1, 1, [2], [1])
    phone.shows(5, 4, 1)
    phone.is_saved()
    assert club.points(match) == [[5, 0, 0], [0, 4, 1]]


@pytest.mark.parametrize("role", ["table", "viewer", "member"])
def test_every_link_on_a_sheet_opens_for_its_reader(phone, club, role):
    for _match in range(2):
        match = club.paper(club.start(), [15, 7])
        key = match["table_key"] if role == "table" else club.keys[role]
        phone.open(key, f"/matches/{match['id']}").shows(15, 7)
    if role == "table":  # which cannot know whether it has the whole evening
        expect(phone.find(".match .evening")).to_have_count(0)
    else:
        phone.sees("Итоги всего вечера")
    for link in phone.find(".match a").evaluate_all("all => all.map(each => each.href)"):
        assert phone.context.new_page().goto(link).ok, link
