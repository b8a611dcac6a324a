"""Every page, as axe sees it and as a reader of one language does."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.tour import tour

# Names of things, which Russian writes in Latin letters too.
UNTRANSLATED = re.compile(r"English|secret-key|QR|Wi-Fi|Excel|XLSX|CSV|\w+/[\w/+-]+|http\S+")


@pytest.mark.soak
@pytest.mark.parametrize(("locale", "scheme"), [("ru", "light"), ("en", "dark")])
def test_every_page_is_accessible_and_in_one_language(phones, club, locale, scheme):
    phone = phones(locale=locale, color_scheme=scheme)
    for path in tour(phone, club):
        phone.is_accessible()
        if locale == "ru":
            text = UNTRANSLATED.sub("", phone.find("body").inner_text())
            assert not re.findall("[A-Za-z]{3,}", text), path


def test_the_language_can_be_switched_and_stays(phone):
    phone.page.goto("/")
    phone.tap("English")
    phone.sees("Start the match")
    phone.page.goto("/clubs/new")
    phone.sees("Club name")


@pytest.mark.parametrize(
    ("page", "button"),
    [("settle", "Отправить в чат"), ("links?show=own", "Скопировать или отправить")],
)
def test_a_button_does_not_offer_itself_before_its_script_has_come(phone, club, page, button):
    club.paper(club.start(), [15, 0])
    slow = []
    phone.page.route("**/translations.js?*", lambda route: slow.append(route))
    with phone.page.expect_request("**/translations.js?*"):
        path = f"/k/{club.keys['organiser']}?next=/clubs/{club.id}/{page}"
        phone.page.goto(path, wait_until="commit")
    expect(phone.button(button).first).to_have_css("opacity", "0.55")
    slow.pop().continue_()
    phone.tap(phone.button(button).first)
    phone.sees("Скопировано")
