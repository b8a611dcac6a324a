import errno
import os
import socket
import sys
import webbrowser
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Any

import segno
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from filelock import BaseFileLock, FileLock, Timeout

from konchinka_site import demo, workers
from konchinka_site.backups import losses, schedule
from konchinka_site.database import file
from konchinka_site.laptop import checkup, network, run, server, upkeep
from konchinka_site.laptop.run import Run
from konchinka_site.management.base import OperatorCommand, both_languages

USUAL_PORT = 8000
SPARE_PORTS = 10
DESKTOP_VARIABLES = {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"}


class Command(OperatorCommand):
    help = both_languages(_("Serve Konchinka to the phones on this network."))

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        # A proxy's headers are believed, so nobody else may reach the port.
        default_host = network.LOOPBACK if settings.HOSTED else network.EVERYWHERE
        parser.add_argument("--host", default=default_host, help=default_host)
        parser.add_argument("--port", type=int, help=str(USUAL_PORT))
        for flag, about in (
            ("--demo", _("A made-up club, apart from real data.")),
            ("--open", _("Open this computer's page in the browser.")),
        ):
            parser.add_argument(flag, action="store_true", help=both_languages(about))

    def run(self, *, host: str, port: int | None, **options: Any) -> None:
        self.opens_browser = options["open"]
        path = file.path()
        if not path:
            self.serve(host, port)
            return
        lock = FileLock(f"{path}.serving")
        while not _acquired(lock):
            if running := Run.found():
                self.join(running)
                return
        try:
            Run.forget()
            self.serve(host, port)
        finally:
            Run.forget()
            lock.release()

    def join(self, running: Run) -> None:
        self.say(_("Konchinka is already running"), running.own_url)
        if settings.ON_A_LAPTOP:
            self.offer_page(running)

    def serve(self, host: str, port: int | None) -> None:
        listener = self.listen(host, port)
        here = Run(host=host, port=listener.getsockname()[1], warning=checkup.warning())
        self.prepare_database()
        self.announce(here)
        connection.close()
        if settings.EMBEDDED_WORKER:
            workers.embed()
        schedule.start()
        if file.path():
            here.announce()
        if settings.ON_A_LAPTOP:
            run.current = here
            upkeep.start(here, on_new_address=lambda: self.announce_address(here))
            self.offer_page(here)
        from konchinka_site.asgi import application  # late: a second start has no use for it

        server.run(application, listener, finish=schedule.finish)

    def listen(self, host: str, port: int | None) -> socket.socket:
        """Someone who starts it by a double click has no way to name another port."""
        tries = SPARE_PORTS if self.opens_browser and port is None else 1
        first = USUAL_PORT if port is None else port
        for each in range(first, first + tries):
            try:
                return network.listen(host, each)
            except (OSError, OverflowError) as error:
                if getattr(error, "errno", None) != errno.EADDRINUSE:
                    line = format_lazy(_("Cannot listen on {}."), f"{host}:{each}")
                    raise CommandError(f"{both_languages(line)} {error}") from error
        line = format_lazy(_("Port {} is busy: choose another (--port)."), first)
        raise CommandError(both_languages(line))

    def prepare_database(self) -> None:
        if not file.state.damaged:
            call_command("migrate", verbosity=0, stdout=self.stdout)
        file.state.must_exist = True
        if settings.DEMO:
            self.say(_("Dealing the demo club's cards"), "…")
            demo.make()

    def announce(self, here: Run) -> None:
        if settings.HOSTED:
            self.say(_("Serving, for the proxy"), f"{here.own_url} → {settings.PUBLIC_URL}")
        else:
            settings.PUBLIC_URL = here.addresses()[0]
            self.announce_address(here)
            if here.host == network.EVERYWHERE:
                self.say(_("On this computer"), here.own_url)
        self.say(_("Data folder"), settings.DATA_DIR)
        self.say(_("Other commands"), f"{_own_command()} --help")
        self.say(_("To stop"), "Ctrl+C")
        if here.warning:
            self.say(_("Warning"), both_languages(here.warning))
        for loss in losses.found():
            names = ", ".join(loss.names)
            self.say(_("Lost, and in this copy"), f"{names}: {loss.copy.path}")

    def announce_address(self, here: Run) -> None:
        if self.stdout.encoding.lower().startswith("utf"):
            segno.make_qr(settings.PUBLIC_URL).terminal(compact=True, border=2)
        self.say(_("Open on a phone on the same Wi-Fi"), settings.PUBLIC_URL)
        if others := here.addresses()[1:]:
            self.say(_("Or try"), "  ".join(others))

    def offer_page(self, here: Run) -> None:
        self.say(_("This computer's page (the link works once)"), here.new_link())
        # With no desktop, Python would start a text browser in this very terminal.
        has_desktop = sys.platform != "linux" or os.environ.keys() & DESKTOP_VARIABLES
        if self.opens_browser and has_desktop:
            is_serving = run.current is here  # a second start must wait for the browser to open
            Thread(target=webbrowser.open, args=[here.new_link()], daemon=is_serving).start()


def _acquired(lock: BaseFileLock) -> bool:
    with suppress(Timeout):
        lock.acquire(timeout=0.5)
        return True
    return False


def _own_command() -> str:
    program = Path(sys.argv[0]).absolute()
    return f'"{sys.executable}" "{program}"' if program.suffix == ".py" else str(program)
