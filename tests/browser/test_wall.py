"""The hall screen fills its display, and can be read across a room."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.tour import LONG_NAMES
from tests.remote import RemoteClub

WALL, PROJECTOR = (1920, 1080), (1024, 768)
TURN_MS = 9000
MEASURES = """() => {
    const box = (each) => each.getBoundingClientRect();
    const shown = (selector) =>
        [...document.querySelectorAll(selector)].filter((each) => box(each).height);
    const area = (each) => box(each).width * box(each).height;
    const isLeftBy = (inner) => (outer) =>
        box(inner).right > box(outer).right + 1 || box(inner).bottom > box(outer).bottom + 1;
    const type = (each) => parseFloat(getComputedStyle(each).fontSize);
    const used = shown(".fill > *, .qr").reduce((sum, each) => sum + area(each), 0);
    return {
        spilt: shown(".fill :is(bdi, b)")
            .filter((each) => [each.closest(".fill > *"), document.body].some(isLeftBy(each)))
            .map((each) => each.textContent),
        type: Math.min(...shown(".fill").map(type)) / Math.sqrt(innerWidth * innerHeight),
        covered: used / (innerWidth * innerHeight),
    };
}"""


def fits(screen):
    """Nothing is cut off, little is empty, and its type is 24 pixels or more at 1920 by 1080."""
    found = screen.page.evaluate(MEASURES)
    assert found["spilt"] == screen.layout_faults() == []
    assert found["type"] >= 24 / 1440
    assert found["covered"] >= 0.6
    return True


def names_of(count):
    return [*LONG_NAMES, *(f"Игрок {number}" for number in range(count))][:count]


@pytest.mark.parametrize(
    ("kind", "table_size", "players"),
    [
        ("swiss", 2, 2),
        ("swiss", 3, 15),
        ("swiss", 4, 48),
        ("knockout", 4, 18),
        ("double_knockout", 2, 4),
        ("double_knockout", 2, 16),
    ],
)
def test_it_is_filled_at_any_number_of_tables(phones, club, kind, table_size, players):
    cup = club.tournament(names_of(players), format=kind, table_size=table_size)
    club.play_tables(cup)
    screen = phones(size=WALL).open(club.keys["viewer"], f"/tournaments/{cup['id']}/screen")
    expect(screen.find("main")).to_contain_text("Александр Ив.")
    assert fits(screen)
    screen.page.set_viewport_size({"width": PROJECTOR[0], "height": PROJECTOR[1]})
    screen.page.evaluate("new Promise(requestAnimationFrame)")
    assert fits(screen)


def test_a_very_long_surname_is_not_broken_while_people_gather(phones, club):
    names = ["Александра Константинопольская", *names_of(15)]
    terms = {"format": "swiss", "entrants": list(map(club.player, names))}
    cup = club.call("POST", f"clubs/{club.id}/tournaments", name="Кубок", **terms)
    screen = phones(size=WALL).open(club.keys["viewer"], f"/tournaments/{cup['id']}/screen")
    screen.sees(names[0])
    assert fits(screen)


def test_tables_that_do_not_fit_take_turns_and_none_is_left_out(phones, club):
    cup = club.tournament(names_of(62), format="swiss")
    screen = phones(size=WALL)
    screen.page.clock.install()
    screen.open(club.keys["viewer"], f"/tournaments/{cup['id']}/screen")
    pages = int(screen.find("[data-pages]").get_attribute("data-pages").split("/")[1])
    seen = []
    for _page in range(pages):
        assert fits(screen)
        seen += re.findall(r"Стол (\d+)", screen.find("main").inner_text())
        screen.page.clock.run_for(TURN_MS)
    assert set(map(int, seen)) == set(range(1, 32))


def test_the_screen_pages_through_a_large_bracket_and_warns_when_the_server_is_lost(
    phones, own_server
):
    club = RemoteClub(own_server)
    cup = club.tournament([f"Игрок {number}" for number in range(64)], format="knockout")
    screen = phones(own_server, size=WALL)
    screen.page.clock.install()
    screen.open(club.keys["viewer"], f"/tournaments/{cup['id']}/screen")
    seen = set()
    for _ in range(8):
        assert fits(screen)
        seen |= set(re.findall(r"Игрок \d+", screen.find("main").inner_text()))
        screen.page.clock.run_for(TURN_MS)
    assert len(seen) == 64
    own_server.kill()
    screen.sees(re.compile(r"Нет связи с сервером. Показано положение на \d+ [а-я]+"))
    own_server.start()
    expect(screen.find(".lost")).to_be_hidden()


def test_a_brackets_tables_show_their_own_clocks_once_those_differ(phones, club):
    cup = club.tournament(names_of(8), format="knockout", minutes=40)
    for table in cup["tables"][:2]:
        club.paper(club.read({"id": table["match"]}), [15, 7])
    screen = phones(size=WALL).open(club.keys["viewer"], f"/tournaments/{cup['id']}/screen")
    expect(screen.find(".box .clock")).to_contain_text(3 * ["осталось"])
    assert fits(screen)
