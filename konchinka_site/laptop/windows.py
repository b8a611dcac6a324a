"""Two things that Python's defaults get wrong for a server on Windows."""

import asyncio
import ctypes
import socket
import sys
from collections.abc import Callable
from typing import Any

assert sys.platform == "win32"

CLOSE, LOG_OFF, SHUT_DOWN = 2, 5, 6
ConsoleHandler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)
_handlers = []  # Windows holds only their addresses


def when_the_window_closes(finish: Callable[[], None]) -> None:
    """Windows ends the process once its handler returns, or after five seconds.

    Python's own handler returns at once, having only noted the signal for later.
    """

    def handle(event: int) -> bool:
        if event in {CLOSE, LOG_OFF, SHUT_DOWN}:
            finish()
        return False  # Ctrl+C is for the next handler

    _handlers.append(ConsoleHandler(handle))
    ctypes.windll.kernel32.SetConsoleCtrlHandler(_handlers[-1], True)


class EventLoop(asyncio.ProactorEventLoop):
    """The stock one stops listening for good if a phone resets its connection as it is accepted.

    That is CPython's issue 93821. The selector loop is no way out, as it stops at 512 sockets.
    """

    async def create_server(  # type: ignore[override]
        self, protocol_factory: Callable[[], asyncio.Protocol], *, sock: socket.socket, **rest: Any
    ) -> "Listener":
        return Listener(sock, protocol_factory)

    def default_exception_handler(self, context: dict[str, Any]) -> None:
        # The loop does nothing but serve sockets, and a phone that drops one is no news.
        if not isinstance(context.get("exception"), OSError):
            super().default_exception_handler(context)


class Listener:
    """As much of `asyncio.Server` as uvicorn uses."""

    def __init__(
        self, sock: socket.socket, protocol_factory: Callable[[], asyncio.Protocol]
    ) -> None:
        sock.setblocking(False)
        self.accepting = asyncio.create_task(self._keep_accepting(sock, protocol_factory))

    def close(self) -> None:
        self.accepting.cancel()

    async def wait_closed(self) -> None:
        await asyncio.wait([self.accepting])

    async def _keep_accepting(
        self, sock: socket.socket, protocol_factory: Callable[[], asyncio.Protocol]
    ) -> None:
        loop = asyncio.get_running_loop()
        while True:
            try:
                connection, _address = await loop.sock_accept(sock)
                await loop.connect_accepted_socket(protocol_factory, connection)
            except OSError:
                await asyncio.sleep(0.001)  # or a lasting fault would starve the loop
