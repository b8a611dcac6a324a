"""What users stored with a release opens, whole, in this one."""

import gzip
import json
from pathlib import Path

import pytest

from tests.remote import RemoteClub
from tests.servers import Server, konchinka

RELEASED = Path(__file__).parent.parent / "released"


def still_holds(old, new):
    """A later release may add fields."""
    if isinstance(old, dict):
        return all(key in new and still_holds(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(still_holds, old, new))
    return old == new


def from_database(release, folder):
    folder.mkdir()
    packed = (release / "konchinka.sqlite3.gz").read_bytes()
    (folder / "konchinka.sqlite3").write_bytes(gzip.decompress(packed))


def from_backup(release, folder):
    assert konchinka("restore", release / "backup.jsonl.gz", "--data-dir", folder).returncode == 0


@pytest.mark.parametrize("unpack", [from_database, from_backup])
@pytest.mark.parametrize("release", ["0.1.0"])
def test_it_shows_what_it_showed_and_takes_the_next_deal(tmp_path, release, unpack):
    then = json.loads((RELEASED / release / "shown.json").read_text(encoding="utf-8"))
    unpack(RELEASED / release, tmp_path / "data")
    with Server(tmp_path / "data") as server:
        club = RemoteClub(server, made=then["club"])
        now = club.everything()
        assert [
            path for path, old in then["answers"].items() if not still_holds(old, now[path])
        ] == []
        playing, *_ = club.call("GET", f"clubs/{club.id}/matches?status=playing")["results"]
        assert len(club.play(playing, [3, 2])["deals"]) == len(playing["deals"]) + 1
