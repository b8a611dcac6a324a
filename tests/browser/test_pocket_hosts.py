"""The pocket site on a host that drops `.html` from addresses, as Cloudflare Pages does."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from konchinka_site import pocket


class WithoutExtensions(SimpleHTTPRequestHandler):
    def do_GET(self):
        path, mark, query = self.path.partition("?")
        if not path.endswith(".html"):
            return super().do_GET()
        self.send_response(308)
        self.send_header(
            "Location", path.removesuffix(".html").removesuffix("index") + mark + query
        )
        return self.end_headers()

    def translate_path(self, path):
        file = super().translate_path(path)
        return f"{file}.html" if file.endswith(("/en", "/rules", "/rules.en")) else file


@pytest.fixture
def host(tmp_path):
    pocket.write(tmp_path)
    handler = partial(WithoutExtensions, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        Thread(target=host.serve_forever, args=[0.05]).start()
        host.port = host.server_port
        yield host
        host.shutdown()


def test_every_page_opens_by_either_address_with_the_host_and_without(phones, host):
    phone = phones(host, host="127.0.0.1")
    phone.page.goto("/")
    phone.has_installed()
    phone.tap("Правила и судья")
    phone.sees("Спросить судью")
    host.shutdown()
    host.server_close()
    for path, words in [
        ("/rules", "Спросить судью"),
        ("/index.html", "Начать партию"),
        ("/rules.en.html", "Ask the referee"),
        ("/en.html", "Start the match"),
        ("/en", "Start the match"),
    ]:
        phone.page.goto(path)
        phone.sees(words)
