"""What a phone gains over HTTPS or on localhost."""

import pytest
from playwright.sync_api import expect

from tests.remote import RemoteClub
from tests.servers import Server, copy_of_the_code, migrated


@pytest.fixture
def release(tmp_path):
    with Server(migrated(tmp_path / "data"), program=copy_of_the_code(tmp_path)) as server:
        yield server


def test_a_match_reopens_with_no_server_and_a_new_release_keeps_the_queue(phones, release):
    club, phone = RemoteClub(release), phones(release, host="127.0.0.1")
    match = club.play(club.start(), [4, 1])
    phone.join(club, match)
    (old,) = phone.has_installed()
    release.kill()
    phone.page.reload()
    phone.call("3–2")
    phone.page.goto("/")
    expect(phone.find(".match-card li")).to_have_text(["Анна7", "Борис3"])
    phone.tap(phone.find(".match-card"))
    phone.sees("1 сдача ждёт отправки")

    with (release.folder.parent / "konchinka_site/static/common/app.js").open("a") as script:
        script.write('document.documentElement.dataset.release = "new";')
    release.start()
    phone.page.reload()
    phone.is_saved()
    assert phone.find("html").get_attribute("data-release") == "new"
    assert len(phone.has_installed(f"!names.includes('{old}')")) == 1
    assert len(club.read(match)["deals"]) == 2


def test_the_page_that_stands_in_for_a_club_says_when_the_server_has_it_no_more(phones, club):
    phone = phones(host="127.0.0.1").open(club.keys["member"])
    phone.has_installed()
    club.call("DELETE", f"clubs/{club.id}")
    phone.context.route(f"**/clubs/{club.id}", lambda route: route.abort(), times=1)
    phone.page.goto(f"/clubs/{club.id}")
    phone.sees("Этот клуб не открывается")
    phone.tap("Узнать почему")
    phone.sees("или клуб удалён")


def test_chromium_finds_the_app_installable(phones, club):
    phone = phones(host="127.0.0.1").join(club, club.start())
    phone.has_installed()
    devtools = phone.context.new_cdp_session(phone.page)
    assert devtools.send("Page.getAppManifest")["manifest"]["name"] == "Кончинка"
    errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}


def test_the_screen_is_kept_awake_until_the_match_ends(phones, club):
    phone = phones(host="127.0.0.1")
    # A headless browser has no screen to keep.
    phone.page.add_init_script("""navigator.wakeLock.request = async () => {
        window.awake = true;
        return { release: () => (window.awake = false) };
    }""")
    phone.join(club, club.play(club.start(), [5, 0], [5, 0])).is_saved()
    assert phone.page.evaluate("awake") is True
    phone.call("5–0")
    phone.sees("выигрывает")
    assert phone.page.evaluate("awake") is False


def test_a_wake_lock_that_needs_a_tap_is_asked_for_again(phones, club):
    phone = phones(host="127.0.0.1")
    phone.page.add_init_script("""addEventListener("pointerdown", () => (window.tapped = true));
    navigator.wakeLock.request = async () => {
        if (!window.tapped) throw new DOMException("", "NotAllowedError");
        window.awake = true;
    }""")
    phone.join(club, club.start()).is_saved()
    assert not phone.page.evaluate("window.awake")
    phone.tap("3–2")
    assert phone.page.evaluate("window.awake")


def test_an_app_takes_a_pasted_link_even_if_it_does_not_say_that_it_is_installed(phones, club):
    phone = phones()
    phone.page.goto("/")
    phone.tap(phone.page.get_by_text("Вставить ссылку"))
    for text in "привет", f"Заходи: {phone.origin}/k/{club.keys['member']}.":
        phone.find("#link").fill(text)
        phone.tap("Открыть")
        phone.sees("Это не ссылка" if text == "привет" else "Пятничный клуб")
