"""Real servers, each in its own process on a spare loopback port."""

import os
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from functools import cache, partial
from pathlib import Path
from uuid import uuid4

import httpx
import psycopg

ROOT = Path(__file__).parent.parent
SETTINGS = {"DJANGO_SETTINGS_MODULE", "DATABASE_URL", "CELERY_BROKER_URL", "SECRET_KEY", "BROWSER"}
# With this, each of some eighty programs that the tests start would compile our code afresh.
SETTINGS.add("PYTHONDONTWRITEBYTECODE")


# Nothing here speaks TLS, and loading the certificates would cost each client 20 ms.
client = partial(httpx.Client, trust_env=False, verify=False)
PROBE = client(headers={"Connection": "close"})


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


def eventually(check, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


def clean_environment(**env):
    kept = {name: value for name, value in os.environ.items() if name not in SETTINGS}
    kept["WAKEPY_FAKE_SUCCESS"] = "1"  # the desktop that runs the tests is left alone
    return kept | env


def konchinka(*arguments, program=(sys.executable, ROOT / "manage.py"), **env):
    command = [*program, *map(str, arguments)]
    env = clean_environment(**env)
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)


class Process:
    """A program that runs inside a `with`, and can be killed and started again."""

    env = user = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command, env=self.env, user=self.user, stdout=log, stderr=log
            )
        try:
            # Only against a hang: on a busy machine the demo takes a minute to play its matches.
            eventually(lambda: self.process.poll() is not None or self.is_up(), 240)
        except AssertionError:
            self.kill()
            raise
        assert self.process.poll() is None, self.log.read_text()

    def kill(self):
        self.process.kill()
        self.process.wait()


@cache
def blank_database():
    """Migrating takes as long as the rest of a start, so it is done once."""
    with tempfile.TemporaryDirectory() as folder:
        assert konchinka("migrate", "--data-dir", folder).returncode == 0
        with closing(sqlite3.connect(f"{folder}/konchinka.sqlite3")) as database:
            return database.serialize()


def migrated(folder):
    folder.mkdir()
    (folder / "konchinka.sqlite3").write_bytes(blank_database())
    return folder


class Server(Process):
    def __init__(self, folder, *arguments, program=(sys.executable, ROOT / "manage.py"), **env):
        self.folder, self.port, self.env = folder, free_port(), clean_environment(**env)
        self.url = f"http://127.0.0.1:{self.port}"
        self.log, self.program = folder.with_suffix(".log"), program
        where = ["--host", "127.0.0.1", "--port", str(self.port), "--data-dir", folder]
        self.command = [*program, "serve", *where, *arguments]

    def stop(self):
        self.process.terminate()
        assert self.process.wait(60) == 0, self.log.read_text()

    @property
    def page_link(self):
        """The latest that it printed."""
        return re.findall(r"/computer/open/\S+", self.log.read_text())[-1]

    def is_up(self):
        try:
            return PROBE.get(f"{self.url}/healthz").status_code in {200, 503}
        except httpx.TransportError:
            return False


class Worker(Process):
    def __init__(self, server):
        self.env, self.log = server.env, server.folder.with_suffix(f".{uuid4().hex}.log")
        self.command = [*server.program, "worker", "--data-dir", server.folder]

    def is_up(self):
        return "Ctrl+C" in self.log.read_text()


class Redis(Process):
    def __init__(self, folder):
        self.port, self.log = free_port(), folder / "redis.log"
        self.url = f"redis://127.0.0.1:{self.port}/0"
        where = ["--bind", "127.0.0.1", "--port", str(self.port), "--dir", folder]
        self.command = ["redis-server", *where, "--save", ""]

    def is_up(self):
        with socket.socket() as probe:
            return not probe.connect_ex(("127.0.0.1", self.port))


class Postgres(Process):
    """It will not run as root, so under root it runs as `nobody`, in a folder of its own."""

    def __init__(self):
        self.user = "nobody" if os.geteuid() == 0 else None
        self.folder, self.port = Path(tempfile.mkdtemp()), free_port()
        self.log, data = self.folder / "postgres.log", self.folder / "data"
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        if self.user:
            shutil.chown(self.folder, self.user)
        initdb = [postgres_program("initdb"), "--no-sync", "-E", "UTF8", "-U", "postgres", data]
        subprocess.run(initdb, user=self.user, cwd=self.folder, check=True, capture_output=True)
        where = ["-h", "127.0.0.1", "-p", str(self.port), "-k", self.folder]
        self.command = [postgres_program("postgres"), "-D", data, *where]

    def __exit__(self, *error):
        self.kill()
        shutil.rmtree(self.folder)

    def is_up(self):
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True

    def kill(self):
        self.process.send_signal(signal.SIGQUIT)  # as a crash, but it takes its children with it
        self.process.wait()


def postgres_program(name):
    return shutil.which(name) or max(
        Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=None
    )


class Gunicorn(Server):
    """Several web processes, started as in the Dockerfile."""

    def __init__(self, folder, **env):
        super().__init__(folder, SECRET_KEY=uuid4().hex * 2, KONCHINKA_DATA_DIR=str(folder), **env)
        subprocess.run([*self.program, "migrate", "-v0"], env=self.env, check=True)
        options = ["-c", ROOT / "deploy/gunicorn.conf.py", "--bind", f"127.0.0.1:{self.port}"]
        self.command = [sys.executable, "-m", "gunicorn", *options]

    def kill(self):
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()


def copy_of_the_code(folder):
    """For a test to change. Gives the program that runs it."""
    for name in "engine", "scoring", "tournaments", "konchinka_site", "templates":
        shutil.copytree(ROOT / name, folder / name)
    return sys.executable, shutil.copy(ROOT / "manage.py", folder)


class Caddy(Process):
    """The project's Caddyfile, on a spare port with a certificate of Caddy's own."""

    def __init__(self, folder, port, upstream, name="localhost"):
        self.url, self.log = f"https://{name}:{port}", folder / "caddy.log"
        config = folder / "Caddyfile"
        local = "{\nadmin off\nskip_install_trust\nauto_https disable_redirects\n"
        local += "default_bind 127.0.0.1\n"
        config.write_text((ROOT / "deploy/Caddyfile").read_text().replace("{\n", local, 1))
        self.env = clean_environment(
            KONCHINKA_URL=self.url, KONCHINKA_UPSTREAM=f"127.0.0.1:{upstream.port}"
        )
        self.env |= dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder))
        self.command = ["caddy", "run", "--config", config]

    def client(self, path="", **options):
        """It asks for Caddy by its public name, which no resolver need know."""
        return client(base_url=self.url + path, transport=ToLoopback(verify=False), **options)

    def is_up(self):
        try:
            return self.client().get("/healthz").status_code in {200, 503}
        except httpx.TransportError:
            return False


class ToLoopback(httpx.HTTPTransport):
    def handle_request(self, request):
        local = httpx.Request(
            request.method,
            request.url.copy_with(host="127.0.0.1"),
            headers=request.headers,
            stream=request.stream,
            extensions=request.extensions | {"sni_hostname": request.url.raw_host.decode()},
        )
        return super().handle_request(local)
