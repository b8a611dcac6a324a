"""The pages that a phone draws, in each of their states, with long names and large text."""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.test_layout import SCREENS, take_picture
from tests.browser.tour import LONG_NAMES
from tests.factories import NAMES

DAVID, SARAH = "דוד", "שרה"


def colours(phone, within):
    return phone.find(f"{within} .avatar").evaluate_all(
        "all => all.map(each => each.dataset.colour)"
    )


def states(phone, club):
    """Brings each state on show, and gives its name."""
    for name in LONG_NAMES:
        club.player(name)
    for _match in range(2):
        finished = club.play(club.start(LONG_NAMES[:4], amount="150000"), *3 * [[5, 0, 0, 0]])
        phone.join(club, finished).shows(15, 0, 0, 0)
    yield "summary"
    phone.tap(phone.find(".summary .primary"))
    phone.enter_awards(0, 1, [2], [3])
    phone.tap(phone.award("ten_of_diamonds", 2))
    for mode in "awards", "counts", "claim", "stop":
        phone.mode(mode)
        yield mode
    phone.tap(phone.find(".bar summary"))
    yield "menu"
    phone.tap(phone.find(".more button").last)
    yield "question"
    phone.join(club, club.play(club.start(LONG_NAMES[14:], partners=True), [3, 2]))
    phone.tap(phone.find("tbody tr").first)
    yield "correction"
    phone.join(club, club.play(club.start(["Бабушка", "Юра", "Вера"]), [3, 1, 1], [0, 5, 0]))
    yield "family"
    cup = club.tournament(LONG_NAMES[8:12], format="swiss", table_size=4, minutes=40)
    timed = club.play({"id": cup["tables"][0]["match"]}, [2, 1, 1, 1])
    club.call("POST", f"tournaments/{cup['id']}/time", minutes=0)
    phone.join(club, timed).find(".time-up button").wait_for()
    yield "time-up"
    phone.page.goto(f"/matches/{finished['id']}/history")
    yield "history"
    phone.page.goto(f"/clubs/{club.id}/start")
    phone.tap(phone.find("#names button").first)
    yield "new-match"
    phone.find("#typed").fill("Александр")
    phone.page.keyboard.press("Enter")
    yield "namesakes"
    for view in "", "past", "carry":
        phone.page.goto(f"/sheet#{view}")
        yield view or "home"
    phone.page.goto("/rules")
    phone.tap(phone.find("main summary"))
    yield "rules"


@pytest.mark.soak
@pytest.mark.parametrize("font", [16, 32])
@pytest.mark.parametrize("screen", SCREENS)
def test_no_state_has_a_clipped_control_or_a_broken_word(phones, club, screen, font):
    """`PICTURES=folder` keeps a picture of each."""
    phone, faults = phones(**SCREENS[screen]), {}
    phone.set_font(font)
    for name in states(phone, club):
        phone.find("h1:visible").first.wait_for()
        if found := phone.layout_faults():
            faults[name] = found[:5]
        if folder := os.environ.get("PICTURES"):
            take_picture(phone, font, Path(folder, f"{screen}-{font}-{name}.png"))
        if font == 16 and screen != "laptop":
            phone.is_accessible()
    assert faults == {}, "\n".join(f"{name}: {found}" for name, found in faults.items())


def test_larger_text_holds_for_every_page_until_it_is_turned_off(phone, club):
    match = club.start(NAMES[:3])
    phone.join(club, match).menu("крупнее")
    expect(phone.find("body")).to_have_css("font-size", "22px")
    expect(phone.find(".record")).to_be_in_viewport(ratio=1)
    assert phone.layout_faults() == []
    for path in "/rules", f"/clubs/{club.id}/players", f"/matches/{match['id']}":
        phone.page.goto(path)
        expect(phone.find("body")).to_have_css("font-size", "22px")
    phone.menu("обычный текст")
    phone.page.reload()
    expect(phone.find("body")).to_have_css("font-size", "16px")


def test_new_match_offers_me_and_tonights_players_first_and_reaches_everyone(phone, club):
    for name in LONG_NAMES:
        club.player(name)
    club.start(["Яна", "Юля"])
    phone.open(club.keys["member"], f"/clubs/{club.id}/me")
    with phone.page.expect_navigation():
        phone.tap("Станислав")
    phone.page.goto(f"/clubs/{club.id}/start")
    names = phone.find("#names bdi")
    expect(names).to_have_count(12)
    assert names.all_inner_texts()[:3] == ["Станислав Мирошниченко", "Юля", "Яна"]
    expect(phone.find(".tabs")).to_be_visible()
    expect(phone.find(".match-card:visible")).to_have_count(0)
    phone.tap("Показать всех")
    expect(names).to_have_count(20)


@pytest.mark.parametrize(
    ("answer", "seated"), [("Юрий Чернов", "Юрий Чернов"), ("Новый игрок", "Юрий")]
)
def test_a_first_name_that_the_club_knows_is_asked_about(phone, club, answer, seated):
    club.player("Юрий Чернов")
    phone.open(club.keys["member"], "/").start(["Анна", "Юрий"])
    phone.sees("«Юрий» — это кто?")
    phone.tap(answer)
    phone.tap("Начать партию")
    phone.is_saved()
    (match,) = club.call("GET", f"clubs/{club.id}/matches")["results"]
    assert [player["name"] for player in match["players"]] == ["Анна", seated]


def test_players_made_with_no_signal_keep_their_colours(phone, club):
    club.player("Анна")
    phone.open(club.keys["member"], "/").find("#typed").wait_for()
    phone.lose_signal()
    phone.start(["Вера", "Анна", "Глеб"])
    phone.shows(0, 0, 0)
    assert colours(phone, ".sheet") == ["1", "0", "2"]
    phone.find_signal()
    phone.is_saved()
    assert colours(phone, ".sheet") == ["1", "0", "2"]


def test_with_no_stake_nothing_looks_like_a_debt(phone):
    phone.page.goto("/")
    phone.start(NAMES[:2])
    phone.call("5–0", "5–0", "1–4", "4–1")
    expect(phone.find(".summary li")).to_contain_text("Борис: не хватило 10 очков")
    phone.is_saved()
    phone.menu("История партии")
    expect(phone.find(".history li")).to_have_count(4)
    expect(phone.find("article")).not_to_contain_text("→")


def test_the_payout_does_not_cover_the_evenings_table(phone, club):
    for _match in range(2):
        phone.join(club, club.paper(club.start(NAMES[:4]), [15, 7, 9, 3])).is_saved()
    summary, evening = (phone.find(part).bounding_box() for part in (".summary", ".match .evening"))
    assert evening["y"] >= summary["y"] + summary["height"]
    expect(phone.button("Ещё партию")).to_be_in_viewport(ratio=1)
    phone.find(".match .evening").scroll_into_view_if_needed()
    expect(phone.find(".match .evening ol")).to_be_in_viewport(ratio=1)


def left_edge(phone, selector, word):
    return phone.find(selector).first.evaluate(
        """(element, word) => {
            const text = [...element.childNodes].find((node) => node.data?.includes(word));
            const range = new Range();
            range.setStart(text, text.data.indexOf(word));
            range.setEnd(text, text.data.indexOf(word) + word.length);
            return range.getBoundingClientRect().left;
        }""",
        word,
    )


def test_names_written_right_to_left_stay_in_the_order_of_their_scores(phone, club):
    phone.join(club, club.play(club.start([DAVID, SARAH]), [4, 1])).is_saved()
    assert left_edge(phone, ".caption", DAVID) < left_edge(phone, ".caption", SARAH)
    phone.menu("История партии")
    edges = [left_edge(phone, ".history p", word) for word in (DAVID, "4", SARAH, "1")]
    assert edges == sorted(edges)


def test_print_leaves_out_what_is_only_for_tapping(phone, club):
    phone.join(club, club.play(club.start(), [4, 1])).tap("Отменить")
    hint = phone.find(".uncounted small")
    expect(hint).to_be_visible()
    phone.page.emulate_media(media="print")
    expect(hint).to_be_hidden()
    phone.sees(re.compile("вычеркнут"))
