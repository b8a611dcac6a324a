"""Every page, with long names, on small and large screens and with large text."""

import os
from pathlib import Path

import pytest

from tests.browser.tour import tour

SCREENS = {
    "small": {"size": (320, 640), "locale": "ru", "color_scheme": "light"},
    "phone": {"size": (360, 640), "locale": "en", "color_scheme": "dark"},
    "laptop": {"size": (1366, 768), "locale": "ru", "color_scheme": "light"},
}
FONT = """() => {
    document.head.style.font = "medium serif";
    return getComputedStyle(document.head).fontSize;
}"""


def take_picture(phone, font, path):
    """Of the whole page. Chromium's own way of doing that puts its font back to 16."""
    size = phone.page.viewport_size
    height = phone.page.evaluate("document.documentElement.scrollHeight")
    phone.page.set_viewport_size(size | {"height": height})
    phone.set_font(font)
    phone.page.screenshot(path=path)
    phone.page.set_viewport_size(size)
    phone.set_font(font)


@pytest.mark.soak
@pytest.mark.parametrize("font", [16, 32])
@pytest.mark.parametrize("screen", SCREENS)
def test_no_control_is_clipped_and_no_word_is_broken(phones, club, screen, font):
    """`PAGES=regex` picks pages, and `PICTURES=folder` keeps a picture of each."""
    phone, faults = phones(**SCREENS[screen]), {}
    phone.set_font(font)
    for name in tour(phone, club, os.environ.get("PAGES", "")):
        phone.page.evaluate(
            "for (const each of document.querySelectorAll('main details')) each.open = true"
        )
        assert phone.page.evaluate(FONT) == f"{font}px"
        if found := phone.layout_faults():
            faults[name] = found[:5]
        if folder := os.environ.get("PICTURES"):
            take_picture(phone, font, Path(folder, f"{screen}-{font}-{name}.png"))
    assert faults == {}, "\n".join(f"{name}: {found}" for name, found in faults.items())


@pytest.mark.parametrize(
    ("html", "fault"),
    [
        ("<p style='width: 60px; overflow-wrap: anywhere'>Константин</p>", "broken"),
        ("<button style='width: 40px; overflow: hidden'>Бабушка</button>", "cut off"),
        ("<table style='table-layout: fixed; width: 30px'><td>Остановить</table>", "cut off"),
        ("<p class='card' style='width: 40px'>Петроградской</p>", "cut off"),
        ("<textarea rows='1' cols='9' placeholder='Введите имя игрока'></textarea>", "cut off"),
        (
            "<div class='scrolls' style='width: 60px; overflow: auto'>"
            "<table class='figures'><td>1<td>Константин<td>1200</table></div>",
            "out of sight",
        ),
        ("<input style='position: fixed; left: 300px'>", "off the screen"),
    ],
)
def test_the_check_sees_each_kind_of_fault(phone, html, fault):
    phone.page.set_content(html)
    assert [found.split(":")[0] for found in phone.layout_faults()] == [fault]
