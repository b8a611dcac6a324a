import errno
import gc
import os
import signal
import socket
import sys
import webbrowser
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Any

import segno
import uvicorn
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from filelock import FileLock, Timeout

from konchinka_site import demo, workers
from konchinka_site.database import file
from konchinka_site.laptop import checkup, keeper, network, run
from konchinka_site.laptop.run import Run
from konchinka_site.management.base import OperatorCommand, both_languages

USUAL_PORT, SPARE_PORTS, OPEN_FILES = 8000, 10, 10_000
# Closing the window is how most people stop it.
STOPPING = [getattr(signal, name) for name in ("SIGHUP", "SIGBREAK") if hasattr(signal, name)]


class Command(OperatorCommand):
    help = both_languages(_("Serve Konchinka to the phones on this network."))

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--host", default=network.EVERYWHERE)
        parser.add_argument("--port", type=int, help=str(USUAL_PORT))
        for flag, about in (
            ("--demo", _("A made-up club, apart from real data.")),
            ("--open", _("Open this computer's page in the browser.")),
        ):
            parser.add_argument(flag, action="store_true", help=both_languages(about))

    def run(self, *, host: str, port: int | None, **options: Any) -> None:
        self.opens, path = options["open"], file.path()
        if not path:
            return self.start(self.listen(host, port), host)
        lock = FileLock(f"{path}.serving")
        while not self.has(lock):
            if running := Run.found():
                return self.join(running)
        try:
            Run.forget()
            return self.start(self.listen(host, port), host)
        finally:
            Run.forget()
            lock.release()

    def has(self, lock: Any) -> bool:
        with suppress(Timeout):
            return bool(lock.acquire(timeout=0.5))
        return False

    def join(self, running: Run) -> None:
        self.say(_("Konchinka is already running"), running.own_url)
        if not settings.PROXIES:
            self.offer_page(running)

    def listen(self, host: str, port: int | None) -> socket.socket:
        """Someone who starts it by a double click has no way to name another port."""
        spare = SPARE_PORTS if self.opens and port is None else 1
        first = USUAL_PORT if port is None else port
        for each in range(first, first + spare):
            try:
                return network.listen(host, each)
            except (OSError, OverflowError) as error:
                if getattr(error, "errno", None) != errno.EADDRINUSE:
                    line = format_lazy(_("Cannot listen on {}."), f"{host}:{each}")
                    raise CommandError(f"{both_languages(line)} {error}") from error
        line = format_lazy(_("Port {} is busy: choose another (--port)."), first)
        raise CommandError(both_languages(line))

    def start(self, listener: socket.socket, host: str) -> None:
        here, path = Run(host, listener.getsockname()[1]), file.path()
        here.warnings = checkup.warnings()
        if not file.state.damaged:
            call_command("migrate", verbosity=0)
        file.state.must_exist = True
        if settings.DEMO:
            self.say(_("Dealing the demo club's cards"), "…")
            demo.make()
        connection.close()
        if settings.EMBEDDED_WORKER:
            workers.embed()
        self.announce(here)
        if path:
            here.announce()
            keeper.start(here, lambda: self.announce_address(here))
        if path and not settings.PROXIES:
            run.current = here
            self.offer_page(here)
        self.serve(listener)
        if path and not settings.DEMO:
            keeper.save(here, at_once=True)

    def announce(self, here: Run) -> None:
        if not settings.PROXIES:
            settings.PUBLIC_URL = here.addresses()[0]
        self.announce_address(here)
        if here.host == network.EVERYWHERE:
            self.say(_("On this computer"), here.own_url)
        self.say(_("Data folder"), settings.DATA_DIR)
        self.say(_("Other commands"), f"{Path(sys.argv[0]).absolute()} --help")
        self.say(_("To stop"), "Ctrl+C")
        for warning in here.warnings:
            self.say(_("Warning"), both_languages(warning))

    def announce_address(self, here: Run) -> None:
        if self.stdout.encoding.lower().startswith("utf"):
            segno.make_qr(settings.PUBLIC_URL).terminal(compact=True, border=2)
        self.say(_("Open on a phone on the same Wi-Fi"), settings.PUBLIC_URL)
        if others := not settings.PROXIES and here.addresses()[1:]:
            self.say(_("Or try"), "  ".join(others))

    def offer_page(self, here: Run) -> None:
        self.say(_("This computer's page (the link works once)"), here.new_link())
        # With no desktop, Python would start a text browser in this very terminal.
        has_desktop = sys.platform != "linux" or os.environ.keys() & {
            "DISPLAY",
            "WAYLAND_DISPLAY",
            "BROWSER",
        }
        if self.opens and has_desktop:
            Thread(
                target=webbrowser.open, args=[here.new_link()], daemon=run.current is here
            ).start()

    def serve(self, listener: socket.socket) -> None:
        from konchinka_site.asgi import application

        gc.freeze()  # all that is loaded by now stays, and collecting need not walk it again
        sys.setswitchinterval(0.0005)  # a deal gets its turn quickly beside an export or a draw
        network.allow_open_files(OPEN_FILES)
        config = uvicorn.Config(
            application,
            ws="none",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=3,
        )
        # The server raises a signal again once it has stopped, and there is still a copy to make.
        for each in signal.SIGINT, signal.SIGTERM:
            signal.signal(each, lambda *_arguments: None)
        for each in STOPPING:
            if signal.getsignal(each) != signal.SIG_IGN:  # as under nohup
                signal.signal(each, lambda *_arguments: signal.raise_signal(signal.SIGTERM))
        uvicorn.Server(config).run([listener])
