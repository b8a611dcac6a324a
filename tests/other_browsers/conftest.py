"""WebKit, which is Safari's engine, and Firefox. Playwright drives only its own builds of these."""

import os
import shutil
import socket
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy
from urllib3.exceptions import HTTPError

from tests.browser.phone import LAN_NAME
from tests.conftest import missing


def found(name):
    return shutil.which(name) or missing(name)


def webkit(server):
    options = webdriver.WebKitGTKOptions()
    browsers = Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")
    options.binary_location = str(next(browsers, None) or missing("WebKit's MiniBrowser"))
    options.add_argument("--automation")
    # It cannot be told an address for a name, but it will take our server for a proxy.
    options.proxy = Proxy({"httpProxy": f"127.0.0.1:{server.port}", "noProxy": ["127.0.0.1"]})
    # Now and then the browser exits as it starts, and its driver then waits for it for ever.
    socket.setdefaulttimeout(60)
    try:
        for _ in range(3):
            service = webdriver.WebKitGTKService(found("WebKitWebDriver"))
            try:
                return webdriver.WebKitGTK(options=options, service=service)
            except HTTPError:
                service.process.kill()
        pytest.fail("WebKit did not start")
    finally:
        socket.setdefaulttimeout(None)


def firefox(server):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or found("firefox")
    options.add_argument("--headless")
    options.set_preference("network.dns.localDomains", LAN_NAME)
    service = webdriver.FirefoxService(found("geckodriver"))
    return webdriver.Firefox(options=options, service=service)


@pytest.fixture(params=[webkit, firefox])
def driver(request, own_server, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")  # or Selenium would download what it lacks
    if request.param is webkit and not os.environ.get("DISPLAY"):
        missing("A display")
    with request.param(own_server) as driver:
        driver.set_window_size(450, 900)
        yield driver
