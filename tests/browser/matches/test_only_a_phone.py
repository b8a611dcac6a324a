"""Starting, scoring and adding up with no server, and carrying the matches to a club afterwards."""

import gzip
import re
from datetime import UTC, datetime, time, timedelta
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.browser.matches.test_two_phones import matches
from tests.clients import totals
from tests.factories import NAMES
from tests.servers import konchinka


def play_three_matches(phone):
    """Анна wins 150, loses 30 to Борис by a stop, and then wins 100 from him and 150 from Вера."""
    phone.start(NAMES[:2], "10")
    phone.call("5–0", "5–0", "5–0")
    phone.tap("Ещё партию")
    phone.call("1–4")
    phone.mode("stop")
    phone.record()
    phone.tap("Назад")
    phone.start(NAMES[:3])
    for side in 0, 1, 0, 0:
        phone.enter_awards(side, side, [side], [side])
    expect(phone.find(".match .evening ol li")).to_have_text(
        ["Анна2 из 3+370 ₽", "Борис1 из 3−220 ₽", "Вера0 из 1−150 ₽"]
    )
    phone.tap(phone.find(".match .evening summary"))
    expect(phone.find(".match .evening ul li")).to_have_text(
        ["Борис → Анна220 ₽", "Вера → Анна150 ₽"]
    )


def balances(club):
    return [row["amount"] for row in club.call("GET", f"clubs/{club.id}/settlement")["balances"]]


def test_with_the_server_off_three_matches_are_played_and_then_reach_one_club(phones, own_server):
    phone = phones(own_server, host="127.0.0.1")
    phone.page.goto("/")
    phone.has_installed()
    own_server.kill()
    phone.page.reload()
    phone.sees("Сервер не отвечает")
    play_three_matches(phone)
    phone.menu("Правила и судья")
    phone.sees("Спросить судью")
    phone.page.goto("/")
    phone.sees("могут их стереть")
    phone.tap("Прошлые партии")
    expect(phone.find(".match-card").nth(1).locator("li")).to_contain_text(["Анна1", "Борис4"])
    phone.tap("Назад")
    own_server.start()
    expect(phone.page.get_by_text("Сервер не отвечает")).to_be_hidden()
    expect(phone.page.get_by_text(re.compile("отправки"))).to_have_count(0)
    (club,) = phone.page.request.get("/api/v1/home").json()["clubs"]
    played = phone.page.request.get(f"/api/v1/clubs/{club['id']}/matches").json()["results"]
    assert [totals(match) for match in played] == [[15, 5, 0], [1, 4], [15, 0]]


@pytest.fixture(scope="module")
def pocket_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    done = konchinka("pocket", folder / "friends/cards", "--data-dir", folder / "data")
    assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture
def pocket(pocket_folder, phones):
    """A phone on a static host, which has the site under a path. Loopback counts as HTTPS."""
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=pocket_folder)
    ) as host:
        Thread(target=host.serve_forever, args=[0.05]).start()
        host.port = host.server_port
        phone = phones(host, host="127.0.0.1")
        phone.host, phone.asked = host, []
        phone.context.on(
            "request", lambda request: phone.asked.append((request.method, request.url))
        )
        phone.page.goto("/friends/cards/")
        yield phone
        host.shutdown()


def test_the_pocket_site_is_small(pocket_folder):
    files = [path for path in (pocket_folder / "friends").rglob("*") if path.is_file()]
    assert 50_000 < sum(len(gzip.compress(path.read_bytes())) for path in files) < 150_000


def test_the_pocket_site_shows_a_picture_and_no_time_that_nobody_gave(pocket):
    pocket.start(NAMES[:2])
    pocket.menu("Итог с бумаги")
    pocket.award("totals", 0).fill("15")
    pocket.award("totals", 1).fill("7")
    pocket.page.get_by_label("Дата").fill("2024-03-15")
    pocket.record()
    pocket.tap("Этот счёт — в чат")
    expect(pocket.find(".picture img")).not_to_have_js_property("naturalWidth", 0)
    pocket.page.keyboard.press("Escape")
    pocket.tap("Назад")
    pocket.tap("Прошлые партии")
    expect(pocket.find(".match-card header b")).to_have_text("15 марта")


def test_the_pocket_site_needs_no_host_sends_nothing_and_is_carried_to_a_club_once(pocket, club):
    pocket.has_installed()
    pocket.sees("может их стереть")
    errors = pocket.context.new_cdp_session(pocket.page).send("Page.getInstallabilityErrors")
    assert {error["errorId"] for error in errors["installabilityErrors"]} <= {"in-incognito"}
    pocket.host.shutdown()
    pocket.host.server_close()
    pocket.page.reload()
    play_three_matches(pocket)
    assert {
        (method, url.startswith(f"{pocket.origin}/friends/cards/")) for method, url in pocket.asked
    } == {("GET", True)}
    club.player("Боря")
    for turn in range(2):
        pocket.page.goto("/friends/cards/")
        pocket.tap("Перенести партии в клуб")
        pocket.find("#pasted").fill(f"{club.http.base_url.join('/k/')}{club.keys['member']}")
        pocket.tap(pocket.page.get_by_role("button", name="Перенести", exact=True))
        if not turn:
            pocket.page.get_by_label("Борис").select_option(label="Боря")
            expect(pocket.find("#balances")).to_contain_text("Боря")
            pocket.is_accessible()
            pocket.tap("Добавить в клуб")
        pocket.sees("Добавлять нечего" if turn else "Добавлено партий: 3")
    assert (len(matches(club)), balances(club)) == (3, ["370.00", "-150.00", "-220.00"])


def test_the_pocket_site_remembers_its_language(pocket):
    pocket.tap("English")
    pocket.sees("Start the match")
    pocket.page.goto("/friends/cards/")
    pocket.tap("Rules and referee")
    pocket.sees("Ask the referee")


def test_its_rules_page_keeps_the_matchs_house_rules_in_another_language(pocket):
    pocket.tap(pocket.find("[data-rules] summary"))
    pocket.find("[name=target]").fill("21")
    pocket.start(NAMES[:2])
    pocket.menu("Правила и судья")
    pocket.tap("English")
    pocket.sees("Whoever reaches 21 first")


def test_deals_that_wait_for_an_address_that_has_gone_are_carried_as_a_file(phones, club):
    match, old = club.play(club.start(), [4, 1]), phones()
    old.join(club, match).lose_signal()
    old.call("3–2")
    old.menu("Партии на этом телефоне")
    old.tap("Перенести партии в клуб")
    with old.page.expect_download() as saved:
        old.tap("Файлом")
    new = phones(host="127.0.0.1").open(club.keys["member"])
    new.menu("Перенести партии с телефона")
    new.find("[type=file]").set_input_files(saved.value.path())
    new.tap("Показать")
    new.tap("Добавить в клуб")
    new.sees("Изменено партий: 1")
    old.tap("Назад")
    old.sees("отправки")
    old.find_signal()
    expect(old.page.get_by_text("отправки")).to_have_count(0)
    assert totals(club.read(match)) == [7, 3]


def test_a_home_page_opened_before_the_first_match_starts_in_the_same_club(phone):
    phone.page.goto("/")
    stale, phone.page = phone.page, phone.context.new_page()
    phone.page.goto("/")
    for page, names in (phone.page, NAMES[:2]), (stale, NAMES[2:]):
        phone.page = page
        phone.start(names)
        phone.is_saved()
    (club,) = phone.page.evaluate("fetch('/api/v1/home').then((answer) => answer.json())")["clubs"]
    assert club["name"] == "Мои игры"


def test_over_plain_http_with_no_server_the_sheet_stays_and_says_why(phone, club):
    phone.join(club, club.play(club.start(), [4, 1])).lose_signal()
    phone.sees("Не закрывайте и не обновляйте")
    phone.tap("Назад")
    phone.sees("Сервер не отвечает, поэтому")
    phone.shows(4, 1)
    assert (
        phone.page.evaluate("getComputedStyle(document.documentElement).overscrollBehaviorY")
        == "none"
    )


def test_a_match_that_arrives_next_day_is_dated_when_it_was_played(phones, club):
    phone, yesterday = phones(host="127.0.0.1"), datetime.now(UTC) - timedelta(days=1)
    phone.open(club.keys["member"], "/").has_installed()
    phone.page.route("**/api/**", lambda route: route.abort())
    phone.page.clock.set_system_time(yesterday)
    phone.page.goto("/sheet")
    phone.start(NAMES[:2])
    phone.call("5–0", "5–0", "5–0")
    phone.page.unroute("**/api/**")
    phone.is_saved()
    assert abs(datetime.fromisoformat(matches(club)[0]["finished_at"]) - yesterday) < timedelta(
        minutes=5
    )


def test_a_refused_start_says_why_and_keeps_what_was_typed_even_in_another_language(phone):
    phone.page.goto("/")
    for names, stake, cause in [
        (["Анна"], "", "от 2 до 4"),
        (["Анна", "АННА"], "", "дважды"),
        (["Анна", "Борис"], "1,000", "1000 или 1"),
    ]:
        phone.start(names, stake)
        phone.sees(cause)
    phone.tap(phone.find("[data-rules] summary"))
    phone.find("[name=target]").fill("21")
    phone.find("[name=currency]").select_option("EUR")
    expect(phone.find("[data-rules] summary small")).to_have_text("до 21")
    expect(phone.find("[data-unit]")).to_have_text("€")
    phone.tap("English")
    expect(phone.page.get_by_label("Player 2")).to_have_value("Борис")
    expect(phone.find("#names [aria-pressed=true]")).to_have_text("1Анна")


def test_an_ending_shows_its_payout_first_and_chooses_nobody_by_itself(phone, club):
    match = club.play(club.start(NAMES[:3]), [2, 1, 0])
    phone.join(club, match).mode("stop")
    expect(phone.find(".outcome span")).to_have_text(["Борис → Анна 10 ₽", "Вера → Анна 20 ₽"])
    phone.mode("claim")
    for award in "side", "two_of_clubs":
        phone.tap(phone.award(award, 0))
    expect(phone.find(".outcome span")).to_have_text(["Борис → Анна 140 ₽", "Вера → Анна 150 ₽"])
    phone.is_accessible()
    phone.mode("concede")
    expect(phone.find(".choices [aria-pressed=true]")).to_have_count(0)
    assert club.read(match)["status"] == "playing"


def test_partners_who_share_a_first_name_are_told_apart(phone, club):
    phone.join(club, club.start(["Анна Петрова", "Борис", "Анна Соколова", "Глеб"], partners=True))
    expect(phone.find(".player:has(.deals) .name")).to_have_text("Анна П.")


def test_a_phone_in_another_time_zone_dates_a_match_as_its_club_does(phones, club):
    yesterday = datetime.now(UTC).date() - timedelta(days=1)
    late = datetime.combine(yesterday, time(20, 30), UTC)  # next morning in Vladivostok
    players = [club.player("Анна"), club.player("Борис")]
    match = club.call(
        "POST", f"clubs/{club.id}/matches", players=players, started_at=late.isoformat()
    )
    phone = phones(timezone_id="Asia/Vladivostok").open(match["table_key"], "/")
    phone.sees("23:30")
    phone.find(".match-card").click()
    expect(phone.find("header time")).to_have_text(f"{yesterday:%d.%m.%Y}")
