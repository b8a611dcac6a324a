"""An update is killed half way, and its owner follows "To go back" in docs/hosting.md."""

import gzip
import json
import sys

import pytest

from tests.servers import ROOT, konchinka

pytestmark = pytest.mark.soak
RELEASED = ROOT / "tests/released/0.1.0"
KILLED_AFTER_ONE_MIGRATION = """
import os
from django.core.management.commands.migrate import Command
from konchinka_site.command import main
Command.migration_progress_callback = lambda _, step, *rest: step == "apply_success" and os._exit(9)
main()
"""


def migrations_in(backup):
    heading = gzip.decompress(backup.read_bytes()).splitlines()[0]
    return json.loads(heading)["migrations"]


def go_back(folder):
    for each in folder.glob("konchinka.sqlite3*"):
        each.unlink()
    released = gzip.decompress((RELEASED / "konchinka.sqlite3.gz").read_bytes())
    (folder / "konchinka.sqlite3").write_bytes(released)


def update_and_die(folder):
    program = sys.executable, "-c", KILLED_AFTER_ONE_MIGRATION
    assert konchinka("migrate", "--data-dir", folder, program=program).returncode == 9


def test_the_copy_to_go_back_to_is_never_half_migrated(tmp_path):
    go_back(tmp_path)
    for _ in range(2):
        update_and_die(tmp_path)
    for _ in range(2):
        assert konchinka("migrate", "--data-dir", tmp_path).returncode == 0
    (copy,) = tmp_path.glob("backups/*")
    assert copy.name.endswith("before-migration.jsonl.gz")
    assert migrations_in(copy) == migrations_in(RELEASED / "backup.jsonl.gz")
    assert konchinka("restore", copy, "--data-dir", tmp_path / "again").returncode == 0


def test_a_second_try_after_going_back_makes_a_copy_of_its_own(tmp_path):
    for _ in range(2):
        go_back(tmp_path)
        update_and_die(tmp_path)
    assert len(list(tmp_path.glob("backups/*before-migration*"))) == 2
