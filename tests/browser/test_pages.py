"""Every page, as axe sees it and as a reader of one language does."""

import re

import pytest
from playwright.sync_api import expect

from tests.factories import NAMES
from tests.site.world import routes

NOT_PAGES = re.compile(r"/(api|k|t|healthz|language|carry)\b|.*(\.|/rounds$)")
# Names of things, which Russian writes in Latin letters too.
UNTRANSLATED = re.compile(r"English|QR|Wi-Fi|Excel|XLSX|CSV|\w+/[\w/+-]+|http\S+")


def pages(club):
    playing = club.play(club.start(NAMES), [2, 1, 1, 1], [0, 0, 5, 0])
    finished = club.play(club.start(), *3 * [[5, 0]])
    club.call("POST", f"clubs/{club.id}/payments", **finished["payouts"][0] | {"amount": "20"})
    season = club.call("POST", f"clubs/{club.id}/seasons", name="Осень", best=1)
    for _evening in range(2):
        club.play_tables(club.tournament(NAMES, format="swiss", rounds=1))
    cup = club.tournament(NAMES, format="swiss", rounds=1, playoff=4, buy_in="50")
    club.play_tables(cup)
    cup = club.call("POST", f"tournaments/{cup['id']}/rounds", number=2)
    ids = {
        "tournament": cup["id"],
        "table": cup["tables"][-2]["id"],
        "season": season["id"],
        "number": 2,
        "club": club.id,
        "match": playing["id"],
        "player": club.player(NAMES[0]),
        "key": club.call("GET", f"clubs/{club.id}/keys")["results"][0]["id"],
    }
    found = [route.format(**ids) for route in routes() if not NOT_PAGES.match(route)]
    return [*found, f"/matches/{finished['id']}", "/nowhere"]


@pytest.mark.soak
@pytest.mark.parametrize(("locale", "scheme"), [("ru", "light"), ("en", "dark")])
def test_every_page_is_accessible_and_in_one_language(phones, club, locale, scheme):
    phone = phones(locale=locale, color_scheme=scheme).open(club.keys["organiser"])
    for path in pages(club):
        assert phone.page.goto(path).ok or path == "/nowhere"
        phone.find("h1:visible").wait_for()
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
