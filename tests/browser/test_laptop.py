"""This computer's page, for someone who never types a command."""

import gzip
from uuid import uuid4

import httpx
import pytest
from playwright.sync_api import expect

from tests import servers
from tests.remote import RemoteClub

LAPTOP = 1280, 720


@pytest.mark.soak
def test_a_phone_gets_in_the_database_is_lost_and_the_club_comes_back(phones, own_server):
    desk = phones(own_server, size=LAPTOP)
    desk.page.goto(own_server.page_link)
    desk.sees("Ни один телефон")
    desk.is_accessible()
    httpx.Client(transport=httpx.HTTPTransport(local_address="127.0.0.2")).get(own_server.url)
    desk.sees("Подключился 1 телефон")
    club = RemoteClub(own_server)
    match = club.play(club.start(), [3, 2])
    for step in "Выключить", "Выключить":
        desk.tap(step)
    assert own_server.process.wait(30) == 0
    own_server.start()
    phone = phones(own_server).join(club, match)
    phone.call("5–0", "1–4")
    phone.is_saved()

    own_server.kill()
    for copy in sorted(own_server.folder.glob("backups/*"))[::-1]:
        if gzip.decompress(copy.read_bytes()).count(b'{"points"') > 1:
            copy.unlink()  # the laptop was quicker to copy them than this test to lose them
    for each in own_server.folder.glob("konchinka.sqlite3*"):
        each.unlink()
    own_server.start()
    assert desk.page.goto("/computer").status == 403
    desk.page.goto(own_server.page_link)
    desk.sees("Пропало из базы данных, но сохранилось в копии: Пятничный клуб")
    desk.tap("Больше не предлагать")
    desk.sees("12 месяцев")
    desk.tap("Не менять")
    desk.tap("Восстановить последнюю копию")
    desk.sees("Игроки: 2 · Партии: 1")
    desk.is_accessible()
    desk.tap("Восстановить")
    desk.sees("Отозванные здесь ссылки остаются отозванными")
    phone.sees("Сервер вернулся к более ранней копии")
    phone.tap("Отправить снова")
    phone.is_saved()
    assert [side["total"] for side in club.read(match)["sides"]] == [9, 6]
    with desk.context.expect_page() as opened:
        desk.tap("Открыть")
    expect(opened.value.locator("h1")).to_have_text("Пятничный клуб")


@pytest.mark.soak
def test_a_downloaded_copy_is_restored_once_and_phones_offer_what_it_lacks(phones, own_server):
    club, desk = RemoteClub(own_server), phones(own_server, size=LAPTOP)
    old = club.play(club.start(), [3, 2])
    desk.page.goto(own_server.page_link)
    copy = download_copy(desk)
    other, new = RemoteClub(own_server, "Другой"), club.play(club.start(), [5, 0], [4, 1])
    first, second = (phones(own_server).join(club, each) for each in (old, new))
    first.tap("Отменить")
    first.is_saved()
    first.lose_signal()
    first.call("1–4")

    desk.tap("Восстановить…")
    desk.find("[type=file]").set_input_files(copy)
    desk.tap("Посмотреть, что в ней")
    desk.sees("Останутся как есть: Другой")
    stale = desk.context.new_page()
    stale.goto(desk.page.url)
    desk.tap("Восстановить")
    desk.sees("Восстановлено")
    first.find_signal()
    for phone in first, second:
        phone.tap("Отправить снова")
        phone.is_saved()
    stale.get_by_role("button", name="Восстановить").click()
    expect(stale.get_by_role("alert")).to_contain_text("копию уже восстановили")
    assert [[side["total"] for side in club.read(m)["sides"]] for m in (old, new)] == [
        [1, 4],
        [9, 1],
    ]
    assert other.call("GET", f"clubs/{other.id}")["name"] == "Другой"


def restore(desk, backup):
    desk.page.goto("/computer/restore")
    desk.find("[type=file]").set_input_files(backup)
    desk.tap("Посмотреть, что в ней")
    desk.tap("Восстановить")
    desk.sees("Восстановлено")


def download_copy(desk):
    with desk.page.expect_download() as saved:
        desk.tap("Скачать копию")
    return saved.value.path()


@pytest.mark.soak
def test_a_phone_offers_the_matches_that_a_copy_lacks_with_no_need_to_open_them(phones, own_server):
    club, desk, phone = RemoteClub(own_server), phones(own_server, size=LAPTOP), phones(own_server)
    desk.page.goto(own_server.page_link)
    older = download_copy(desk)
    for _ in range(2):
        phone.open(club.keys["member"], f"/matches/{club.start()['id']}")
        phone.call("5–0", "5–0", "5–0")
        phone.is_saved()
    newer = download_copy(desk)

    def offered_at_the_club():
        phone.page.goto(f"/clubs/{club.id}")
        return expect(phone.find("#waiting .match-card"))

    offered_at_the_club().to_have_count(0)
    restore(desk, older)
    offered_at_the_club().to_have_count(2)
    restore(desk, newer)
    offered_at_the_club().to_have_count(0)


@pytest.mark.soak
def test_a_match_begun_while_the_club_was_lost_is_sent_once_it_is_back(phones, own_server):
    club, desk, phone = RemoteClub(own_server), phones(own_server, size=LAPTOP), phones(own_server)
    match = club.play(club.start(), *3 * [[5, 0]])
    desk.page.goto(own_server.page_link)
    copy = download_copy(desk)
    phone.open(club.keys["member"], f"/matches/{match['id']}").is_saved()
    own_server.stop()
    phone.tap("Ещё партию")
    phone.call("3–2")
    for each in own_server.folder.glob("konchinka.sqlite3*"):
        each.unlink()
    own_server.start()
    phone.sees("Нужна действующая ссылка")
    desk.page.goto(own_server.page_link)
    restore(desk, copy)
    phone.is_saved()
    assert len(club.call("GET", f"clubs/{club.id}/matches")["results"]) == 2


@pytest.mark.soak
def test_a_quick_game_played_while_the_club_was_lost_is_taken_into_it(phones, own_server):
    club = RemoteClub(own_server)
    club.play(club.start(), *3 * [[5, 0]])
    own_server.stop()
    for each in own_server.folder.glob("konchinka.sqlite3*"):
        each.unlink()
    own_server.start()
    key = uuid4().hex
    club.call("POST", "my-games", key=key)
    (found,) = RemoteClub(own_server, made={"id": "", "keys": {"organiser": key}}).call(
        "GET", "home"
    )["clubs"]
    stray = RemoteClub(own_server, made={"id": found["id"], "keys": {"organiser": key}})
    match = stray.play(stray.start(["Борис", "Вера"]), [3, 2])
    own_server.stop()
    own_server.start()

    desk = phones(own_server, size=LAPTOP)
    desk.page.goto(own_server.page_link)
    desk.sees("сохранилось в копии: Пятничный клуб")
    desk.tap("Восстановить…")
    desk.sees("без пропавшего клуба")
    desk.tap("Восстановить последнюю копию")
    desk.sees("Останутся как есть: Мои игры")
    desk.tap("Восстановить")
    with desk.page.expect_navigation(url=lambda url: "take" in url):
        desk.tap("Перенести в клуб…")
    desk.is_accessible()
    desk.tap("Перенести в клуб")
    desk.sees("Партии перенесены в «Пятничный клуб»")
    assert club.points(match) == [[3, 2]]
    assert len(club.call("GET", f"clubs/{club.id}/players")["results"]) == 3


def test_only_its_link_opens_the_page_wherever_the_request_comes_from(server, client):
    local = servers.client(base_url=server.url, headers={"Host": "localhost"})
    for page in "", "/copy", "/restore", "/stop", "/open/made.up":
        assert local.get(f"/computer{page}").status_code == 403
        assert client.get(f"/computer{page}").status_code == 404  # not under `serve`
