import gzip
import sqlite3
from contextlib import closing

import pytest
from django.apps import apps

from konchinka_site.backups.tables import APPS
from tests.clients import Api, refusal, visitor
from tests.factories import NAMES, ClubFactory
from tests.faults.scorers import Scorers
from tests.remote import RemoteClub
from tests.servers import Server, eventually, konchinka
from tests.site.world import furnish
from tournaments.ladder import ratings


def lines(backup):
    return gzip.decompress(backup.read_bytes()).decode().splitlines()


def run(*arguments, **env):
    done = konchinka(*arguments, **env)
    assert done.returncode == 0, done.stderr
    return done.stdout


def refused(*arguments):
    done = konchinka(*arguments)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    return done.stderr


@pytest.fixture(scope="module")
def laptop(tmp_path_factory):
    """A stopped server with one club, what the club showed, and a backup taken while serving."""
    folder = tmp_path_factory.mktemp("laptop")
    with Server(folder / "data") as server:
        club = RemoteClub(server)
        club.furnish()
        shown = club.everything()
        run("backup", folder / "backup", "--data-dir", server.folder)
    return club, shown, folder / "backup"


@pytest.mark.soak
def test_a_club_moves_to_postgresql_and_back_whole_with_its_links(laptop, postgres, tmp_path):
    club, shown, backup = laptop
    hosted = {"DATABASE_URL": postgres.url, "KONCHINKA_DATA_DIR": str(tmp_path / "hosted")}
    run("restore", backup, **hosted)
    with Server(tmp_path / "hosted", **hosted) as server:
        assert club.at(server).everything() == shown
        run("backup", tmp_path / "again", **hosted)
        club.play(club.start(), [3, 2])
    run("restore", tmp_path / "again", "--data-dir", tmp_path / "home")
    with Server(tmp_path / "home") as server:
        assert club.at(server).everything() == shown


@pytest.mark.soak
def test_restore_overwrites_or_adds_only_when_told_to(laptop, own_server):
    backup, here = laptop[2], ("--data-dir", own_server.folder)
    RemoteClub(own_server, "Другой")
    assert "Not in the file: Другой. --add keeps" in refused("restore", backup, *here)
    run("restore", backup, "--add", *here)
    assert run("links", *here).count("/k/") == 2
    assert "Пятничный клуб. --add --overwrite" in refused("restore", backup, "--add", *here)
    club = laptop[0].at(own_server)
    match = "matches/" + laptop[1][f"clubs/{club.id}/matches"]["results"][0]["id"]
    etag = club.http.get(match).headers["ETag"]
    said = run("restore", backup, "--overwrite", *here)
    (safety,) = own_server.folder.glob("backups/*before-restore*")
    assert all(each in said for each in ("Другой", str(safety), f": {own_server.folder}\n"))
    assert "Другой" in "".join(lines(safety))
    assert club.http.get(match).headers["ETag"] != etag
    assert "Другой" not in run("links", *here)
    assert laptop[0].at(own_server).everything() == laptop[1]


def rewritten(change):
    return lambda backup: gzip.compress("\n".join(change(lines(backup))).encode())


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda backup: backup.read_bytes()[:-3], "cut off"),
        (lambda backup: b"", "cut off"),
        (lambda backup: b"name\nAnna\n", "not a Konchinka backup"),
        (rewritten(lambda rows: rows[:-1]), "cut off"),
        (rewritten(lambda rows: [*rows[:-1], rows[-1].replace(": ", ": 1")]), "cut off"),
        (rewritten(lambda rows: [rows[0].replace(": 1", ": 2", 1), *rows[1:]]), "newer release"),
        (rewritten(lambda rows: [rows[0].replace("0001", "9001"), *rows[1:]]), "newer release"),
    ],
)
def test_a_bad_file_is_refused_before_anything_changes(laptop, tmp_path, spoil, cause):
    (tmp_path / "bad").write_bytes(spoil(laptop[2]))
    assert cause in refused(
        "restore", tmp_path / "bad", "--overwrite", "--data-dir", tmp_path / "d"
    )
    assert not (tmp_path / "d/konchinka.sqlite3").exists()


def test_a_missing_file_or_folder_gets_one_line(laptop, tmp_path):
    assert "No such file" in refused("restore", tmp_path / "none", "--data-dir", tmp_path / "d")
    assert "no data" in refused("backup", tmp_path / "out", "--data-dir", tmp_path / "d")
    assert "No such file" in refused(
        "backup", tmp_path / "a/b", "--data-dir", laptop[2].parent / "data"
    )


@pytest.mark.soak
@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_a_backup_taken_under_load_is_of_one_moment(request, tmp_path, database):
    env = {"DATABASE_URL": request.getfixturevalue(database).url} if database == "postgres" else {}
    with Server(tmp_path / "data", **env) as server:
        club = RemoteClub(server)
        club.start(NAMES)
        with Scorers(club, clients=3, deals=5000) as scorers:
            eventually(lambda: scorers.acknowledged)
            run("backup", tmp_path / "backup", "--data-dir", server.folder, **env)
            assert scorers.stop() < 5000
    run("restore", tmp_path / "backup", "--data-dir", tmp_path / "copy")
    with closing(sqlite3.connect(tmp_path / "copy/konchinka.sqlite3")) as copy:
        stored = copy.execute("SELECT sum(version - 1) FROM scoring_match").fetchone()
        assert stored == copy.execute("SELECT count(*) FROM scoring_entryrow").fetchone() != (0,)


@pytest.mark.soak
def test_a_backup_of_an_older_shape_is_migrated(tmp_path):
    link = run("newclub", "Старый", "--data-dir", tmp_path / "old")
    run("migrate", "tournaments", "zero", "--data-dir", tmp_path / "old")
    run("backup", tmp_path / "backup", "--data-dir", tmp_path / "old")
    assert "tournaments" not in lines(tmp_path / "backup")[0]
    run("restore", tmp_path / "backup", "--data-dir", tmp_path / "new")
    assert run("links", "--data-dir", tmp_path / "new") == link


def row_counts():
    models = (model for app in APPS for model in apps.get_app_config(app).get_models())
    return {model: model.objects.count() for model in models}


def test_an_organiser_downloads_all_of_their_club_and_can_delete_it(db):
    furnish(other := ClubFactory())
    ratings.compute(other.pk)
    others = row_counts()
    furnish(club := ClubFactory())
    ratings.compute(club.pk)
    text = gzip.decompress(Api(club).get(f"clubs/{club.pk}/backup").getvalue()).decode()
    assert text.count("\n[") == sum(row_counts().values()) - sum(others.values())
    assert str(other.pk) not in text
    api, browser, page = Api(club), visitor(club), f"/clubs/{club.pk}/delete"
    assert browser.post(page, {"name": "другой"}).status_code == 400
    assert browser.post(page, {"name": club.name.upper()}).status_code == 302
    assert row_counts() == others
    assert refusal(api.get(f"clubs/{club.pk}")) == (401, "no_key")
