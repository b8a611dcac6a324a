"""Reads each request whole, and then holds it or gives it to Django on a pool of threads."""

import asyncio
import re
import signal
import threading
from contextlib import suppress
from functools import partial
from time import time
from typing import Any, cast

from a2wsgi import WSGIMiddleware

from konchinka_site.serving.cache import Cache
from konchinka_site.serving.holding import Holder, seconds_to_wait
from konchinka_site.serving.messages import App, Message, Receive, Request, Send, receiving
from konchinka_site.serving.priority import WritesFirst

FILES = re.compile(
    r".*/(exports/[^/]+|backup|(matches|balances)/import|imports/[^/]+/reversal)$|/computer/copy"
)
UPLOAD = "/computer/restore"
LARGEST_BODY = 4 * 1024 * 1024
SENDING_SECONDS = 120


class Front:
    def __init__(self, django: Any) -> None:
        # A deal never queues behind pages, nor a page behind an export. More threads would only
        # contend for the interpreter.
        priority = WritesFirst(
            writes=cast(App, WSGIMiddleware(django, workers=4)),
            reads=cast(App, WSGIMiddleware(django, workers=3)),
        )
        self.writes: App = priority.write
        self.reads: App = priority.read
        self.files = cast(App, WSGIMiddleware(django, workers=3))
        shared_reads = cast(App, WSGIMiddleware(django, workers=4))
        self.holder = Holder(Cache(for_one=self.reads, for_many=shared_reads))

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            self._stop_holding_on_signals()
        if scope["type"] != "http" or scope["path"] == UPLOAD:
            return await self.files(scope, receive, send)
        send = _with_server_time(send)
        if (body := await _whole_body(receive)) is None:
            return None
        scope["headers"] = _headers_for_wsgi(scope, body)
        scope["is_too_large"] = len(body) > LARGEST_BODY
        scope["gone"] = asyncio.ensure_future(receive())
        try:
            await self._serve(scope, body, send)
        finally:
            scope["gone"].cancel()

    async def _serve(self, scope: Message, body: bytes, send: Send) -> None:
        request = Request(scope)
        seconds = seconds_to_wait(request.header(b"prefer"))
        if FILES.match(scope["path"]):
            await self.files(scope, receiving(body), send)
        elif scope["method"] not in {"GET", "HEAD"}:
            await self.writes(scope, receiving(body), send)
        elif scope["method"] == "GET" and seconds and not body:
            answer = await self.holder.answer(request, seconds)
            await answer.send(send)
        else:
            await self.reads(scope, receiving(body), partial(self._send_page, request, send))

    async def _send_page(self, request: Request, send: Send, message: Message) -> None:
        """Its reader is admitted first, since they may ask for more the moment it arrives."""
        if message["type"] == "http.response.start":
            self.holder.cache.admit_to_live_parts(request)
        await send(message)

    def _stop_holding_on_signals(self) -> None:
        """A server says that it is stopping only when every request has ended, held ones too."""
        loop = asyncio.get_running_loop()

        def handler(servers_own: Any, *arguments: Any) -> None:
            loop.call_soon_threadsafe(self.holder.stop)
            servers_own(*arguments)

        for each in signal.SIGINT, signal.SIGTERM:
            is_main = threading.current_thread() is threading.main_thread()
            if is_main and callable(servers_own := signal.getsignal(each)):
                signal.signal(each, partial(handler, servers_own))


def _with_server_time(send: Send) -> Send:
    """Phones set their clocks by it. `Date` is in whole seconds, and from a request's start."""
    arrived = time()

    async def send_with_time(message: Message) -> None:
        if message["type"] == "http.response.start":
            times = b"%d, %d" % (1000 * arrived, 1000 * time())
            message = message | {"headers": [*message["headers"], (b"server-time", times)]}
        await send(message)

    return send_with_time


def _headers_for_wsgi(scope: Message, body: bytes) -> list[tuple[bytes, bytes]]:
    """WSGI would take X_Forwarded_For, which no proxy strips, for X-Forwarded-For."""
    kept = [
        (name, value)
        for name, value in scope["headers"]
        if b"_" not in name and name != b"content-length"
    ]
    return [*kept, (b"content-length", b"%d" % len(body))]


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
