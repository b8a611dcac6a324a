"""A club with 18 long names and one of everything, and a walk through all of its pages."""

import re
from functools import cache
from uuid import uuid4

from tests import servers
from tests.factories import parcel_of
from tests.remote import RemoteClub
from tests.scoring.carrying.parcels import link
from tests.site.world import routes

LONG_NAMES = [
    "Александр Иванов",
    "Александр Ильин",
    "Константин Преображенский",
    "Анастасия Рождественская",
    "Владислав Воскресенский",
    "Екатерина Добровольская",
    "Маргарита Вишневецкая",
    "Вячеслав Краснопёров",
    "Елизавета Соколовская",
    "Станислав Мирошниченко",
    "Валентина Пономаренко",
    "Святослав Белозерский",
    "Александра Чернышевская",
    "Ростислав Благовещенский",
    "Кристина Михайловская",
    "Иннокентий Смоктунович",
    "Бабушка Зина",
    "Анна-Мария Салтыкова",
]
RIGHT_TO_LEFT = "שרה כהן"
COMPUTER = {
    "computer": "/computer",
    "computer-restore": "/computer/restore",
    "computer-stop": "/computer/stop",
}
# A link, /carry and a tournament's /rounds show a page only at times: see `answers`.
NOT_PAGES = re.compile(r"/(api|k|t|healthz|language|carry)\b|.*(\.|/(rounds|seating)$)")


def furnish(club):
    """The ids that its pages take, and further pages by name."""
    names, path = LONG_NAMES, f"clubs/{club.id}"
    for first in range(0, 16, 4):
        club.paper(club.start(names[first : first + 4], amount="1500"), [15, 11, 7, 3])
    playing = club.play(club.start(names[:4]), [2, 1, 1, 1], [0, 0, 5, 0])
    finished = club.play(club.start(names[16:]), *3 * [[5, 0]])
    club.play(club.start(names[4:8], partners=True), [3, 2])
    club.call("POST", f"{path}/payments", **finished["payouts"][0] | {"amount": "20"})
    rent = {"title": "Аренда", "to": club.player(names[0]), "amount": "5000"}
    club.call("POST", f"{path}/charges", **rent, among=list(map(club.player, names)))
    club.call("PATCH", f"players/{club.player(names[0])}", pay_to="+7 900 000-00-00, Сбербанк")
    season = club.call("POST", f"{path}/seasons", name="Осень", best=1)
    for _evening in range(2):
        over = club.tournament(names, format="swiss", table_size=4, rounds=1, buy_in="500")
        club.play_tables(over)
    cup = club.tournament(names, format="swiss", table_size=4, rounds=1, playoff=8, buy_in="50")
    club.play_tables(cup)
    cup = club.call("POST", f"tournaments/{cup['id']}/rounds", number=2)
    club.call("POST", f"{path}/settlement/announcement")
    past = f"Дата;{names[0]};{names[1]}\n15.03.2024;15;11".encode()
    ids = {
        "import": club.http.post(f"{path}/matches/import", content=past).json()["id"],
        "tournament": cup["id"],
        "table": next(each for each in cup["tables"] if each["status"] == "playing")["id"],
        "season": season["id"],
        "number": 2,
        "club": club.id,
        "match": playing["id"],
        "player": club.player(names[2]),
        "key": club.call("GET", f"{path}/keys")["results"][0]["id"],
    }
    further = {
        "finished-match": f"/matches/{finished['id']}",
        "finished-tournament": f"/tournaments/{over['id']}",
        "nowhere": "/nowhere",
    }
    return ids, further


def furnish_other_tournaments(club, cup):
    """Pages by name: those for the organiser, and those for a player's or a guest's key."""
    names, path = [*LONG_NAMES[:15], RIGHT_TO_LEFT], f"clubs/{club.id}/tournaments"
    people = list(map(club.player, names))
    coming = {"starts_at": "2099-01-09T19:00", "place": "Библиотека на Петроградской", "seats": 10}
    coming |= {"buy_in": "500", "fixed_tables": {people[3]: 1}, "apart": [people[4:7]]}
    draft = club.call(
        "POST", path, name="Зима", format="swiss", entrants=people[3:], sign_up=True, **coming
    )
    for player in people[4:6]:
        club.call("PUT", f"tournaments/{draft['id']}/entrants/{player}", arrived=True)
    rules = {"format": "swiss", "rules": {"partners": True}, "minutes": 40}
    pairs = [people[at : at + 2] for at in range(0, len(people), 2)]
    paired = club.call("POST", path, name="Парный кубок", pairs=pairs, **rules)
    first, second, *_ = club.call("POST", f"tournaments/{paired['id']}/rounds", number=1)["tables"]
    club.paper({"id": first["match"]}, [15, 9])
    club.play({"id": second["match"]}, [3, 2])
    penalty = {"id": str(uuid4()), "player": people[2], "points": -4, "note": "Опоздание"}
    club.call("POST", f"tournaments/{paired['id']}/adjustments", **penalty)
    double = club.tournament(names[-7:], format="double_knockout")
    club.play_tables(double)
    final = club.tournament(names[:4], format="knockout", third_place=True, buy_in="100000")
    for _round in range(2):
        club.play_tables(final)
    kinds = {"draft": draft, "pairs": paired, "double-knockout": double, "podium": final}
    paths = {name: f"/tournaments/{each['id']}" for name, each in kinds.items()}
    desk = {f"desk-{name}": path for name, path in paths.items()}
    desk |= {f"wall-{name}": f"{path}/screen" for name, path in paths.items()}
    for end in "check-in", "seat-requests", "edit":
        desk[f"desk-draft-{end}"] = f"{paths['draft']}/{end}"
    desk["desk-pairs-slips"] = f"{paths['pairs']}/slips"
    desk["desk-pairs-standings"] = f"{paths['pairs']}/standings"
    player = {f"player-{name}": path for name, path in paths.items()}
    left = club.tournament(names[:6], format="swiss")
    club.call("POST", f"tournaments/{left['id']}/withdrawals", player=people[2])
    player["player-with-no-table"] = f"/tournaments/{left['id']}"
    player["player-draft-sign-up"] = f"{paths['draft']}/sign-up"
    ends = {"seat": "", "hall": "/hall", "bill": "/bill"}
    guest = {f"guest-{name}": f"/tournaments/{cup}{end}" for name, end in ends.items()}
    return desk, player, guest


def submit(phone, button):
    with phone.page.expect_navigation():
        phone.find(button).first.click()


def answers(phone, club, draft):
    """Pages that an address alone does not show. Each is brought on show, and its name given."""
    page, names, home = phone.page, LONG_NAMES, f"/clubs/{club.id}"
    phone.context.clear_cookies()
    page.goto(home)
    yield "no-key"
    page.set_extra_http_headers({"User-Agent": "WhatsApp"})
    phone.open(club.keys["member"])
    page.set_extra_http_headers({})
    yield "invitation"

    phone.open(club.board({"id": draft.rpartition("/")[2]})["guest_key"], draft)
    yield "announcement"
    phone.find("#name").fill(names[16])
    submit(phone, ".door .card button")
    yield "sign-up-answered"

    phone.open(club.keys["organiser"], f"{home}/me")
    submit(phone, f"main button:has-text('{names[4]}')")
    page.goto(draft)
    phone.find("[data-poster]").first.click()
    phone.find("dialog img").wait_for()
    yield "announcement-picture"
    page.goto(f"{draft}/check-in")
    submit(phone, ".dock .primary")
    yield "not-arrived-question"
    page.goto(f"{home}/players")
    phone.find("main [name=name]").fill("Константин")
    submit(phone, "form:has([name=name]) button")
    yield "namesake-question"

    pasted = {
        "matches": f"Дата;{names[2]};Ильин Александр\n13/03/2024;15;11\n;15;15\nвчера;15;1",
        "balances": f"Имя;Баланс\n{names[2]};120500,5\n{names[3]};-120500,5\n{names[4]};?",
    }
    for kind, cells in pasted.items():
        page.goto(f"{home}/{kind}/import")
        phone.find("#pasted").fill(cells)
        phone.find("#who").wait_for()
        yield f"{kind}-import-preview"

    empty = RemoteClub(club.server, "Клуб любителей кончинки на Петроградской")
    phone.open(empty.keys["organiser"])
    yield "empty-club"
    for end in "settle", "tournaments", "results", "ladder":
        page.goto(f"/clubs/{empty.id}/{end}")
        yield f"empty-{end}"
    parcel = link(parcel_of(None, *3 * [[5, 0, 0]], names=[*names[2:4], "Святослав"]))
    page.goto(f"/carry#{parcel.partition('#')[2]}")
    yield "carry-choose-club"
    phone.tap("Пятничный клуб")
    phone.find("#balances").wait_for()
    yield "carry-preview"


def rescues(phone, club):
    """This computer's pages for restoring a copy, and for taking a quick game into a club."""
    key = uuid4().hex
    club.call("POST", "my-games", key=key)
    stray = RemoteClub(club.server, made={"id": "", "keys": {"organiser": key}})
    stray.id = stray.call("GET", "home")["clubs"][0]["id"]
    stray.start(LONG_NAMES[2:6])
    phone.page.goto(f"/computer/clubs/{stray.id}/take-in")
    yield "computer-take-in"
    copy = club.http.get(f"clubs/{club.id}/backup").content
    phone.page.goto("/computer/restore")
    phone.find("[type=file]").set_input_files({"name": "copy", "mimeType": "", "buffer": copy})
    submit(phone, "form > .primary")
    yield "computer-restore-preview"


@cache
def owners_cookies(server):
    """The link to this computer's page works once, and a server outlives a tour."""
    return dict(servers.client().get(server.url + server.page_link).cookies)


def tour(phone, club, only=""):
    """Opens each page, as the organiser and then as others, and gives its name."""

    def visit(pages):
        for name, path in pages.items():
            if re.search(only, name):
                assert phone.page.goto(path).ok or name == "nowhere", path
                phone.find("h1:visible").first.wait_for()
                yield name

    def pick(shown):
        for name in shown:
            if re.search(only, name):
                phone.find("h1:visible").first.wait_for()
                yield name

    def become(key, cup):
        phone.context.clear_cookies()
        phone.open(key, f"/tournaments/{cup}/me")
        with phone.page.expect_navigation():
            phone.page.get_by_role("button", name=LONG_NAMES[2]).click()

    ids, further = furnish(club)
    cup = ids["tournament"]
    pages = {
        re.sub(r"/{\w+}", "", route).strip("/").replace("/", "-") or "home": route.format(**ids)
        for route in routes()
        if not NOT_PAGES.match(route)
    }
    become(club.keys["organiser"], cup)
    yield from visit(pages | further)

    desk, player, guest = furnish_other_tournaments(club, cup)
    yield from visit(desk)
    become(club.keys["member"], cup)
    yield from visit(player)
    become(club.board({"id": cup})["guest_key"], cup)
    yield from visit(guest)
    yield from pick(answers(phone, club, desk["desk-draft"]))

    for name, value in owners_cookies(club.server).items():
        phone.context.add_cookies([{"name": name, "value": value, "url": phone.origin}])
    yield from visit(COMPUTER)
    yield from pick(rescues(phone, club))
