"""What someone meets who is already in trouble."""

import gzip
import os
import re
import resource
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from uuid import uuid4

import pytest

from tests import servers
from tests.remote import RemoteClub
from tests.servers import ROOT, Server, eventually, konchinka, migrated

pytestmark = pytest.mark.essential
DATABASE = "konchinka.sqlite3"


@pytest.fixture(scope="module")
def last_week(tmp_path_factory):
    with Server(migrated(tmp_path_factory.mktemp("rescue") / "data")) as server:
        club = RemoteClub(server)
        match = club.play(club.start(target=101), [3, 2])
        server.stop()
    return server.folder, club, match


@pytest.fixture
def folder(last_week, tmp_path):
    shutil.copy(max(last_week[0].glob("backups/*")), tmp_path / "backup")
    return shutil.copytree(last_week[0], tmp_path / "data")


def restore(folder, *flags, **how):
    return konchinka("restore", folder.parent / "backup", *flags, "--data-dir", folder, **how)


def test_a_truncated_database_is_set_aside_and_the_backup_restored(folder):
    os.truncate(folder / DATABASE, 10_000)
    done = restore(folder, "--overwrite")
    (aside,) = folder.glob(f"damaged-*/{DATABASE}")
    assert (done.returncode, aside.stat().st_size) == (0, 10_000), done.stderr
    assert "Пятничный" in konchinka("links", "--data-dir", folder).stdout


def test_what_is_confirmed_after_a_restore_under_a_running_server_is_kept(folder, last_week):
    _folder, club, match = last_week
    with Server(folder) as server:
        club.at(server).play(match, [5, 0])
        for each in folder.glob(f"{DATABASE}*"):
            each.unlink()
        assert club.health()["code"] == "data_lost"
        assert restore(folder).returncode == 0
        club.play(match, *8 * [[3, 2]])
        server.kill()
        server.start()
        assert len(club.read(match)["deals"]) == 9


def test_an_emptied_database_is_noticed_and_costs_no_backup(folder):
    (folder / DATABASE).write_bytes(b"")
    good = (backup := folder.parent / "backup").read_bytes()
    with Server(folder) as server:
        assert "missing or empty" in server.log.read_text()
        assert "left as it is" in konchinka("backup", backup, "--data-dir", folder).stderr
        assert backup.read_bytes() == good
        RemoteClub(server, "Новый")
        assert konchinka("backup", backup, "--data-dir", folder).returncode == 0
    assert [each.read_bytes() for each in folder.parent.glob("*-backup")] == [good]


def test_a_zeroed_page_is_noticed_at_the_start_and_the_latest_good_copy_offered(folder, last_week):
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        (page,) = database.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = 'scoring_entryrow'"
        ).fetchone()
    with (folder / DATABASE).open("r+b") as file:
        file.seek(4096 * (page - 1))
        file.write(bytes(4096))
    good = max(folder.glob("backups/*"))
    (folder / "backups/konchinka-2999-01-01-000000.jsonl.gz").write_bytes(b"cut")
    with Server(folder) as server:
        club = last_week[1].at(server)
        assert (club.health()["code"], str(good) in server.log.read_text()) == ("data_lost", True)
        assert restore(folder, "--overwrite").returncode == 0
        assert len(club.read(last_week[2])["deals"]) == 1
    assert "Traceback" not in server.log.read_text()


def test_a_full_disk_is_called_that_until_there_is_room_again(folder, last_week):
    """A limit on the size of files stands in for the disk."""
    _folder, club, match = last_week
    with Server(folder) as server:
        club.at(server).play(match, [3, 2])
        size = (folder / f"{DATABASE}-wal").stat().st_size
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, -1))
        deal = {"entry_id": str(uuid4()), "points": [3, 2]}
        answer = club.http.put(f"matches/{match['id']}/deals/3", json=deal)
        assert (answer.status_code, answer.json()["code"]) == (503, "disk_full")
        assert club.health()["code"] == "disk_full"
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (-1, -1))
        club.play(match, [3, 2])
        assert club.health()["database"] == "ok"
    cramped = "prlimit", "--fsize=50000", sys.executable, ROOT / "manage.py"
    assert "The disk is full" in restore(folder, "--overwrite", program=cramped).stderr


def test_backup_and_links_work_on_a_folder_that_cannot_be_written(folder):
    (folder / "secret-key").unlink()
    for each in *folder.iterdir(), folder:
        each.chmod(0o500)
    bound = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    how = {"program": [*bound, sys.executable, ROOT / "manage.py"]}
    assert "Cannot write" in konchinka("serve", "--data-dir", folder, **how).stderr
    assert "Пятничный" in konchinka("links", "--data-dir", folder, **how).stdout
    assert konchinka("backup", folder.parent / "new", "--data-dir", folder, **how).returncode == 0


def test_a_lost_secret_key_is_announced_and_people_are_told_what_to_do(folder, last_week):
    club = last_week[1]
    with Server(folder) as server, servers.client(base_url=server.url) as browser:
        browser.get(f"/k/{club.keys['member']}")
        server.kill()
        (folder / "secret-key").unlink()
        server.start()
        assert "secret-key file was lost" in server.log.read_text()
        assert "Откройте свою ссылку" in browser.get(f"/clubs/{club.id}").text


def test_a_club_is_copied_before_it_is_deleted(folder, last_week):
    with Server(folder) as server:
        club = last_week[1].at(server)
        club.play(last_week[2], [5, 0])
        club.call("DELETE", f"clubs/{club.id}")
        (copy,) = folder.glob("backups/*before-deletion*")
        assert konchinka("restore", copy, "--data-dir", folder).returncode == 0
        assert len(club.read(last_week[2])["deals"]) == 2


def test_a_link_revoked_a_moment_before_the_database_is_lost_stays_revoked(folder, last_week):
    with Server(folder) as server:
        club = last_week[1].at(server)
        old, new = club.keys["member"], replace_link(club, "member")
        server.kill()
        for each in folder.glob(f"{DATABASE}*"):
            each.unlink()
        assert "revoked here stay revoked" in restore(folder).stdout
        server.start()
        assert [status_for(club, key) for key in (old, new)] == [401, 200]


def replace_link(club, role):
    keys = club.call("GET", f"clubs/{club.id}/keys")["results"]
    (key,) = (each for each in keys if each["role"] == role)
    return club.call("POST", f"keys/{key['id']}/replacement")["key"]


def status_for(club, key):
    return club.http.get(f"clubs/{club.id}", headers={"Authorization": f"Bearer {key}"}).status_code


@pytest.mark.parametrize(
    "earlier", [b"Minutes of the meeting", gzip.compress(b'{"konchinka": 99}\n')]
)
def test_backup_keeps_a_file_that_it_cannot_read(folder, earlier):
    (target := folder.parent / "mine").write_bytes(earlier)
    for _ in range(2):
        assert konchinka("backup", target, "--data-dir", folder).returncode == 0
    assert [each.read_bytes() for each in folder.parent.glob("*-mine")] == [earlier]
    assert "Пятничный".encode() in gzip.decompress(target.read_bytes())


def test_data_that_the_stores_python_hid_is_found(last_week, tmp_path):
    package = "Packages/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0"
    shutil.copytree(last_week[0], tmp_path / package / "LocalCache/Local/konchinka")
    local = {"XDG_DATA_HOME": str(tmp_path), "KONCHINKA_DATA_DIR": ""}
    assert konchinka("migrate", **local).returncode == 0
    assert "Пятничный" in konchinka("links", "--data-dir", tmp_path / "konchinka").stdout


def test_of_two_starts_on_a_new_folder_one_serves_and_the_other_opens_it(tmp_path):
    both = [Server(tmp_path / "data", "--open", BROWSER="echo opened %s") for _ in range(2)]
    with (tmp_path / "said").open("a") as log:
        started = [subprocess.Popen(e.command, env=e.env, stdout=log, stderr=log) for e in both]
    try:
        eventually(lambda: (tmp_path / "said").read_text().count("opened http") == 2, 90)
        eventually(lambda: {each.poll() for each in started} == {0, None})
        for link in re.findall(r"opened (\S+)", (tmp_path / "said").read_text()):
            assert [servers.client().get(link).status_code for _ in range(2)] == [302, 403]
    finally:
        for each in started:
            each.kill()
