"""Scoring a match on one phone."""

import re

import pytest
from playwright.sync_api import expect

from engine.entries import Counts
from tests.cases import cases
from tests.factories import NAMES

LONG_NAMES = ["Александра Константинопольская", "Владислав", "Святослав Игоревич", "Екатерина"]
PLAIN = [case for case in cases("matches") if case["note"] == "plain" and not case["rules"]]
PLAIN[0] = pytest.param(PLAIN[0], marks=pytest.mark.essential)


@pytest.mark.parametrize("case", PLAIN, ids=lambda case: f"{case['players']} players")
def test_friends_go_from_the_home_page_to_the_payouts(phones, case):
    phone, names = phones(), NAMES[: case["players"]]
    phone.page.goto("/")
    phone.start(names, "2,50")
    for deal in case["deals"]:
        phone.taps, won = 0, Counts(**deal["counts"]).awards
        if len(names) == 2:
            phone.call("–".join(map(str, deal["points"])))
            assert phone.taps == 2
        else:
            phone.enter_awards(*vars(won).values())
            ties = len(won.most_clubs) + len(won.most_cards) - 2
            assert phone.taps == 5 + ties
        phone.shows(*deal["totals"])
    phone.is_saved()
    expect(phone.find(".sheet s")).to_have_count(len(names) * (len(case["deals"]) - 1))
    for name, points in zip(names, case["points_owed"], strict=True):
        if points:
            amount = f"{points * 2.5:.2f}".replace(".00", "").replace(".", ",")
            row = phone.find(".summary li").filter(has_text=f"{name} → {names[case['winner']]}")
            expect(row).to_contain_text(f"(15 − {15 - points}) × 2,50 ₽ = {amount} ₽")
    phone.tap("Ещё партию")
    phone.shows(*[0] * len(names))
    expect(phone.find("th:has(.deals)")).to_contain_text(names[len(case["deals"]) % len(names)])


def test_leaders_who_are_level_at_the_target_are_told_to_play_on(phone, club):
    match = club.play(club.start(NAMES[:2]), *2 * [[5, 0], [0, 5]], [3, 2])
    notice = phone.join(club, match).page.get_by_text("У лидеров поровну")
    phone.shows(13, 12)
    expect(notice).to_have_count(0)
    phone.call("2–3")
    phone.shows(15, 15)
    expect(notice).to_be_visible()
    assert not phone.layout_faults()
    phone.call("5–0")
    phone.shows(20, 15)
    expect(notice).to_have_count(0)


def test_known_players_are_one_tap_each(phone, club):
    club.paper(club.start(NAMES), [15, 0, 0, 0])
    phone.open(club.keys["member"], "/")
    for target in "Вера", "Анна":
        phone.tap(phone.find(".chips").get_by_text(target))
    phone.tap("Начать партию")
    expect(phone.find(".sheet .name")).to_have_text(["Вера", "Анна"])
    phone.sees("До 15 · 10 ₽ за очко")


@pytest.mark.parametrize(("locale", "width"), [("ru", 360), ("en", 360), ("ru", 320)])
def test_the_pad_fits_a_small_phone_with_four_long_names(phones, club, locale, width):
    match = club.play(club.start(LONG_NAMES), *4 * [[2, 1, 1, 1]])
    phone = phones(locale=locale, size=(width, 640)).join(club, match)
    place = phone.find("[data-mode=counts]").bounding_box()
    for mode in "awards", "counts", "claim", "concede", "stop":
        phone.mode(mode)
        assert phone.find("[data-mode=counts]").bounding_box() == place
        expect(phone.find(".now")).to_be_in_viewport(ratio=0.95)
        controls = phone.find(".pad button, .pad input").all()
        assert len(controls) > 5
        for control in controls:
            expect(control).to_be_in_viewport(ratio=1)
            assert min(control.bounding_box()[side] for side in ("width", "height")) >= 44
        clipped = "all => all.filter(each => each.scrollWidth > each.clientWidth).length"
        assert phone.find(".pad .label, .name").evaluate_all(clipped) == 0


def test_a_tie_can_be_entered_only_where_the_deck_allows_it(phone, club):
    phone.join(club, club.start())
    phone.mode("awards")
    phone.enter_awards(0, 0, clubs=[0, 1], cards=[0, 1])  # the second tap moves the clubs
    phone.shows(2, 1)


def test_counting_fills_in_the_last_pile_and_a_miscount_keeps_what_was_typed(phone, club):
    match = club.start(NAMES[:3])
    phone.join(club, match).mode("counts")
    for award, figures in {"cards": [22, 14, 15], "clubs": [3, 5]}.items():
        for side, figure in enumerate(figures):
            phone.award(award, side).fill(str(figure))
    phone.tap(phone.award("ten_of_diamonds", 0))
    phone.tap(phone.award("two_of_clubs", 2))
    expect(phone.award("clubs", 2).locator("input")).to_have_attribute("placeholder", "5")
    phone.record()
    phone.sees("В стопках набралось 51: не хватает 1 карты.")
    assert club.read(match)["deals"] == []
    phone.award("cards", 2).fill("")
    phone.record()
    phone.is_saved()
    assert club.read(match)["deals"][0]["entry"]["counts"]["cards"] == [22, 14, 16]


def test_a_konchinka_ends_the_match_early(phone, club):
    phone.join(club, club.play(club.start(), [4, 1])).mode("claim")
    phone.tap(phone.award("side", 0))
    phone.sees("чтобы закончить досрочно, нужна")
    phone.tap(phone.award("ten_of_diamonds", 0))
    phone.record()
    phone.sees("Анна выигрывает 140 ₽")


def test_a_concession_ends_a_match_of_two(phone, club):
    phone.join(club, club.play(club.start(), [4, 1])).mode("concede")
    phone.tap(phone.award("side", 0))
    phone.record()
    phone.sees("Борис выигрывает 110 ₽")


def test_a_concession_that_is_undone_does_not_look_like_a_deal(phone, club):
    phone.join(club, club.play(club.start(), [4, 1])).mode("concede")
    phone.tap(phone.award("side", 0))
    phone.record()
    phone.page.once("dialog", lambda question: question.accept())
    phone.tap(phone.find(".undo"))
    expect(phone.find(".uncounted s")).to_have_text(re.compile("Анна.?: сдаётся"))


def test_a_deal_that_was_undone_is_brought_back_by_a_button_that_says_so(phone, club):
    match = club.play(club.start(), [4, 1])
    phone.join(club, match).tap("Отменить")
    phone.tap(phone.find(".uncounted"))
    phone.tap("Вернуть 1-ю сдачу")
    phone.is_saved()
    assert club.points(match) == [[4, 1]]


def test_a_screen_reader_hears_that_old_totals_are_struck_through(phone, club):
    phone.join(club, club.play(club.start(), [4, 1], [3, 2]))
    expect(phone.page.get_by_role("cell", name="4 зачёркнуто")).to_be_visible()


def test_the_match_page_first_loads_under_100_kb_from_our_own_server(phone, club):
    match, requests = club.play(club.start(NAMES), *6 * [[2, 1, 1, 1]]), []
    phone.page.on("requestfinished", lambda request: requests.append(request))
    with phone.page.expect_request(lambda request: "if-none-match" in request.headers):
        phone.join(club, match).is_saved()
    sizes = [request.sizes() for request in requests]
    assert 20_000 < sum(each["responseBodySize"] for each in sizes) < 100_000
    assert all(request.url.startswith(phone.origin) for request in requests)


def test_a_printed_sheet_has_the_totals_and_no_pad(phone, club):
    phone.join(club, club.play(club.start(), [4, 1]))
    expect(phone.find("time")).to_be_hidden()
    phone.page.emulate_media(media="print")
    phone.sees(re.compile(r"\d\d\.\d\d\.20\d\d"))
    phone.shows(4, 1)
    expect(phone.find(".pad")).to_be_hidden()


def test_the_api_docs_list_the_routes(phone):
    phone.page.goto("/api/docs")
    phone.sees(re.compile("deals.*number"))


def test_a_keyboard_goes_from_record_to_the_next_deal(phone, club):
    phone.join(club, club.start()).tap("3–2")
    phone.find(".record").press("Enter")
    phone.shows(3, 2)
    expect(phone.find(".called button").first).to_be_focused()


def test_four_long_names_leave_the_final_totals_in_view(phone):
    phone.page.goto("/")
    phone.start(LONG_NAMES, "100")
    for _ in range(3):
        phone.enter_awards(0, 0, [0], [0])
    phone.sees(f"{LONG_NAMES[0]} выигрывает")
    phone.is_saved()
    names, totals = (phone.find(part).first.bounding_box() for part in ("thead th", ".now"))
    assert totals["y"] >= names["y"] + names["height"] - 1
    expect(phone.find(".now")).to_be_in_viewport(ratio=0.95)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_sheets_menu_can_be_read(phones, club, scheme):
    phone = phones(color_scheme=scheme).join(club, club.play(club.start(), [4, 1]))
    phone.tap(phone.find(".bar summary"))
    phone.sees("История партии")
    phone.is_accessible()


def test_a_stop_is_not_called_a_deal(phone, club):
    phone.join(club, club.start()).lose_signal()
    phone.call("4–1", "3–2")
    expect(phone.find(".undo")).to_have_text("Отменить сдачу 2")
    phone.mode("stop")
    phone.record()
    phone.sees("3 записи ждут отправки")
    expect(phone.find(".undo")).to_have_text("Отменить запись 3")
    phone.find_signal()
    phone.is_saved()
    phone.menu("История партии")
    expect(phone.find(".history b")).to_have_text(["Сдача 1", "Сдача 2", "Запись 3"])


def test_counts_that_cannot_be_preview_no_points(phone, club):
    phone.join(club, club.start()).mode("counts")
    phone.award("cards", 0).fill("30")
    phone.award("clubs", 0).fill("7")
    phone.tap(phone.award("ten_of_diamonds", 1))
    phone.tap(phone.award("two_of_clubs", 1))
    expect(phone.find(".record")).to_contain_text("+3 · +2")
    phone.award("cards", 1).fill("30")
    expect(phone.find(".record")).not_to_contain_text("+")


def test_the_house_rules_are_summed_up_in_a_line(phone):
    phone.page.goto("/")
    phone.tap(phone.find("[data-rules] summary"))
    phone.find("[name=cards_tie]").select_option("split")
    expect(phone.find("[data-rules] summary")).to_contain_text("карт поровну: по очку")
