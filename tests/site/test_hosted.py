"""Behind a proxy that ends TLS: `serve` on SQLite, or several web processes on PostgreSQL."""

import runpy
import shutil
import subprocess
import sys
from uuid import uuid4

import psycopg
import pytest

from tests import servers
from tests.clients import Api, page, refusal, visitor
from tests.conftest import missing
from tests.remote import RemoteClub
from tests.servers import ROOT, Caddy, Gunicorn, Server, Worker, eventually, free_port, konchinka

URL = "https://cards.example.org"


@pytest.fixture
def hosted(tmp_path, postgres, redis):
    env = {"DATABASE_URL": postgres.url, "CELERY_BROKER_URL": redis.url, "KONCHINKA_URL": URL}
    with Gunicorn(tmp_path / "data", **env) as server:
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


def setting(expression, **env):
    """Its value, in a process that has this environment."""
    program = f"import konchinka_site.settings as s; print({expression})"
    return konchinka(program=[sys.executable, "-c", program], **env).stdout.strip()


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("https://кончинка.рф", "https://xn--80apfbnbe7e.xn--p1ai"),
        ("https://Cards.Example.org:443/", URL),
        ("https://cards.example.org:8443", f"{URL}:8443"),
        ("https://cards..org", ""),
        ("cards.example.org", ""),
    ],
)
def test_the_public_address_is_read_as_a_browser_would_send_it(typed, sent):
    assert setting("s.CSRF_TRUSTED_ORIGINS[0]", KONCHINKA_URL=typed) == sent


@pytest.mark.parametrize("cores", [1, 2, 4, 8, 32])
def test_the_pools_leave_room_in_postgresqls_hundred_connections(cores):
    env = {"DATABASE_URL": "postgres:///unused", "WEB_CONCURRENCY": str(cores)}
    pool = int(setting("s.DATABASES['default']['OPTIONS']['pool']['max_size']", **env))
    assert min(15 * cores, 64) <= pool * cores <= 80


def test_gunicorn_listens_only_to_this_machine_unless_told_otherwise():
    assert runpy.run_path(ROOT / "deploy/gunicorn.conf.py")["bind"] == "127.0.0.1:8000"


@pytest.mark.soak
def test_gunicorn_refuses_to_start_with_no_broker(tmp_path):
    web = Gunicorn(tmp_path / "data")
    done = subprocess.run(web.command, env=web.env, capture_output=True, text=True, timeout=60)
    assert done.returncode != 0
    assert "standings would never update" in done.stderr


@pytest.mark.soak
def test_on_postgresql_copies_make_themselves(hosted, postgres):
    def reasons():
        names = sorted(each.name for each in hosted.folder.glob("backups/*"))
        return [name.partition("-before-")[2].removesuffix(".jsonl.gz") for name in names]

    def run(*arguments):
        done = konchinka(*arguments, **hosted.env)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def call(method, path, **options):
        return through_proxy(hosted, method, f"/api/v1/{path}", headers=key, **options)

    club = through_proxy(hosted, "POST", "/api/v1/clubs", json={"name": "Клуб"}).json()
    key = {"Authorization": f"Bearer {club['keys']['organiser']}"}
    call("POST", f"clubs/{club['id']}/players", json={"name": "Анна"})
    with Worker(hosted):
        assert eventually(reasons) == [""]
    assert call("DELETE", f"clubs/{club['id']}").status_code == 204
    (deleted,) = hosted.folder.glob("backups/*before-deletion*")
    run("restore", deleted)
    run("restore", deleted, "--overwrite")
    assert call("GET", f"clubs/{club['id']}/players").json()["results"][0]["name"] == "Анна"
    with psycopg.connect(postgres.url) as database:
        query = "SELECT name FROM django_migrations WHERE app = 'tournaments' ORDER BY id DESC"
        (last,) = database.execute(query).fetchone()
    assert "before-migration" in run("migrate", "tournaments", last)
    assert {"deletion", "restore", "migration"} <= set(reasons())


@pytest.mark.soak
def test_a_club_moves_from_its_laptop_to_the_smallest_server(own_server, tmp_path):
    """As docs/hosting.md has it, and under a Cyrillic name."""
    if not shutil.which("caddy"):
        missing("Caddy")
    club = RemoteClub(own_server)
    match = club.play(club.start(), [3, 2])
    (tmp_path / "club.gz").write_bytes(club.http.get(f"clubs/{club.id}/backup").content)
    own_server.kill()

    port = free_port()
    typed, name = f"https://клуб.localhost:{port}", "xn--90ard6a.localhost"
    server = Server(tmp_path / "server", KONCHINKA_URL=typed)
    del server.command[server.command.index("--host") : server.command.index("--port")]
    with server, Caddy(tmp_path, port, server, name) as proxy:
        assert f"http://127.0.0.1:{server.port} →" in server.log.read_text()
        here = "--data-dir", server.folder
        assert konchinka("restore", tmp_path / "club.gz", "--add", *here).returncode == 0
        link = konchinka("links", *here, KONCHINKA_URL=typed).stdout.split()[-1]
        assert link == f"https://{name}:{port}/k/{club.keys['organiser']}"

        browser = proxy.client(follow_redirects=True)
        home = browser.get(f"/k/{club.keys['organiser']}")
        assert "Пятничный клуб" in home.text
        assert home.headers["Strict-Transport-Security"] == "max-age=31536000"
        assert browser.get("/computer").status_code == 404
        browser.get(f"/clubs/{club.id}/delete")
        form = {"name": "не тот", "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        origin = {"Origin": f"https://{name}:{port}"}
        assert (
            browser.post(f"/clubs/{club.id}/delete", data=form, headers=origin).status_code == 400
        )

        club.http = proxy.client(
            "/api/v1/", headers={"Authorization": club.http.headers["Authorization"]}
        )
        assert club.play(match, *3 * [[5, 0]])["status"] == "finished"
        club.everything()  # it waits for the embedded worker
        copied = len(list(server.folder.glob("backups/*")))
        server.stop()
        assert len(list(server.folder.glob("backups/*"))) > copied > 0


def test_the_operator_can_close_club_creation(club, settings):
    settings.NEW_CLUBS = False
    assert refusal(Api().post("clubs", {"name": "Клуб"})) == (403, "clubs_closed")
    assert visitor().post("/clubs/new", {"name": "Клуб", "currency": "RUB"}).status_code == 400
    assert "data-closed" in page(visitor(), "/")
    assert refusal(Api().post("my-games", {"key": uuid4().hex})) == (403, "clubs_closed")
    assert type(club).objects.count() == 1
