"""Windows cannot move a file that anyone has open, so a restore there depends on this."""

import gc

import psutil
from django.db.utils import ConnectionHandler

from konchinka_site.database import file


def test_a_connection_from_before_the_server_started_is_closed_too(
    tmp_path, monkeypatch, django_db_blocker
):
    def is_open():
        return str(path) in [each.path for each in psutil.Process().open_files()]

    monkeypatch.setattr(file, "state", file.State())  # the tests' own connection is left alone
    path = tmp_path.resolve() / "konchinka.sqlite3"
    databases = ConnectionHandler({"default": {"ENGINE": "konchinka_site.database", "NAME": path}})
    with django_db_blocker.unblock():
        databases["default"].connect()
    assert is_open()
    gc.freeze()  # as the server does
    file.let_go()
    gc.freeze()  # as the tests had it
    assert not is_open()
