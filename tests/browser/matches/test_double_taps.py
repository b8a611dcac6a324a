"""The second half of a double tap lands on nothing, on any page."""

import pytest
from playwright.sync_api import expect

from tests.factories import NAMES

FIVE_DEALS = [[3, 2], [2, 3], [3, 2], [2, 3], [3, 2]]
COUNT_CLICKS = """addEventListener("click", ({ target }) => {
    const reached = !target.matches("[data-shield]");
    if (reached) sessionStorage.clicks = Number(sessionStorage.clicks ?? 0) + 1;
}, true)"""


def test_on_the_totals_it_opens_the_correction_pad_and_strikes_nothing_out(phone, club):
    deals = 2 * FIVE_DEALS  # enough to fill the screen, which puts the totals just above the pad
    match = club.play(club.start(target=101), *deals)
    phone.join(club, match).is_saved()
    phone.tap(phone.find(".now"))
    strike_out = phone.button("Вычеркнуть").bounding_box()
    phone.tap("Не менять")
    expect(phone.find("[data-shield]")).to_have_count(0)
    totals = phone.find(".now").bounding_box()
    x, y = strike_out["x"] + strike_out["width"] / 2, max(totals["y"], strike_out["y"]) + 10
    assert all(y < box["y"] + box["height"] for box in (totals, strike_out)), (totals, strike_out)
    phone.page.mouse.dblclick(x, y, delay=50)
    expect(phone.find(".record")).to_contain_text("Исправить 10-ю сдачу")
    assert club.points(match) == deals


def test_on_undo_it_takes_back_one_deal(phone, club):
    phone.join(club, club.play(club.start(), *FIVE_DEALS)).is_saved()
    phone.double_tap(phone.find(".undo"))
    phone.is_saved()
    phone.shows(10, 10)


@pytest.mark.parametrize(
    ("page", "target"),
    [
        ("/matches/{match}", ".bar summary"),  # a menu
        ("/matches/{match}", ".afterwards > .links button"),  # a dialog
        ("/matches/{match}", ".summary .primary"),  # another view
        ("/matches/{match}/history", ".bar a.icon"),  # another page
        ("/clubs/{club}", ".tabs a:nth-child(2)"),
    ],
)
def test_whatever_the_first_tap_brings_does_not_get_the_second(phone, club, page, target):
    match = club.paper(club.start(), [15, 3])
    phone.page.add_init_script(COUNT_CLICKS)
    phone.open(club.keys["member"], page.format(match=match["id"], club=club.id))
    expect(phone.find(target)).to_be_in_viewport()
    # So that however slow the machine is, the second tap is in time.
    phone.page.clock.install()
    phone.page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 1)
    box = phone.find(target).bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    phone.page.mouse.click(x, y)
    phone.page.wait_for_timeout(200)
    phone.page.wait_for_load_state()
    phone.page.clock.run_for(1)
    phone.find("[data-shield]").wait_for()
    phone.page.mouse.click(x + 10, y - 10)
    assert phone.page.evaluate("sessionStorage.clicks") == "1"
    phone.page.clock.run_for(1000)
    expect(phone.find("[data-shield]")).to_have_count(0)


def test_a_page_that_shows_before_its_scripts_come_does_not_get_the_second(phone, club):
    phone.open(club.keys["member"], f"/clubs/{club.id}")
    phone.context.route("**/site/site.js*", lambda route: route.abort())
    tab = phone.find(".tabs a").first.bounding_box()
    under_the_finger = f"document.elementFromPoint({tab['x'] + 20}, {tab['y'] + 20}).closest('a')"
    with phone.time_stopped():
        phone.page.goto(f"/clubs/{club.id}/results")
        assert not phone.page.evaluate(f"Boolean({under_the_finger})")
    phone.tap(phone.find(".tabs a").first)
    phone.sees("Новая партия")


def test_the_pad_can_still_be_tapped_fast(phone, club):
    phone.join(club, club.start(NAMES[:3])).tap(phone.award("most_cards", 0))
    expect(phone.award("most_cards", 0)).to_have_attribute("aria-pressed", "true")
    assert phone.find("[data-shield]").count() == 0
