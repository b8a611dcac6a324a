import errno
import gc
import select
import socket
from argparse import ArgumentParser
from typing import Any

import segno
import waitress
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from konchinka_site import demo, network, workers
from konchinka_site.management.base import OperatorCommand, both_languages

CONNECTIONS = 500


class Command(OperatorCommand):
    help = both_languages(_("Serve Konchinka to the phones on this network."))

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--host", default=network.EVERYWHERE)
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--demo",
            action="store_true",
            help=both_languages(_("A made-up club, apart from real data.")),
        )

    def run(self, *, host: str, port: int, **options: Any) -> None:
        listener = self.listen(host, port)
        call_command("migrate", verbosity=0)
        if settings.DEMO:
            self.say(_("Dealing the demo club's cards"), "…")
            demo.make()
        connection.close()
        if settings.EMBEDDED_WORKER:
            workers.embed()
        self.announce(host, listener.getsockname()[1])
        self.serve(listener)

    def listen(self, host: str, port: int) -> socket.socket:
        try:
            return network.listen(host, port)
        except (OSError, OverflowError) as error:
            if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
                line = both_languages(
                    format_lazy(_("Port {} is busy: choose another (--port)."), port)
                )
            else:
                line = both_languages(format_lazy(_("Cannot listen on {}."), f"{host}:{port}"))
                line += f" {error}"
            raise CommandError(line) from error

    def announce(self, host: str, port: int) -> None:
        settings.PUBLIC_URL, *others = (
            [settings.PUBLIC_URL] if settings.PROXIES else network.addresses(host, port)
        )
        if self.stdout.encoding.lower().startswith("utf"):
            segno.make_qr(settings.PUBLIC_URL).terminal(compact=True, border=2)
        self.say(_("Open on a phone on the same Wi-Fi"), settings.PUBLIC_URL)
        if others:
            self.say(_("Or try"), "  ".join(others))
        if host == network.EVERYWHERE:
            self.say(_("On this computer"), f"http://localhost:{port}")
        self.say(_("Data folder"), settings.DATA_DIR)
        self.say(_("To stop"), "Ctrl+C")
        self.stdout.flush()

    def serve(self, listener: socket.socket) -> None:
        from konchinka_site.wsgi import application

        gc.freeze()  # all that is loaded by now stays, and collecting need not walk it again
        network.allow_open_files(4 * CONNECTIONS)
        waitress.serve(
            application,
            sockets=[listener],
            threads=4,  # more only contend for the interpreter, and a full hall gets slower
            connection_limit=CONNECTIONS,
            channel_timeout=5,  # a phone that went to sleep gives its connection back
            cleanup_interval=2,
            asyncore_use_poll=hasattr(select, "poll"),
            max_request_body_size=16 * 1024 * 1024,
            clear_untrusted_proxy_headers=not settings.PROXIES,
            ident="konchinka",
        )
