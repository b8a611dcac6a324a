"""Reads each request whole, and gives it to Django in a lane of threads for its kind of work."""

import asyncio
import re
import signal
import threading
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from functools import partial
from time import monotonic
from typing import Any

from a2wsgi import WSGIMiddleware

from konchinka_site.database import file
from konchinka_site.serving.holding import LONGEST_WAIT, Holder
from konchinka_site.serving.lane import Lane, Message, Send
from konchinka_site.serving.turns import Turns

Receive = Callable[[], Awaitable[Message]]
# A deal never queues behind a hall's pages, nor a sheet behind an export. More threads would only
# contend for the interpreter.
LANES, FILE_THREADS = {"writes": 4, "reads": 3, "boards": 3}, 3
HEAD_START = 0.5
"""Seconds that each lane has on the next. A flood of writes cannot keep a page out for good."""
FILES = re.compile(r".*/(exports/[^/]+|backup)$|/computer/(copy|restore)")
LARGEST_BODY, SENDING_SECONDS = 4 * 1024 * 1024, 120


class Front:
    def __init__(self, django: Any) -> None:
        self.lanes = {name: Lane(django, name, threads) for name, threads in LANES.items()}
        self.files: Any = WSGIMiddleware(django, FILE_THREADS)
        self.holder, self.turns = Holder(), Turns() if file.path() else None

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            self._hear_stopping()
        takes_a_big_file = scope.get("path") == "/computer/restore"
        if scope["type"] != "http" or takes_a_big_file:
            await self.files(scope, receive, send)
        elif (body := await _whole_body(receive)) is not None:
            gone = scope["gone"] = asyncio.ensure_future(receive())
            try:
                await self.holder.serve(scope, partial(self._ask_django, scope, body), send)
            finally:
                gone.cancel()

    async def _ask_django(self, scope: Message, body: bytes, send: Send) -> None:
        async def receive() -> Message:
            return {"type": "http.request", "body": body}

        # WSGI would take X_Forwarded_For, which no proxy strips, for X-Forwarded-For.
        kept = [(name, value) for name, value in scope["headers"] if b"_" not in name]
        headers = [each for each in kept if each[0] != b"content-length"]
        scope["headers"] = [*headers, (b"content-length", b"%d" % len(body))]
        scope["is_too_large"] = len(body) > LARGEST_BODY
        if FILES.match(scope["path"]):
            await self.files(scope, receive, send)
            return
        lane = _lane(scope)
        async with self._turn(scope, lane):
            scope["began"] = monotonic()
            await self.lanes[lane].answer(scope, body, send)

    def _turn(self, scope: Message, lane: str) -> AbstractAsyncContextManager[None]:
        """Only a phone's watch on a tournament can be put off: the wall says where to sit."""
        if not self.turns:
            return nullcontext()
        if lane == "boards" and scope.get("turn") and not scope["path"].endswith("/screen"):
            since, by = scope["turn"]
            return self.turns.taken(len(LANES), since + LONGEST_WAIT, by)
        rank = [*LANES].index(lane)
        return self.turns.taken(rank, monotonic() + rank * HEAD_START, None)

    def _hear_stopping(self) -> None:
        """A server says that it is stopping only when every request has ended, held ones too."""
        loop = asyncio.get_running_loop()

        def handler(servers_own: Any, *arguments: Any) -> None:
            loop.call_soon_threadsafe(self.holder.watcher.stop)
            servers_own(*arguments)

        for each in signal.SIGINT, signal.SIGTERM:
            is_main = threading.current_thread() is threading.main_thread()
            if is_main and callable(servers_own := signal.getsignal(each)):
                signal.signal(each, partial(handler, servers_own))


def _lane(scope: Message) -> str:
    if scope["method"] not in {"GET", "HEAD"}:
        return "writes"
    return "boards" if "/tournaments/" in scope["path"] else "reads"


async def _whole_body(receive: Receive) -> bytes | None:
    """None, if its sender left or stalled. Past the limit the rest is not read."""
    body, message = bytearray(), Message(more_body=True)
    with suppress(TimeoutError):
        async with asyncio.timeout(SENDING_SECONDS):
            while message.get("more_body") and len(body) <= LARGEST_BODY:
                message = await receive()
                body += message.get("body", b"")
            return bytes(body) if message["type"] == "http.request" else None
    return None
