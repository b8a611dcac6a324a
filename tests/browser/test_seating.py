"""Every phone in a hall is sent the same, and shows what concerns its owner, with no reload."""

from playwright.sync_api import expect

from tests.factories import ANNA, BORIS, NAMES


def as_player(phone, club, name, path):
    cookie = {"name": f"me-{club.id.replace('-', '')[:12]}", "value": club.player(name)}
    phone.context.add_cookies([cookie | {"url": phone.origin}])
    return phone.open(club.keys["member"], path)


def test_a_phone_with_no_name_is_asked_once_the_sign_up_is_over(phone, club):
    body = {"name": "Кубок", "format": "swiss", "entrants": [*map(club.player, NAMES)]}
    cup = club.call("POST", f"clubs/{club.id}/tournaments", sign_up=True, **body)
    phone.open(club.keys["member"], f"/tournaments/{cup['id']}").sees("Ваше имя")
    expect(phone.find(".asking")).to_have_count(0)
    club.call("POST", f"tournaments/{cup['id']}/rounds", number=1)
    phone.sees("Где я сижу?")
    expect(phone.find(".door")).to_be_hidden()
    club.call("POST", f"tournaments/{cup['id']}/entrants", player=club.player("Олег"))
    phone.tap(phone.find(".asking").get_by_text("Олег"))
    expect(phone.find(".seat")).to_contain_text("со следующего тура")
    expect(phone.find(".asking")).to_be_hidden()


def test_a_latecomer_is_followed_from_the_door_to_their_result(phone, club):
    cup = club.tournament(NAMES[:3], format="swiss")
    path, seat = f"tournaments/{cup['id']}", phone.find(".seat")
    as_player(phone, club, "Олег", f"/{path}").sees("Вас нет в списке")
    club.call("POST", f"{path}/entrants", player=club.player("Олег"))
    expect(seat).to_contain_text("со следующего тура")
    club.play_tables(cup)
    tables = club.call("POST", f"{path}/rounds", number=2)["tables"]
    (own,) = (each for each in tables if club.player("Олег") in each["players"])
    expect(seat).to_contain_text(f"Ваш стол: {own['number']}")
    expect(seat.locator(".button")).to_have_attribute("href", f"/matches/{own['match']}")
    phone.is_accessible()
    club.paper({"id": own["match"]}, [15, 3])
    expect(seat).to_contain_text("Ваш стол доиграл")
    expect(phone.find("#top .mine")).to_contain_text("Олег")


def test_the_standings_are_the_best_eight_and_ones_own_row(phone, club):
    cup = club.tournament([f"Игрок {number}" for number in range(20)], format="swiss")
    club.play_tables(cup)
    loser = cup["tables"][0]["players"][1]
    name = next(name for name, player in club.players.items() if player == loser)
    as_player(phone, club, name, f"/tournaments/{cup['id']}")
    expect(phone.find("#top tr").last.locator("> *")).to_have_text(["11", name, "0"])
    expect(phone.find("#top tr")).to_have_count(9)


def test_a_partner_finds_their_pairs_table(phone, club):
    people = [*map(club.player, NAMES)]
    body = {"format": "knockout", "pairs": [people[:2], people[2:]], "rules": {"partners": True}}
    cup = club.call("POST", f"clubs/{club.id}/tournaments", name="Кубок", **body)
    as_player(phone, club, BORIS, f"/tournaments/{cup['id']}").sees("Вы в списке")
    club.call("POST", f"tournaments/{cup['id']}/rounds", number=1)
    expect(phone.find(".seat .sides > li")).to_have_text(["АннаБорис", "ВераГлеб"])


def test_whoever_would_be_taken_off_the_list_is_named_first(phone, club):
    people = [*map(club.player, NAMES)]
    body = {"format": "knockout", "pairs": [people[:2], people[2:]], "rules": {"partners": True}}
    cup = club.call("POST", f"clubs/{club.id}/tournaments", name="Кубок", sign_up=True, **body)
    as_player(phone, club, BORIS, f"/tournaments/{cup['id']}")
    expect(phone.find(".seat")).to_contain_text("Анна + Борис")
    asked = []
    phone.page.once("dialog", lambda question: (asked.append(question.message), question.dismiss()))
    phone.tap("Вычеркнуть меня")
    assert "Анна + Борис" in asked[0]


def test_the_clubs_home_takes_up_a_tournament_that_starts_and_drops_it_at_its_end(phone, club):
    def look_again():
        phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    as_player(phone, club, ANNA, f"/clubs/{club.id}").sees("Сейчас")
    cup = club.tournament(NAMES[:2], format="knockout")
    look_again()
    expect(phone.find(".seat bdi")).to_have_text([ANNA, BORIS])
    club.play_tables(cup)
    expect(phone.find(".seat")).to_have_count(0)
    look_again()
    expect(phone.find("[data-seating]")).to_have_count(0)
    expect(phone.find(".lost")).to_be_hidden()
