import gzip
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from konchinka_site.backups import copies, reading, writing
from konchinka_site.laptop import run
from scoring.common.problems import Problem
from tests.clients import Api, page, visitor
from tests.factories import ClubFactory, start_match


@pytest.fixture(autouse=True)
def _folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def test_one_is_made_only_when_something_has_been_written(club):
    for _ in range(2):
        copies.keep_up(at_once=True)
    Api(club).play(start_match(club), [3, 2])
    copies.keep_up()
    assert len(copies.listed()) == 1
    copies.keep_up(at_once=True)
    assert [copies.clubs_of(each.path)[str(club.pk)].matches for each in copies.listed()] == [1, 0]


def test_a_year_of_them_thins_to_three_dozen_with_the_oldest_months_kept():
    start, kept = datetime(2026, 1, 1, tzinfo=UTC), []
    for hours in range(0, 400 * 24, 5):
        kept.insert(0, copies.Copy(start + timedelta(hours=hours), "", None))
        surplus = copies.surplus(kept)
        assert kept[0] not in surplus
        kept = [each for each in kept if each not in surplus]
    assert 20 <= len(kept) <= 36
    assert len({each.at.month for each in kept}) == 12


def test_in_a_busy_evening_one_is_kept_from_every_ten_minutes():
    start, kept = datetime(2026, 1, 1, tzinfo=UTC), []
    for minutes in range(60):
        kept.insert(0, copies.Copy(start + timedelta(minutes=minutes), "", None))
        kept = [each for each in kept if each not in copies.surplus(kept)]
    assert [each.at.minute for each in kept] == [59, 58, 57, 49, 39, 29, 19, 9]


def test_neither_an_empty_nor_a_failed_one_displaces_a_good_one(club, monkeypatch):
    good = copies.make().read_bytes()
    with monkeypatch.context() as broken:
        broken.setattr(writing, "write", lambda file: file.write(good[:-20]))
        with pytest.raises(Problem):
            copies.make()
    club.delete()
    assert copies.make() is None
    ClubFactory()
    for _ in range(8):
        copies.make()
    assert good in [each.path.read_bytes() for each in copies.listed()]
    assert len(copies.listed()) < 7


@pytest.mark.parametrize(
    "repack", [lambda data: gzip.decompress(data) + b"\r\n\n", gzip.decompress, gzip.compress]
)
def test_a_backup_that_was_unpacked_or_packed_again_reads_the_same(club, tmp_path, repack):
    made = copies.make()
    (tmp_path / "sent").write_bytes(repack(made.read_bytes()))
    assert reading.clubs_in(tmp_path / "sent") == reading.clubs_in(made) != {}


def test_our_own_download_is_packed_once(club):
    answer = Api(club).get(f"clubs/{club.pk}/backup", headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(answer.getvalue()).startswith(b'{"konchinka"')


def test_the_organiser_is_reminded_until_a_copy_is_taken_off_the_laptop(club, monkeypatch):
    def is_reminded(role="organiser"):
        return "somewhere else" in page(visitor(club, role), f"/clubs/{club.pk}")

    monkeypatch.setattr(run, "current", run.Run("127.0.0.1", 8000))
    start_match(club)
    assert not is_reminded()
    club.matches.update(started_at=timezone.now() - timedelta(days=7))
    assert (is_reminded(), is_reminded("member")) == (True, False)
    Api(club).get(f"clubs/{club.pk}/backup").getvalue()
    assert not is_reminded()
