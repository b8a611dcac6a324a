"""Corrections, several phones and no signal."""

from playwright.sync_api import expect

from tests.browser.phone import LAN_NAME
from tests.factories import NAMES
from tests.remote import RemoteClub
from tests.servers import eventually


def test_a_half_tapped_deal_survives_a_reload(phone, club):
    match = club.start(NAMES[:3])
    phone.join(club, match)
    phone.tap(phone.award("ten_of_diamonds", 0))
    phone.tap(phone.award("two_of_clubs", 2))
    phone.page.reload()
    expect(phone.find(".pad [aria-pressed=true]")).to_have_text(["Анна", "Вера"])
    listed = club.call("GET", f"clubs/{club.id}/matches")["results"]
    assert [each["id"] for each in listed] == [match["id"]]


def test_record_tapped_twice_is_one_deal(phone, club):
    match = club.start()
    phone.join(club, match).tap("3–2")
    phone.find(".record").dblclick()
    phone.shows(3, 2)
    phone.is_saved()
    assert club.points(match) == [[3, 2]]


def test_a_deal_whose_answer_is_lost_is_one_deal(phone, club):
    match, lost = club.start(), []

    def lose_the_answer(route):
        cookies = "; ".join(f"{each['name']}={each['value']}" for each in phone.context.cookies())
        headers = route.request.headers | {"cookie": cookies}
        headers.pop("origin", None)
        url = route.request.url.replace(LAN_NAME, "127.0.0.1")
        lost.append(route.fetch(url=url, headers=headers).status)
        route.abort()

    phone.join(club, match).page.route("**/deals/1", lose_the_answer, times=2)
    phone.call("3–2")
    phone.is_saved()
    assert (lost, club.points(match)) == ([201, 200], [[3, 2]])


def test_three_deals_with_no_signal_are_saved_once_and_in_order(phone, club):
    match = club.start()
    phone.join(club, match).lose_signal()
    phone.call("3–2", "0–5", "4–1")
    phone.shows(7, 8)
    phone.sees("3 сдачи ждут отправки")
    phone.find_signal()
    phone.is_saved()
    assert club.points(match) == [[3, 2], [0, 5], [4, 1]]


def test_with_no_server_players_undo_finish_see_the_payout_and_play_again(phones, own_server):
    club, phone = RemoteClub(own_server), phones(own_server)
    phone.join(club, club.start()).is_saved()
    own_server.kill()
    phone.call("5–0", "0–5")
    phone.tap("Отменить")
    phone.call("5–0", "4–1", "3–2")
    phone.sees("(15 − 3) × 10 ₽ = 120 ₽")
    phone.tap("Ещё партию")
    phone.call("1–4")
    own_server.start()
    phone.is_saved()
    second, first = club.call("GET", f"clubs/{club.id}/matches")["results"]
    assert (first["payouts"][0]["amount"], club.points(second)) == ("120.00", [[1, 4]])


def test_a_queue_is_sent_from_any_page_after_the_tab_was_closed(phone, club):
    match = club.start()
    phone.join(club, match).lose_signal()
    phone.call("3–2")
    phone.page.close()
    phone.find_signal()
    phone.context.new_page().goto("/")
    eventually(lambda: club.points(match) == [[3, 2]])


def test_a_wifi_login_page_is_not_taken_for_the_server(phone, club):
    match = club.start()
    phone.join(club, match).page.route("**/api/**", lambda route: route.fulfill(body="<h1>Log in"))
    with phone.page.expect_response("**/deals/1"):
        phone.call("3–2")
    phone.sees("1 сдача ждёт отправки")
    phone.page.unroute("**/api/**")
    phone.is_saved()
    assert club.points(match) == [[3, 2]]


def clash(phone, club, mine):
    """Another phone records deal 3 as 3-2 while this one, out of signal, records deals 3 and 4."""
    match = club.play(club.start(), [1, 4], [1, 4])
    phone.join(club, match).lose_signal()
    phone.call(mine, "5–0")
    club.play(match, [3, 2])
    phone.find_signal()
    phone.sees("Сдачу 3 записали с двух телефонов")
    return match


def test_the_second_phone_says_that_it_is_the_same_deal(phone, club):
    match = clash(phone, club, "3–2")
    phone.is_accessible()
    phone.tap("Та же сдача")
    phone.is_saved()
    assert club.points(match)[2:] == [[3, 2], [5, 0]]


def test_the_second_phone_says_that_it_is_the_next_deal(phone, club):
    match = clash(phone, club, "3–2")
    phone.tap("Моя — следующая сдача")
    phone.is_saved()
    assert club.points(match)[2:] == [[3, 2], [3, 2], [5, 0]]


def test_the_second_phone_sees_both_and_corrects_the_first(phone, club):
    match = clash(phone, club, "4–1")
    expect(phone.find(".decision li")).to_contain_text(["Анна 3 · Борис 2", "Анна 4 · Борис 1"])
    phone.tap("Верна моя")
    phone.is_saved()
    assert club.points(match)[2:] == [[4, 1], [5, 0]]


def test_a_refused_deal_stays_with_its_reason_until_a_person_decides(phone, club):
    match = club.start()
    phone.join(club, match).lose_signal()
    phone.call("3–2")
    club.call("PUT", f"matches/{match['id']}/void")
    phone.find_signal()
    phone.sees("Эта партия аннулирована")
    club.call("DELETE", f"matches/{match['id']}/void")
    phone.page.reload()
    phone.sees("Эта партия аннулирована")
    assert club.points(match) == []
    phone.tap("Отправить снова")
    phone.is_saved()
    assert club.points(match) == [[3, 2]]


def test_deal_3_is_corrected_during_deal_5(phone, club):
    match = club.play(club.start(), [5, 0], [4, 1], [1, 4], [3, 2])
    phone.join(club, match).tap("2–3")
    phone.tap(phone.find("tbody tr").nth(2))
    phone.call("4–1")
    phone.shows(16, 4)
    phone.sees("Анна выигрывает 110 ₽")
    expect(phone.find("tbody tr").nth(2).get_by_label("исправлено")).to_be_visible()
    phone.is_saved()
    assert club.points(match) == [[5, 0], [4, 1], [4, 1], [3, 2]]
    phone.menu("История партии")
    expect(phone.find(".history s")).to_have_text("Очки: Анна 1, Борис 4")


def test_the_winning_deal_is_undone_in_one_tap(phone, club):
    match = club.play(club.start(), *3 * [[5, 0]])
    phone.join(club, match).tap("Отменить")
    phone.shows(10, 0)
    phone.is_saved()
    assert club.read(match)["status"] == "playing"


def test_a_match_gets_totals_from_paper_and_is_voided_and_restored(phone, club):
    match = club.start()
    phone.join(club, match).menu("Итог с бумаги")
    phone.award("totals", 0).fill("9")
    phone.award("totals", 1).fill("15")
    phone.record()
    phone.menu("Аннулировать партию")
    phone.tap("Аннулировать партию")
    phone.sees("Партия аннулирована")
    phone.tap("Восстановить")
    phone.sees("Борис выигрывает 60 ₽")
    phone.is_saved()
    assert club.read(match)["winner"] == 1


def test_a_second_phone_scans_the_code_and_its_deal_leaves_a_draft_alone(phones, club):
    first, second = phones().join(club, club.start()), phones()
    first.menu("Подключить телефон")
    second.page.goto(first.find(".link input").input_value())
    first.tap("Вернуться к записи")
    first.tap("4–1")
    second.call("3–2")
    first.shows(3, 2)
    expect(first.find(".called [aria-pressed=true]")).to_have_text("4–1")
    first.sees("Сдачу 1 уже записали с другого телефона.")


def test_a_hidden_tab_stops_polling(phone, club):
    match, polls = club.start(), []
    phone.page.clock.install()
    phone.join(club, match).is_saved()
    hide = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    phone.page.evaluate(hide, True)
    phone.page.on("request", lambda request: polls.append(request.url))
    club.play(match, [3, 2])
    polls.clear()
    phone.page.clock.run_for(60_000)
    assert len(polls) <= 1  # one may have been on its way
    phone.page.evaluate(hide, False)
    phone.shows(3, 2)


def test_plain_http_withholds_what_the_page_does_without(phone, club):
    phone.join(club, club.start()).call("3–2")
    phone.is_saved()
    withheld = "[isSecureContext, crypto.randomUUID, navigator.serviceWorker, navigator.clipboard]"
    assert not any(phone.page.evaluate(withheld))


def test_undo_names_the_deal_that_it_would_take_back(phone, club):
    phone.join(club, club.play(club.start(), [5, 0], [4, 1])).tap("Отменить сдачу 2")
    phone.shows(5, 0)
    expect(phone.find(".undo")).to_have_text("Отменить сдачу 1")


def test_in_a_correction_the_first_tap_moves_an_award_and_the_second_makes_a_tie(phone, club):
    phone.join(club, club.start(NAMES[:3])).enter_awards(0, 0, [0], [0])
    phone.menu("Исправить последнюю сдачу")
    chosen = phone.find("[data-award=most_cards] [aria-pressed=true]")
    phone.tap(phone.award("most_cards", 1))
    expect(chosen).to_have_text(["Борис"])
    phone.tap(phone.award("most_cards", 2))
    expect(chosen).to_have_text(["Борис", "Вера"])
    phone.sees("поровну")
