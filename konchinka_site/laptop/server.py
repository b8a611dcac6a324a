"""Running uvicorn until someone stops it, however they do that."""

import gc
import signal
import socket
import sys
from collections.abc import Callable

import uvicorn

from konchinka_site.laptop import network

OPEN_FILES = 10_000


def run(application: object, listener: socket.socket, finish: Callable[[], None]) -> None:
    gc.freeze()  # all that is loaded by now stays, and collecting need not walk it again
    sys.setswitchinterval(0.0005)  # a deal gets its turn quickly beside an export or a draw
    network.allow_open_files(OPEN_FILES)
    # uvicorn raises a signal again once it has stopped, and `finish` has yet to run.
    signal.signal(signal.SIGINT, _ignore)
    signal.signal(signal.SIGTERM, _ignore)
    # Closing the window is how most people stop it.
    if sys.platform == "win32":
        from konchinka_site.laptop import windows

        signal.signal(signal.SIGBREAK, _ignore)
        windows.when_the_window_closes(finish)
        loop = "konchinka_site.laptop.windows:EventLoop"
    else:
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
            signal.signal(signal.SIGHUP, _terminate)
        loop = "auto"
    config = uvicorn.Config(
        application,  # type: ignore[arg-type]
        loop=loop,
        ws="none",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=3,
    )
    uvicorn.Server(config).run([listener])
    finish()


def _ignore(*arguments: object) -> None:
    pass


def _terminate(*arguments: object) -> None:
    signal.raise_signal(signal.SIGTERM)
