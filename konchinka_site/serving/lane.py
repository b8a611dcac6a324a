"""Threads that run Django for answers small enough to be handed over whole."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from typing import Any

from a2wsgi.wsgi import build_environ

Message = dict[str, Any]
Send = Callable[[Message], Awaitable[None]]


class Lane:
    """A stream would pass between thread and loop four times, which costs more than a sheet."""

    def __init__(self, django: Any, name: str, threads: int) -> None:
        self.django, self.threads = django, ThreadPoolExecutor(threads, name)

    async def answer(self, scope: Message, body: bytes, send: Send) -> None:
        loop = asyncio.get_running_loop()
        for message in await loop.run_in_executor(self.threads, self._run, scope, BytesIO(body)):
            await send(message)

    def _run(self, scope: Any, body: Any) -> list[Message]:
        start = Message(type="http.response.start")

        def begin(status: str, headers: list[tuple[str, str]]) -> None:
            start["status"] = int(status[:3])
            start["headers"] = [
                (name.lower().encode(), value.strip().encode("latin-1")) for name, value in headers
            ]

        with closing(self.django(build_environ(scope, body), begin)) as response:
            return [start, {"type": "http.response.body", "body": b"".join(response)}]
