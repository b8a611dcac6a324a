"""Several web processes on PostgreSQL, as they are behind a proxy that ends TLS."""

from uuid import uuid4

import pytest

from tests import servers
from tests.clients import Api, page, refusal, visitor
from tests.servers import Gunicorn, konchinka

URL = "https://cards.example.org"


@pytest.fixture
def hosted(tmp_path, postgres):
    with Gunicorn(tmp_path / "data", DATABASE_URL=postgres.url, KONCHINKA_URL=URL) as server:
        yield server


def through_proxy(server, method, path, client="203.0.113.5", headers=(), **options):
    """On a connection of its own, so that any process may get it."""
    proxy = {"Host": "cards.example.org", "X-Forwarded-Proto": "https", "X-Forwarded-For": client}
    with servers.client() as http:
        return http.request(method, server.url + path, headers=proxy | dict(headers), **options)


def test_the_deployment_check_is_clean(tmp_path):
    done = konchinka(
        "check", "--deploy", "--fail-level=WARNING", "--data-dir", tmp_path, KONCHINKA_URL=URL
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.soak
def test_behind_a_proxy_links_are_https_and_stay_out_of_the_log(hosted, postgres):
    plain = through_proxy(hosted, "GET", "/", headers={"X-Forwarded-Proto": "http"})
    assert plain.headers["Location"] == f"{URL}/"
    club = through_proxy(hosted, "POST", "/api/v1/clubs", json={"name": "Клуб"}).json()
    key = club["keys"]["organiser"]
    cookie = through_proxy(hosted, "GET", f"/k/{key}").headers["Set-Cookie"]
    assert "Secure" in cookie
    links = through_proxy(hosted, "GET", f"/clubs/{club['id']}/links", headers={"Cookie": cookie})
    assert f"{URL}/k/{key}" in links.text
    postgres.kill()
    assert through_proxy(hosted, "GET", f"/k/{key}", timeout=30).status_code == 503
    assert "/k/[key]" in hosted.log.read_text()
    assert key not in hosted.log.read_text()


@pytest.mark.soak
def test_throttles_are_shared_between_processes_and_see_the_real_client(hosted):
    def guess(client):
        key = {"Authorization": f"Bearer {uuid4().hex}"}
        return through_proxy(hosted, "GET", f"/api/v1/clubs/{uuid4()}", client, key).status_code

    # The proxy adds the real address after whatever the client itself claimed.
    assert {guess(f"198.51.100.{claimed}, 203.0.113.5") for claimed in range(200)} == {401}
    assert {guess("203.0.113.5") for _ in range(10)} == {429}
    assert guess("203.0.113.6") == 401


def test_the_operator_can_close_club_creation(club, settings):
    settings.NEW_CLUBS = False
    assert refusal(Api().post("clubs", {"name": "Клуб"})) == (403, "clubs_closed")
    assert visitor().post("/clubs/new", {"name": "Клуб", "currency": "RUB"}).status_code == 400
    assert "data-closed" in page(visitor(), "/")
    assert refusal(Api().post("my-games", {"key": uuid4().hex})) == (403, "clubs_closed")
    assert type(club).objects.count() == 1
