"""From scanning a table's code to a usable sheet, on a slow phone that has never been here."""

import base64
import random
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread
from typing import NamedTuple

from playwright.sync_api import sync_playwright

from tests.benchmarks.timing import report
from tests.browser.chromium import launch
from tests.browser.phone import Phone
from tests.remote import RemoteClub
from tests.servers import Server, migrated

ROUNDS, SLOWER = 7, 4
BYTES_A_SECOND = 1_600_000 // 8
BAD_WIFI = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": BYTES_A_SECOND,
    "uploadThroughput": BYTES_A_SECOND,
}
# The frame after the first in which there is a score to tap.
NOTE_WHEN_USABLE = """window.usable = new Promise((resolve) => {
    const look = () => {
        if (document.querySelector(".called button")) setTimeout(() => resolve(performance.now()));
        else requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
});"""


class OneFile(BaseHTTPRequestHandler):
    """A redirect to a page of 60 KB that is only a button."""

    protocol_version = "HTTP/1.1"
    filling = base64.b64encode(random.randbytes(45_000))
    page = b"<!doctype html><!--" + filling + b"--><p class=called><button>3-2</button>"

    def do_GET(self):
        is_link = self.path.startswith("/k/")
        body = self.page if self.path == "/sheet" else b""
        self.send_response(302 if is_link else 200)
        if is_link:
            self.send_header("Location", "/sheet")
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", len(body))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *message):
        pass


class Visit(NamedTuple):
    """Until the page is usable."""

    milliseconds: float
    requests: int
    kilobytes: float


def first_visit(browser, host, key):
    phone = Phone(browser, host)
    phone.page.add_init_script(NOTE_WHEN_USABLE)
    devtools = phone.context.new_cdp_session(phone.page)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", BAD_WIFI)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
    phone.page.goto(f"/k/{key}", wait_until="commit")
    usable = phone.page.evaluate("window.usable")
    fetched = phone.page.evaluate("performance.getEntries().map((each) => each.toJSON())")
    sizes = [each["transferSize"] for each in fetched if 0 < each.get("responseEnd", 0) <= usable]
    phone.context.close()
    assert not phone.errors, phone.errors
    requests = len(sizes) + 1  # with the redirect
    return Visit(milliseconds=usable, requests=requests, kilobytes=sum(sizes) / 1000)


def run():
    with (
        TemporaryDirectory() as folder,
        Server(migrated(Path(folder) / "data")) as server,
        ThreadingHTTPServer(("127.0.0.1", 0), OneFile) as bare,
        sync_playwright() as playwright,
    ):
        Thread(target=bare.serve_forever, daemon=True).start()
        bare.port = bare.server_port
        browser, key = launch(playwright), RemoteClub(server).start()["table_key"]
        ours, one_file = [], []
        for _ in range(ROUNDS):
            ours.append(first_visit(browser, server, key))
            one_file.append(first_visit(browser, bare, key))
        bare.shutdown()
    last = ours[-1]
    report(
        f"a first sheet, in {last.requests} requests and {last.kilobytes:.0f} KB, beside one file",
        median(visit.milliseconds for visit in ours),
        median(visit.milliseconds for visit in one_file),
        "ms",
        at_most=2,
    )
