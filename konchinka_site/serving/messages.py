"""An ASGI request and its answer, each as one value."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from time import monotonic
from typing import Any

from scoring.common.etags import ETag

Message = dict[str, Any]
Headers = list[tuple[bytes, bytes]]
Send = Callable[[Message], Awaitable[None]]
Receive = Callable[[], Awaitable[Message]]
App = Callable[[Message, Receive, Send], Awaitable[None]]


@dataclass(frozen=True)
class Answer:
    status: int
    headers: Headers
    body: bytes = b""
    etag: ETag | None = None
    """If the view said what to watch for a change."""

    def without_cookies(self) -> "Answer":
        return replace(self, headers=[each for each in self.headers if each[0] != b"set-cookie"])

    def not_modified(self) -> "Answer":
        headers = [each for each in self.headers if not each[0].startswith(b"content-")]
        return replace(self, status=304, headers=headers, body=b"").without_cookies()

    def with_header(self, name: bytes, value: bytes) -> "Answer":
        return replace(self, headers=[*self.headers, (name, value)])

    async def send(self, send: Send) -> None:
        await send({"type": "http.response.start", "status": self.status, "headers": self.headers})
        await send({"type": "http.response.body", "body": self.body})


@dataclass(frozen=True)
class Request:
    """A GET."""

    scope: Message
    arrived: float = field(default_factory=monotonic)

    def header(self, wanted: bytes) -> bytes:
        return b", ".join(value for name, value in self.scope["headers"] if name == wanted)

    @cached_property
    def page(self) -> tuple[object, ...]:
        """All that an answer depends on, other than the `credentials`."""
        names = b"host", b"accept-language", b"accept-encoding", b"x-live"
        return self.scope["path"], self.scope["query_string"], *map(self.header, names)

    @cached_property
    def credentials(self) -> bytes:
        return sha256(self.header(b"authorization") + b"\n" + self.header(b"cookie")).digest()

    @property
    def gone(self) -> asyncio.Future[Message]:
        """Done when its sender has left."""
        future: asyncio.Future[Message] = self.scope["gone"]
        return future

    def has(self, etag: ETag) -> bool:
        return etag.value.encode() in self.header(b"if-none-match")

    def for_everyone(self) -> "Request":
        """It asks for the whole answer, and goes on if its own sender leaves."""
        headers = [each for each in self.scope["headers"] if each[0] != b"if-none-match"]
        return Request(self.scope | {"headers": headers, "gone": None})

    def for_live_part(self, path: str) -> "Request":
        """As the page that it has opened will ask, in `static/common/live.js`."""
        headers = [*self.scope["headers"], (b"x-live", b"1")]
        return Request(self.scope | {"path": path, "headers": headers})

    async def ask(self, app: App) -> Answer:
        scope, messages = dict(self.scope), []

        async def keep(message: Message) -> None:
            messages.append(message)

        await app(scope, receiving(b""), keep)
        start, *parts = messages
        return Answer(
            status=start["status"],
            headers=start["headers"],
            body=b"".join(part["body"] for part in parts),
            etag=scope.get("etag") if start["status"] in {200, 304} else None,
        )


def receiving(body: bytes) -> Receive:
    async def receive() -> Message:
        return {"type": "http.request", "body": body}

    return receive
