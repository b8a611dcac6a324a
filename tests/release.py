"""`python -m tests.release` adds what this version's users store to `tests/released/`."""

import gzip
import json
import os
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from playwright.sync_api import sync_playwright

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.browser import chromium  # noqa: E402
from tests.browser.phone import Phone  # noqa: E402
from tests.factories import NAMES  # noqa: E402
from tests.remote import RemoteClub  # noqa: E402
from tests.servers import ROOT, Server, konchinka  # noqa: E402

PAST = "Дата;Анна;Борис\n15.03.2024;15;11\n16.03.2024;9;16"
OPENING_BALANCES = "Вера;250\nГлеб;-250"


def furnished_club(server):
    club = RemoteClub(server)
    for subject, text in ("matches", PAST), ("balances", OPENING_BALANCES):
        club.http.post(f"clubs/{club.id}/{subject}/import", content=text).raise_for_status()
    listed = club.call("GET", f"clubs/{club.id}/players")["results"]
    club.players = {player["name"]: player["id"] for player in listed}
    club.furnish()
    club.call("POST", f"clubs/{club.id}/keys", role="helper", label="Второй стол")
    club.call("PUT", f"clubs/{club.id}/evening/players/{club.player('Глеб')}", state="resting")
    club.call("PUT", f"matches/{club.paper(club.start(NAMES[2:]), [15, 8])['id']}/void")
    return club


def phone_storage(server, club):
    """A match with a struck deal, its rematch and a draft, none of which has been sent."""
    with sync_playwright() as playwright:
        phone = Phone(chromium.launch(playwright), server)
        phone.open(club.keys["member"], "/").find("#typed").wait_for()
        phone.lose_signal()
        phone.start(["Дарья", "Егор"], "10")
        phone.call("4–1", "2–3")
        phone.tap(phone.find(".undo"))
        phone.call("5–0", "5–0", "5–0")
        phone.tap(phone.find(".summary .primary"))
        phone.call("3–2")
        phone.tap("4–1")
        stored = phone.page.evaluate("({...localStorage})")
        return {"rematch": phone.page.url[-36:], "localStorage": dict(sorted(stored.items()))}


def write_json(path, value):
    path.write_text(json.dumps(value, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")


def main():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    release = ROOT / "tests/released" / project["version"]
    release.mkdir()  # an earlier release's data is never replaced
    with TemporaryDirectory() as temporary, Server(Path(temporary) / "data") as server:
        club = furnished_club(server)
        write_json(release / "phone.json", phone_storage(server, club))
        shown = {"club": {"id": club.id, "keys": club.keys}, "answers": club.everything()}
        write_json(release / "shown.json", shown)
        schema = json.dumps(club.call("GET", "schema"))
        (release / "openapi.json.gz").write_bytes(gzip.compress(schema.encode()))
        server.stop()
        backup = release / "backup.jsonl.gz"
        konchinka("backup", backup, "--data-dir", server.folder).check_returncode()
        with closing(sqlite3.connect(server.folder / "konchinka.sqlite3")) as database:
            (release / "konchinka.sqlite3.gz").write_bytes(gzip.compress(database.serialize()))


if __name__ == "__main__":
    main()
