from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.tour import LONG_NAMES
from tests.factories import ANNA, BORIS


def test_a_stranger_signs_up_and_plays_by_the_code_and_reaches_nothing_else(phones, club):
    club.paper(club.start([ANNA, BORIS]), [15, 0])
    terms = {"format": "knockout", "sign_up": True, "buy_in": "500"}
    cup = club.call(
        "POST", f"clubs/{club.id}/tournaments", name="Кубок", entrants=[club.player(ANNA)], **terms
    )
    desk = phones().open(club.keys["organiser"], f"/tournaments/{cup['id']}/share")
    stranger = phones()
    stranger.page.goto(urlsplit(desk.find(".link input").input_value()).path)
    stranger.find("#name").fill("Прохожий")
    with stranger.page.expect_navigation():
        stranger.page.keyboard.press("Enter")
    club.call("POST", f"tournaments/{cup['id']}/rounds", number=1)
    stranger.sees("Мои деньги в этом турнире")
    stranger.tap("Вести счёт")
    stranger.call("5–0", "5–0", "5–0")
    stranger.sees("Если счёт неверен, скажите организатору.")
    stranger.tap("Назад")
    stranger.tap("Мои деньги в этом турнире")
    stranger.sees("Взнос")
    stranger.is_accessible()
    for path in "", "/settle", "/players", "/matches", "/log", "/links":
        assert stranger.page.goto(f"/clubs/{club.id}{path}").status == 404
    stranger.page.goto("/")
    assert BORIS not in stranger.page.content()
    stranger.tap("Кубок")
    stranger.sees("Мои деньги в этом турнире")


def test_an_open_bill_follows_a_correction(phone, club):
    cup = club.tournament([ANNA, BORIS], format="knockout", buy_in="500")
    totals = f"tables/{cup['tables'][0]['id']}/totals?confirm=changes_prizes"
    annas = [15 if player == club.player(ANNA) else 3 for player in cup["tables"][0]["players"]]
    phone.open(cup["guest_key"], f"/tournaments/{cup['id']}").tap(ANNA)
    phone.tap("Мои деньги в этом турнире")
    for result, shown in (annas, "+500"), (annas[::-1], "−500"):
        club.call("PUT", totals, totals=result)
        expect(phone.find(".headline")).to_contain_text(shown)


def test_only_the_loser_of_a_tie_at_the_cut_is_told_of_it(phones, club):
    cup = club.tournament(LONG_NAMES[:6], format="swiss", rounds=1, playoff=2)
    path = f"tournaments/{cup['id']}"
    level, beaten = phones(), phones()
    for phone, name in (level, LONG_NAMES[2]), (beaten, LONG_NAMES[5]):
        phone.open(cup["guest_key"], f"/{path}").tap(name)
    for table in cup["tables"]:
        best = min(table["players"], key=list(club.players.values()).index)
        totals = [15 if player == best else 9 for player in table["players"]]
        club.call("PUT", f"tables/{table['id']}/totals", totals=totals)
    club.call("POST", f"{path}/rounds", number=2)
    level.sees("кто выше по посеву")
    beaten.sees("Вы выбыли")
    expect(beaten.find("#out-by-seed")).to_have_count(1)
    expect(beaten.find("#out-by-seed")).to_be_hidden()
