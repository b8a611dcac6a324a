import shutil
from uuid import uuid4

import pytest

from konchinka_site.backups import copies
from konchinka_site.database import file
from konchinka_site.laptop import owner, run
from tests.clients import visitor


@pytest.fixture
def laptop(settings, tmp_path, monkeypatch):
    """This process as a laptop that keeps copies. Gives its owner's browser."""
    settings.DATA_DIR = tmp_path
    settings.KEEPS_COPIES = settings.ON_A_LAPTOP = True
    monkeypatch.setattr(file, "path", lambda: None)  # the tests' database is in no file
    monkeypatch.setattr(run, "current", run.Run(host="127.0.0.1", port=8000))
    browser = visitor()
    browser.cookies[owner.cookie(run.current)] = run.current.owner_token
    return browser


@pytest.fixture
def take_copy(tmp_path):
    """Away from `backups/`, as on a memory stick."""
    return lambda: shutil.copy(copies.make(), tmp_path / uuid4().hex)
