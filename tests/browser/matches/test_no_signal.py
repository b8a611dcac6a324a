"""A sheet whose server is out of reach, or no longer lets it in."""

from playwright.sync_api import expect

from tests.browser.phone import LAN_NAME
from tests.factories import NAMES
from tests.remote import RemoteClub
from tests.servers import eventually


def test_a_deal_whose_answer_is_lost_is_one_deal(phone, club):
    match, lost = club.start(), []

    def lose_the_answer(route):
        cookies = "; ".join(f"{each['name']}={each['value']}" for each in phone.context.cookies())
        headers = route.request.headers | {"cookie": cookies}
        headers.pop("origin", None)
        url = route.request.url.replace(LAN_NAME, "127.0.0.1")
        lost.append(route.fetch(url=url, headers=headers).status)
        route.abort()

    phone.join(club, match).page.route("**/deals/1", lose_the_answer, times=2)
    phone.call("3–2")
    phone.is_saved()
    assert (lost, club.points(match)) == ([201, 200], [[3, 2]])


def test_three_deals_with_no_signal_are_saved_once_and_in_order(phone, club):
    match = club.start()
    phone.join(club, match).lose_signal()
    phone.call("3–2", "0–5", "4–1")
    phone.shows(7, 8)
    phone.sees("3 сдачи ждут отправки")
    phone.find_signal()
    phone.is_saved()
    assert club.points(match) == [[3, 2], [0, 5], [4, 1]]


def test_with_no_server_players_undo_finish_see_the_payout_and_play_again(phones, own_server):
    club, phone = RemoteClub(own_server), phones(own_server)
    phone.join(club, club.start()).is_saved()
    own_server.kill()
    phone.call("5–0", "0–5")
    phone.tap("Отменить")
    phone.call("5–0", "4–1", "3–2")
    phone.sees("(15 − 3) × 10 ₽ = 120 ₽")
    phone.tap("Ещё партию")
    phone.call("1–4")
    own_server.start()
    phone.is_saved()
    second, first = club.call("GET", f"clubs/{club.id}/matches")["results"]
    assert (first["payouts"][0]["amount"], club.points(second)) == ("120.00", [[1, 4]])


def test_a_queue_is_sent_from_any_page_after_the_tab_was_closed(phone, club):
    match = club.start()
    phone.join(club, match).lose_signal()
    phone.call("3–2")
    phone.page.close()
    phone.find_signal()
    phone.context.new_page().goto("/")
    eventually(lambda: club.points(match) == [[3, 2]])


def test_a_wifi_login_page_is_not_taken_for_the_server(phone, club):
    match = club.start()
    phone.join(club, match).page.route("**/api/**", lambda route: route.fulfill(body="<h1>Log in"))
    with phone.page.expect_response("**/deals/1"):
        phone.call("3–2")
    phone.sees("1 сдача ждёт отправки")
    phone.page.unroute("**/api/**")
    phone.is_saved()
    assert club.points(match) == [[3, 2]]


def test_any_json_from_our_server_is_an_answer_and_none_from_another_is(phone, club):
    phone.open(club.keys["member"], f"/clubs/{club.id}/players")
    ask = """async (path) => {
        const { src } = document.querySelector("[type=module]");
        const { ask } = await import(new URL("../common/server.js", src));
        return (await ask("GET", path))?.body ?? null;
    }"""
    assert phone.page.evaluate(ask, f"clubs/{club.id}/payments") == {"results": [], "next": None}
    phone.page.route("**/payments", lambda route: route.fulfill(json={"id": "1", "code": "ok"}))
    assert phone.page.evaluate(ask, f"clubs/{club.id}/payments") is None


def play_offline_and_lose_the_link(phone, club):
    key = club.call("POST", f"clubs/{club.id}/keys", role="member")
    phone.open(key["key"], "/").find("#typed").wait_for()
    phone.lose_signal()
    phone.start(NAMES[:2], "10")
    phone.call("5–0", "5–0", "4–1", "3–2")
    club.call("DELETE", f"keys/{key['id']}")
    phone.find_signal()
    phone.sees("Это не записалось")
    phone.shows(17, 3)


def test_a_match_whose_link_was_revoked_keeps_its_score_until_a_new_link_sends_it(phone, club):
    play_offline_and_lose_the_link(phone, club)
    phone.is_accessible()
    phone.double_tap(phone.button("Удалить"))
    phone.sees("Удалить эту партию со всеми сдачами?")
    phone.tap("Не менять")
    phone.page.reload()
    phone.shows(17, 3)
    phone.open(club.keys["member"])
    listed = f"clubs/{club.id}/matches?status=finished"
    eventually(lambda: club.call("GET", listed)["results"])


def test_it_is_deleted_only_after_a_yes(phone, club):
    play_offline_and_lose_the_link(phone, club)
    phone.tap("Удалить")
    phone.tap("Да, удалить")
    phone.sees("Новая партия")
    expect(phone.page.get_by_text("отправки")).to_have_count(0)
