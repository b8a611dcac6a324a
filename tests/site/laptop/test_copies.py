import gzip
import subprocess
import sys
import tracemalloc
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from konchinka_site.backups import copies, folder, reading, retention, schedule, workspace, writing
from konchinka_site.backups.folder import Copy, Reason
from scoring.common.problems import Problem
from scoring.models import Club
from tests.clients import Api, page, refusal, visitor
from tests.factories import ClubFactory, start_match

pytestmark = pytest.mark.usefixtures("laptop")
NEW_YEAR = datetime(2026, 1, 1, tzinfo=UTC)


def thinned(moments, kept=()):
    """What is left after a copy at each of those moments."""
    for number, at in enumerate(moments, len(kept) + 1):
        kept = [Copy(number, at), *kept]
        surplus = retention.surplus(kept)
        assert kept[0] not in surplus
        kept = [each for each in kept if each not in surplus]
    return kept


def matches_in_each(club):
    return [copy.clubs[str(club.pk)].matches for copy in folder.listed()]


def test_one_is_made_only_when_something_has_been_written(club):
    for _ in range(2):
        schedule.copy_if_due(at_once=True)
    Api(club).play(start_match(club), [3, 2])
    schedule.copy_if_due()
    assert len(folder.listed()) == 1
    schedule.copy_if_due(at_once=True)
    assert matches_in_each(club) == [1, 0]


def test_a_year_of_them_thins_to_three_dozen_with_the_oldest_months_kept():
    kept = thinned(NEW_YEAR + timedelta(hours=hours) for hours in range(0, 400 * 24, 5))
    assert 20 <= len(kept) <= 36
    assert len({each.at.month for each in kept}) == 12


def test_in_a_busy_evening_one_is_kept_from_every_ten_minutes():
    kept = thinned(NEW_YEAR + timedelta(minutes=minutes) for minutes in range(60))
    assert [each.at.minute for each in kept] == [59, 58, 57, 49, 39, 29, 19, 9]


@pytest.mark.parametrize("wrong_by", [timedelta(days=365), timedelta(days=-9000)])
def test_one_start_with_a_wrong_clock_costs_no_evening_its_copy(club, wrong_by):
    evenings = [NEW_YEAR + timedelta(days=days) for days in range(6)]
    for at in evenings[0], NEW_YEAR + wrong_by, *evenings[1:]:
        start_match(club)
        with time_machine.travel(at, tick=False):
            copies.make()
    assert [copy.at for copy in folder.listed()[:5]] == evenings[:0:-1]
    assert matches_in_each(club) == [7, 6, 5, 4, 3, 2, 1]


def test_a_copy_that_has_no_number_is_older_than_any_that_has(club):
    copies.make().rename(folder.path() / "konchinka-2999-01-01-000000.jsonl.gz")
    start_match(club)
    copies.make()
    assert matches_in_each(club) == [1, 0]


def test_neither_an_empty_nor_a_failed_one_displaces_a_good_one(club, monkeypatch):
    good = copies.make().read_bytes()
    with monkeypatch.context() as broken:
        broken.setattr(writing, "write", lambda file, clubs: file.write(good[:-20]))
        with pytest.raises(Problem):
            copies.make()
    club.delete()
    assert copies.make() is None
    ClubFactory()
    for _ in range(5):
        copies.make()
    assert good in [each.path.read_bytes() for each in folder.listed()]
    assert len(folder.listed()) < 6


def test_clubs_that_anyone_makes_and_deletes_displace_nothing(club):
    start_match(club)
    assert Api(club).delete(f"clubs/{club.pk}").status_code == 204
    (last,) = folder.listed()
    for _ in range(11):
        empty = ClubFactory()
        Api(empty).delete(f"clubs/{empty.pk}")
    assert folder.listed() == [last]
    others = [Copy(number, last.at, Reason.DELETION) for number in range(500, 1, -1)]
    assert last not in retention.surplus([*others, last])
    assert last.clubs[str(club.pk)].matches == 1


def test_a_deleted_club_is_kept_for_as_long_as_the_page_says(club):
    assert "another 12 months" in page(visitor(club), f"/clubs/{club.pk}/delete")
    before = [Copy(2, NEW_YEAR, Reason.DELETION), Copy(1, NEW_YEAR)]
    months = [NEW_YEAR + timedelta(days=31 * count) for count in range(1, 13)]
    assert thinned(months[:11], before)[-2:] == before
    assert not set(thinned(months, before)) & set(before)


def test_a_club_is_not_deleted_unless_it_has_been_copied(club):
    start_match(club)
    folder.path().touch()
    assert refusal(Api(club).delete(f"clubs/{club.pk}")) == (503, "try_again")
    assert Club.objects.count() == 1


@pytest.mark.parametrize(
    "repack", [lambda data: gzip.decompress(data) + b"\r\n\n", gzip.decompress, gzip.compress]
)
def test_a_backup_that_was_unpacked_or_packed_again_reads_the_same(club, tmp_path, repack):
    made = copies.make()
    (tmp_path / "sent").write_bytes(repack(made.read_bytes()))
    assert reading.clubs_in(tmp_path / "sent") == reading.clubs_in(made) != {}


@pytest.mark.parametrize(
    "line", [b"{}\n", b"\n", b"[]\n", b"[1]\n", b" ", b'{"table": "a", "columns": []}\n']
)
def test_a_tiny_upload_of_forty_million_lines_is_refused_unread(db, laptop, tmp_path, line):
    heading = b'{"konchinka": 1, "migrations": []}\n{"table": "b", "columns": ["c"]}\n'
    packed = gzip.compress(heading) + 4000 * gzip.compress(10_000 * line)
    upload = SimpleUploadedFile("backup", gzip.compress(gzip.compress(packed)))
    assert upload.size < 1000
    page(laptop, "/computer/restore")  # whatever is loaded once is not counted
    tracemalloc.start()
    answer = laptop.post("/computer/restore", {"file": upload})
    _now, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (answer.status_code, "not a Konchinka backup" in answer.text) == (400, True)
    assert peak < 60_000_000
    assert list(tmp_path.glob("uploaded-*")) == []


def test_what_a_killed_run_was_writing_is_cleared_and_a_live_runs_is_not(tmp_path):
    program = """
import os, pathlib, sys
from konchinka_site.backups import workspace
with workspace.inside(pathlib.Path(sys.argv[1])) as folder:
    (folder / "scratch.sqlite3").touch()
    os._exit(9)
"""
    with workspace.inside(tmp_path) as live:
        subprocess.run([sys.executable, "-c", program, tmp_path])
        assert len(list(tmp_path.glob("*/scratch.sqlite3"))) == 1
        workspace.clear_abandoned(tmp_path)
        assert [each for each in tmp_path.iterdir() if each.is_dir()] == [live]
    assert list(tmp_path.iterdir()) == []


def test_our_own_download_is_packed_once(club):
    answer = Api(club).get(f"clubs/{club.pk}/backup", headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(answer.getvalue()).startswith(b'{"konchinka"')


def is_reminded(club, role="organiser"):
    return "somewhere else" in page(visitor(club, role), f"/clubs/{club.pk}")


def test_the_organiser_is_reminded_until_a_copy_is_taken_off_the_laptop(club):
    start_match(club)
    assert not is_reminded(club)
    club.matches.update(started_at=timezone.now() - timedelta(days=7))
    assert (is_reminded(club), is_reminded(club, "member")) == (True, False)
    Api(club).get(f"clubs/{club.pk}/backup").getvalue()
    assert not is_reminded(club)


def test_the_demo_keeps_nothing_and_asks_for_no_copy(club, laptop, settings):
    settings.DEMO, settings.KEEPS_COPIES = True, False
    start_match(club)
    club.matches.update(started_at=timezone.now() - timedelta(days=7))
    assert not is_reminded(club)
    assert "Copies" not in page(laptop, "/computer")
    assert "automatic copies" not in page(visitor(club), f"/clubs/{club.pk}/delete")
