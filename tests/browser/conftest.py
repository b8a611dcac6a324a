import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.phone import LAN_NAME, Phone
from tests.conftest import missing
from tests.remote import RemoteClub
from tests.servers import Server, migrated

# The headless shell is the same engine, and a third quicker to open a page.
CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")


@pytest.fixture(scope="package")
def browser():
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, CHROMIUMS)), None)
    if not path:
        missing("Chromium")
    # localhost would hide what a browser withholds from a laptop on the Wi-Fi.
    rules = f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[rules, "--no-proxy-server"])


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(migrated(tmp_path_factory.mktemp("server") / "data")) as server:
        yield server


@pytest.fixture
def club(server):
    return RemoteClub(server)


@pytest.fixture
def phones(browser, server):
    """Makes phones, each with its own cookies and storage. None may meet a script or CSP error."""
    made = []

    def new_phone(server=server, **options):
        made.append(Phone(browser, server, **options))
        return made[-1]

    yield new_phone
    for phone in made:
        phone.context.close()
    assert [error for phone in made for error in phone.errors] == []


@pytest.fixture
def phone(phones):
    return phones()
