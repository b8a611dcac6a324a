"""Real servers, each in its own process on a spare loopback port."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path
from uuid import uuid4

import httpx

from tests.factories import NAMES

ROOT = Path(__file__).parent.parent
SETTINGS = {"DJANGO_SETTINGS_MODULE", "DATABASE_URL", "CELERY_BROKER_URL", "SECRET_KEY"}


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
    return {name: value for name, value in os.environ.items() if name not in SETTINGS} | env


def konchinka(*arguments, **env):
    command = [sys.executable, ROOT / "manage.py", *map(str, arguments)]
    env = clean_environment(**env)
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)


class Process:
    """A program that runs inside a `with`, and can be killed and started again."""

    env = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(self.command, env=self.env, stdout=log, stderr=log)
        eventually(lambda: self.process.poll() is not None or self.is_up(), 60)
        assert self.process.poll() is None, self.log.read_text()

    def kill(self):
        self.process.kill()
        self.process.wait()


class Server(Process):
    def __init__(self, folder, *arguments, program=(sys.executable, ROOT / "manage.py"), **env):
        self.folder, self.port, self.env = folder, free_port(), clean_environment(**env)
        self.url = f"http://127.0.0.1:{self.port}"
        self.log, self.program = folder.with_suffix(".log"), program
        where = ["--host", "127.0.0.1", "--port", str(self.port), "--data-dir", folder]
        self.command = [*program, "serve", *where, *arguments]

    def is_up(self):
        try:
            return httpx.get(f"{self.url}/healthz", trust_env=False, verify=False).is_success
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


class RemoteClub:
    """A club on a real server, through the API."""

    def __init__(self, server, name="Пятничный клуб"):
        self.http = httpx.Client(base_url=f"{server.url}/api/v1/", trust_env=False, timeout=30)
        made = self.call("POST", "clubs", name=name)
        self.id, self.keys, self.players = made["id"], made["keys"], {}
        self.http.headers["Authorization"] = f"Bearer {self.keys['organiser']}"

    def call(self, method, path, **body):
        response = self.http.request(method, path, json=body or None)
        assert response.is_success, response.text
        return response.content and response.json()

    def player(self, name):
        if name not in self.players:
            self.players[name] = self.call("POST", f"clubs/{self.id}/players", name=name)["id"]
        return self.players[name]

    def start(self, names=NAMES[:2], amount="10", **rules):
        players, stake = list(map(self.player, names)), {"kind": "per_point", "amount": amount}
        return self.call(
            "POST", f"clubs/{self.id}/matches", players=players, rules=rules, stake=stake
        )

    def read(self, match):
        return self.call("GET", f"matches/{match['id']}")

    def play(self, match, *points):
        match = self.read(match)
        for called in points:
            line = f"matches/{match['id']}/deals/{len(match['deals']) + 1}"
            match = self.call("PUT", line, entry_id=str(uuid4()), points=called)
        return match

    def paper(self, match, totals):
        return self.call(
            "PUT", f"matches/{match['id']}/result", entry_id=str(uuid4()), totals=totals
        )

    def tournament(self, names, **options):
        """With its first round open."""
        body = {"name": "Кубок", "entrants": list(map(self.player, names)), **options}
        made = self.call("POST", f"clubs/{self.id}/tournaments", **body)
        return self.call("POST", f"tournaments/{made['id']}/rounds", number=1)

    def board(self, tournament):
        return self.call("GET", f"tournaments/{tournament['id']}")

    def play_tables(self, tournament):
        """The first seat wins at every table that is playing."""
        for table in self.board(tournament)["tables"]:
            if table["status"] == "playing":
                sides = len(table["players"]) - len(table["absent"])
                self.call("PUT", f"tables/{table['id']}/totals", totals=[15, 11, 7, 3][:sides])
