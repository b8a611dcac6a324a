from playwright.sync_api import expect

from tests.factories import ANNA, BORIS, VERA, parcel_of
from tests.remote import RemoteClub
from tests.scoring.carrying.parcels import WIN, link, together


def test_the_club_is_chosen_and_the_money_shown_follows_who_is_who(phone, club, server):
    club.player(ANNA)
    club.player("Боря")
    phone.open(club.keys["member"]).open(RemoteClub(server, "Другой").keys["member"])
    three = parcel_of(None, *3 * [[5, 0, 0]], names=[VERA, ANNA, BORIS])
    parcel = together(
        parcel_of(None, *WIN),
        three,
        parcel_of(None, [4, 0]),
        parcel_of(None, [4, 1], void=True),
    )
    phone.page.goto("/carry?at=/#" + link(parcel).partition("#")[2])
    phone.tap("Пятничный клуб")
    balances = phone.find("#balances li")
    expect(balances).to_have_text(["Вера +300 ₽", "Борис −300 ₽"])
    phone.page.get_by_label(BORIS).select_option(label="Боря")
    expect(balances).to_have_text(["Вера +300 ₽", "Боря −300 ₽"])
    phone.page.get_by_label(ANNA).select_option(label="новый игрок, тёзка")
    phone.sees("Впишите новому игроку имя")
    phone.find("[name=called-анна]").fill("Анна К.")
    phone.page.keyboard.press("Enter")
    expect(phone.find("[data-preview]")).to_contain_text("Анна К.")
    phone.is_accessible()
    phone.double_tap(phone.button("Добавить в клуб"))
    phone.sees("Добавлено партий: 3")
    players = club.call("GET", f"clubs/{club.id}/players")["results"]
    assert [each["name"] for each in players] == [ANNA, "Анна К.", "Боря", VERA]


def test_an_answer_given_before_the_scripts_have_come_is_followed_too(phone, club):
    club.player("Боря")
    held = []
    phone.open(club.keys["member"])
    phone.context.route("**/who-is-who.js*", lambda route: held.append(route))
    phone.page.goto(
        "/carry?at=/#" + link(parcel_of(None, *WIN)).partition("#")[2], wait_until="commit"
    )
    phone.page.get_by_label(BORIS).select_option(label="Боря")
    expect(phone.find("#balances")).to_contain_text(BORIS)
    held.pop().continue_()
    expect(phone.find("#balances")).to_contain_text("Боря")
