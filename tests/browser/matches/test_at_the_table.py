"""Recording and correcting deals, on one phone or several."""

from uuid import uuid4

from playwright.sync_api import expect

from tests.clients import totals
from tests.factories import NAMES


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


def test_a_correction_that_reopens_the_match_is_shown_first_with_the_money(phone, club):
    match = club.play(club.start(), *3 * [[5, 0]])
    phone.join(club, match).tap(phone.find("tbody tr").first)
    phone.call("4–1")
    phone.sees("Партия снова будет не доиграна")
    expect(phone.find(".outcome")).to_contain_text(["Борис → Анна 150 ₽", "выплат нет"])
    phone.is_accessible()
    phone.tap("Не менять")
    phone.tap("Вычеркнуть")
    phone.sees("Партия снова будет не доиграна")
    assert club.read(match)["status"] == "finished"
    phone.tap("Да, исправить")
    phone.is_saved()
    phone.shows(10, 0)


def test_so_is_one_that_changes_the_winner_but_not_one_that_only_changes_the_score(phone, club):
    match = club.play(club.start(), [5, 0], [0, 5], [5, 0], [0, 5], [3, 2], [3, 2])
    phone.join(club, match).tap(phone.find("tbody tr").last)
    phone.call("4–1")
    phone.shows(17, 13)
    phone.tap(phone.find("tbody tr").last)
    phone.call("1–4")
    phone.sees("Победитель сменится")
    expect(phone.find(".outcome span")).to_have_text(["Борис → Анна 20 ₽", "Анна → Борис 10 ₽"])
    phone.tap("Да, исправить")
    phone.is_saved()
    assert club.read(match)["winner"] == 1


def test_a_lapsed_stop_stays_lapsed_on_the_phone_as_on_the_server(phone, club):
    match = club.play(club.start(), [3, 2], [3, 2])
    phone.join(club, match).mode("stop")
    phone.record()
    phone.tap(phone.find("tbody tr").first)
    phone.call("2–3")
    phone.tap("Да, исправить")
    phone.call("0–5")
    phone.is_saved()
    phone.lose_signal()
    phone.tap(phone.find("tbody tr").first)
    phone.call("5–0")
    phone.shows(8, 7)
    phone.find_signal()
    phone.is_saved()
    assert (club.read(match)["status"], totals(club.read(match))) == ("playing", [8, 7])


def test_the_evenings_total_follows_what_other_phones_change(phone, club):
    first, second, third = (club.paper(club.start(), [15, total]) for total in (5, 10, 14))
    for match in first, second, third:
        phone.join(club, match).is_saved()
    rows = phone.find(".match .evening ol li")
    expect(rows).to_have_text(["Анна3 из 3+160 ₽", "Борис0 из 3−160 ₽"])
    anew = {"entry_id": str(uuid4()), "replaces": first["result"]["entry_id"], "totals": [15, 0]}
    club.call("PUT", f"matches/{first['id']}/result", **anew)
    expect(rows).to_have_text(["Анна3 из 3+210 ₽", "Борис0 из 3−210 ₽"])
    club.call("PATCH", f"players/{club.player('Борис')}", name="Боря")
    expect(rows).to_have_text(["Анна3 из 3+210 ₽", "Боря0 из 3−210 ₽"])
    phone.page.goto("about:blank")
    club.call("PUT", f"matches/{second['id']}/void")
    phone.page.goto("/")
    expect(phone.find("#home .evening ol li")).to_have_text(
        ["Анна2 из 2+160 ₽", "Боря0 из 2−160 ₽"]
    )


def test_the_rules_page_keeps_the_matchs_house_rules_in_another_language(phone, club):
    match = club.start(court_cards="numbered", target=21)
    phone.open(club.keys["member"], f"/matches/{match['id']}/rules").sees("наберёт 21")
    phone.tap("English")
    phone.sees("Whoever reaches 21 first")
    expect(phone.find("#court_cards")).to_have_value("numbered")


def clash(phone, club, mine):
    """Another phone records deal 3 as 3-2 while this one, out of signal, records deals 3 and 4."""
    match = club.play(club.start(), [1, 4], [1, 4])
    phone.join(club, match).lose_signal()
    phone.call(mine, "5–0")
    club.play(match, [3, 2])
    phone.find_signal()
    phone.sees("Это снова сдача 3 или уже другая?")
    return match


def test_the_second_phone_says_that_it_is_the_same_deal(phone, club):
    match = clash(phone, club, "3–2")
    phone.is_accessible()
    phone.tap("Та же сдача")
    phone.is_saved()
    assert club.points(match)[2:] == [[3, 2], [5, 0]]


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


def test_totals_from_paper_take_a_date_and_ask_whether_it_was_stopped(phone, club):
    match = club.start(early_finish="off")
    phone.join(club, match).menu("Итог с бумаги")
    phone.award("totals", 0).fill("12")
    phone.award("totals", 1).fill("7")
    for day, refusal in ("", "четырьмя цифрами"), ("2999-01-01", "ещё не наступил"):
        phone.page.get_by_label("Дата").fill(day)
        phone.record()
        phone.sees(refusal)
    phone.page.get_by_label("Дата").focus()
    phone.page.keyboard.type("03032024")
    assert not phone.layout_faults()
    phone.record()
    phone.sees("Партию остановили?")
    phone.tap("Да, остановили")
    phone.is_saved()
    shown = club.read(match)
    assert (shown["ending"], totals(shown)) == ("stop", [12, 7])
    assert shown["finished_at"][:10] == shown["result"]["date"] == "2024-03-03"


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
    first.tap("Вернуться к счёту")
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
