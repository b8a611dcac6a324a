import pytest
from playwright.sync_api import sync_playwright

from tests import same_draws
from tests.browser import chromium
from tests.browser.phone import Phone
from tests.conftest import missing
from tests.remote import RemoteClub
from tests.servers import Server, migrated


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")


@pytest.fixture(scope="package")
def browser():
    if not chromium.program():
        missing("Chromium")
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    folder = migrated(tmp_path_factory.mktemp("server") / "data")
    with Server(folder, program=same_draws.PROGRAM) as server:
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
