"""What users stored with a release opens, whole, in this one."""

import gzip
import importlib
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given

from tests.clients import Api, ok
from tests.engine.strategies import games, replay
from tests.remote import RemoteClub
from tests.servers import Server, konchinka

RELEASED = Path(__file__).parent.parent / "released"
RELEASES = ["0.1.0", "0.2.0"]


def still_holds(old, new):
    """A later release may add fields."""
    if isinstance(old, dict):
        return all(key in new and still_holds(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(still_holds, old, new))
    return old == new


def correct_dues(answers):
    """0.1.0 went on asking for a match that had been paid for in the settlement."""
    for match in answers.values():
        if match.get("pooled"):
            match["dues"][0]["amount"] = "137.50"


def from_database(release, folder):
    folder.mkdir()
    packed = (release / "konchinka.sqlite3.gz").read_bytes()
    (folder / "konchinka.sqlite3").write_bytes(gzip.decompress(packed))


def from_backup(release, folder):
    assert konchinka("restore", release / "backup.jsonl.gz", "--data-dir", folder).returncode == 0


@pytest.mark.parametrize("unpack", [from_database, from_backup])
@pytest.mark.parametrize("release", RELEASES)
def test_it_shows_what_it_showed_and_takes_the_next_deal(tmp_path, release, unpack):
    then = json.loads((RELEASED / release / "shown.json").read_text(encoding="utf-8"))
    unpack(RELEASED / release, tmp_path / "data")
    with Server(tmp_path / "data") as server:
        club = RemoteClub(server, made=then["club"])
        now = club.everything()
        if release == "0.1.0":
            correct_dues(then["answers"])
        assert [
            path for path, old in then["answers"].items() if not still_holds(old, now[path])
        ] == []
        playing, *_ = club.call("GET", f"clubs/{club.id}/matches?status=playing")["results"]
        assert len(club.play(playing, [3, 2])["deals"]) == len(playing["deals"]) + 1


@pytest.mark.parametrize("release", RELEASES)
def test_nothing_is_derived_otherwise_than_it_was(tmp_path, release):
    from_database(RELEASED / release, tmp_path / "data")
    done = konchinka("rebuild", "--data-dir", tmp_path / "data")
    assert done.stdout.endswith("put right: 0\n"), done.stdout + done.stderr


def test_the_first_releases_amounts_are_pinned_as_it_read_them(tmp_path):
    from_database(RELEASED / "0.1.0", tmp_path / "data")
    with closing(sqlite3.connect(tmp_path / "data/konchinka.sqlite3", isolation_level=None)) as db:
        db.execute("UPDATE scoring_club SET currency = 'HUF'")
        assert konchinka("migrate", "--data-dir", tmp_path / "data").returncode == 0
        assert db.execute("SELECT decimals FROM scoring_club").fetchall() == [(0,)]


@given(games())
def test_the_migration_gives_any_entry_the_points_that_the_first_release_did(game):
    takers = importlib.import_module("scoring.migrations.0004_pin_points_and_decimals").takers
    (rules, sides, written), sheet = game, replay(game)
    for (body, _struck), line in zip(written, sheet.lines, strict=True):
        assert tuple(map(takers(body, rules.cards_tie).count, range(sides))) == line.points


def lost(old, new, path=""):
    """Of a schema. Wording may change, a choice may grow, and a request may need less."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old.keys() - {"description", "additionalProperties", "x-spec-enum-id"}:
            gives_more = (key, path.endswith("/entry_id")) == ("nullable", True)
            needs_less = key == "required" and re.search("Input|Change|requestBody", path)
            if not (gives_more or needs_less):
                yield from lost(old[key], new.get(key), f"{path}/{key}")
    elif isinstance(old, list) and isinstance(new, list):
        yield from (path for each in old if all(any(lost(each, other)) for other in new))
    elif old != new:
        yield path or "/"


@pytest.mark.parametrize("release", RELEASES)
def test_the_schema_has_lost_nothing(release):
    then = json.loads(gzip.decompress((RELEASED / release / "openapi.json.gz").read_bytes()))
    assert list(lost(then, ok(Api().get("schema")))) == []
    assert list(lost(then, then | {"paths": {}})) != []
