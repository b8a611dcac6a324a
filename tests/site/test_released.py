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
RELEASES = ["0.1.0", "0.2.0", "0.3.0"]


def still_holds(old, new):
    """A later release may add fields."""
    if isinstance(old, dict):
        return all(key in new and still_holds(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(still_holds, old, new))
    return old == new


def without_what_0_3_0_changed(answers):
    """`dues` became offers of cash, and a charge names who shares it."""
    for answer in answers.values():
        for row in [answer, *answer.get("results", ())]:
            row.pop("settled", None)
            if row.get("kind") == "charge":
                del row["working"]
        for due in answer.get("dues") or ():
            due |= {"amount": "0.00", "paid": "0.00"}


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
        for answer in then["answers"].values():
            answer.pop("text", None)  # a message for the chat is dated today
        if release < "0.3.0":
            without_what_0_3_0_changed(then["answers"])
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


@pytest.mark.parametrize("release", RELEASES)
def test_its_past_is_in_the_log_and_its_tournaments_have_guests(tmp_path, release):
    then = json.loads((RELEASED / release / "shown.json").read_text(encoding="utf-8"))
    from_database(RELEASED / release, tmp_path / "data")
    with Server(tmp_path / "data") as server:
        club = RemoteClub(server, made=then["club"])
        log = club.call("GET", f"clubs/{club.id}/log")["results"]
        cups = club.call("GET", f"clubs/{club.id}/tournaments")["results"]
        assert all(club.board(cup)["guest_key"] for cup in cups)
    assert [row["at"] for row in log] == sorted((row["at"] for row in log), reverse=True)
    known = {"club.founded", "match.finished", "deal.corrected", "tournament.finished"}
    assert known <= {row["action"] for row in log}
    (payment,) = [row for row in log if row["action"] == "payment.recorded"]
    assert payment["text"] == "Отмечена оплата: Борис → Анна, 12,50\xa0₽"
    assert (payment["role"], payment["by"]) == ("organiser", None)


def test_the_first_releases_amounts_are_pinned_as_it_read_them(tmp_path):
    from_database(RELEASED / "0.1.0", tmp_path / "data")
    with closing(sqlite3.connect(tmp_path / "data/konchinka.sqlite3", isolation_level=None)) as db:
        db.execute("UPDATE scoring_club SET currency = 'HUF'")
        assert konchinka("migrate", "--data-dir", tmp_path / "data").returncode == 0
        assert db.execute("SELECT decimals FROM scoring_club").fetchall() == [(0,)]


def test_places_were_given_at_the_finish_that_an_earlier_release_stored(tmp_path):
    from_database(RELEASED / "0.2.0", tmp_path / "data")
    with closing(sqlite3.connect(tmp_path / "data/konchinka.sqlite3", isolation_level=None)) as db:
        query = "SELECT id, {} FROM tournaments_tournament WHERE status = 'finished' ORDER BY id"
        finishes = db.execute(query.format("finished_at")).fetchall()
        assert konchinka("migrate", "--data-dir", tmp_path / "data").returncode == 0
        assert db.execute(query.format("decided_at")).fetchall() == finishes != []


@given(games())
def test_the_migration_gives_any_entry_the_points_that_the_first_release_did(game):
    takers = importlib.import_module("scoring.migrations.0004_pin_points_and_decimals").takers
    (rules, sides, written), sheet = game, replay(game)
    for (body, _struck), line in zip(written, sheet.lines, strict=True):
        assert tuple(map(takers(body, rules.cards_tie).count, range(sides))) == line.points


TWO_COLUMNS = "^[0-9]{1,2}(,[0-9]{1,2})?$"


def accepts_columns(pattern):
    return all(re.match(pattern, each) for each in ("0", "99", "1,2", "10,99"))


def lost(old, new, path=""):
    """Of a schema. Wording may change, a choice may grow, and a request may need less."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in sorted(old.keys() - {"description", "additionalProperties", "x-spec-enum-id"}):
            gives_more = (key, path.endswith("/entry_id")) == ("nullable", True)
            needs_less = key == "required" and re.search("Input|Change|requestBody", path)
            is_wider = key in new and old[key] == TWO_COLUMNS and accepts_columns(new[key])
            if not (gives_more or needs_less or is_wider):
                yield from lost(old[key], new.get(key), f"{path}/{key}")
    elif isinstance(old, list) and isinstance(new, list):
        for each in old:
            if all(any(lost(each, other)) for other in new):
                yield f"{path}/{each.get('name') if isinstance(each, dict) else each}"
    elif old != new:
        yield path or "/"


# Each is in the changelog, with its upgrade step.
GONE = re.compile(r"/(parameters/ask|settlement_version|rerouted|refund|settled|revives/default)$")
NEVER_SENT = "/similar/properties/pay_to"


@pytest.mark.parametrize("release", RELEASES)
def test_the_schema_has_lost_nothing(release):
    then = json.loads(gzip.decompress((RELEASED / release / "openapi.json.gz").read_bytes()))
    gone = lost(then, ok(Api().get("schema")))
    assert [path for path in gone if not (GONE.search(path) or path.endswith(NEVER_SENT))] == []
    assert list(lost(then, then | {"paths": {}})) != []
