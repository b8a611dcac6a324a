"""Holds a GET with `Prefer: wait` (RFC 7240) until Django would answer it otherwise than 304.

Django says what its answer depends on. That is remembered, so a phone that asks again and again
while nothing happens does not reach Django at all.
"""

import asyncio
import re
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from time import monotonic
from typing import Any

from django.utils import timezone

from konchinka_site.serving.watcher import Watch, Watcher
from scoring.common.editions import Edition

Message = dict[str, Any]
Send = Callable[[Message], Awaitable[None]]
LONGEST_WAIT, TRUSTED_SECONDS, REMEMBERED = 60, 600, 10_000
# An answer that took long to draw is not drawn again at once: a desk cannot keep a core busy.
REST_TIMES, LONGEST_REST = 8, 10
ASKER = b"authorization", b"cookie", b"accept-language", b"x-live", b"host"
OF_A_304 = {b"etag", b"x-live", b"cache-control", b"vary"}


@dataclass
class Told:
    watch: Watch
    headers: list[tuple[bytes, bytes]]
    trusted_until: float
    rests_until: float


class Holder:
    def __init__(self) -> None:
        self.watcher = Watcher()
        self.told: OrderedDict[object, Told] = OrderedDict()

    async def serve(
        self, scope: Message, ask: Callable[[Send], Awaitable[None]], send: Send
    ) -> None:
        headers = dict(scope["headers"])
        if scope["method"] != "GET" or not (seconds := _wait_in(headers.get(b"prefer", b""))):
            return await ask(send)
        asker = scope["path"], scope["query_string"], *map(headers.get, ASKER)
        key, deadline = (asker, headers.get(b"if-none-match")), monotonic() + seconds
        while True:
            told = self.told.get(key)
            if told and await self._stays(told, deadline, scope["gone"]):
                answer = _not_modified(told)
                break
            self.told.pop(key, None)
            scope["deadline"] = deadline if told else monotonic()
            answer = await self._draw(scope, ask, asker)
            if answer[0]["status"] != 304 or key not in self.told or monotonic() >= deadline:
                break
        if (
            answer[0]["status"] in {200, 304}
            and (told or "edition" in scope)
            and not self.watcher.is_stopped
        ):
            answer[0]["headers"].append((b"preference-applied", b"wait=%d" % seconds))
        for message in answer:
            await send(message)
        return None

    async def _stays(self, told: Told, deadline: float, gone: asyncio.Future[Any]) -> bool:
        """Waits, and says whether 304 is still the answer."""
        await self.watcher.wait(told.watch, min(deadline, told.trusted_until), gone)
        if told.watch.has_moved:
            await asyncio.wait([gone], timeout=min(deadline, told.rests_until) - monotonic())
        if gone.done() or self.watcher.is_stopped:
            return True
        return self.watcher.vouches_for(told.watch) and monotonic() < told.trusted_until

    async def _draw(
        self, scope: Message, ask: Callable[[Send], Awaitable[None]], asker: object
    ) -> list[Message]:
        answer: list[Message] = []

        async def keep(message: Message) -> None:
            answer.append(message)

        start = monotonic()
        scope.pop("edition", None)
        await ask(keep)
        if "edition" in scope and answer[0]["status"] in {200, 304}:
            self._remember(asker, scope["edition"], answer[0]["headers"], monotonic() - start)
        return answer

    def _remember(self, asker: object, edition: Edition, headers: Any, took: float) -> None:
        left = (edition.until - timezone.now()).total_seconds() if edition.until else 0
        told = Told(
            Watch(edition),
            [each for each in headers if each[0] in OF_A_304],
            monotonic() + (min(left, TRUSTED_SECONDS) if left > 0 else TRUSTED_SECONDS),
            monotonic() + min(LONGEST_REST, REST_TIMES * took),
        )
        for weak in "", "W/":  # compression makes an ETag weak
            self.told[asker, f"{weak}{edition.etag}".encode()] = told
        while len(self.told) > REMEMBERED:
            self.told.popitem(last=False)


def _wait_in(prefer: bytes) -> int:
    """
    >>> _wait_in(b'respond-async, Wait = "25"'), _wait_in(b"wait=86400"), _wait_in(b"wait=soon")
    (25, 60, 0)
    """
    found = re.search(rb'(?:^|,)\s*wait\s*=\s*"?(\d{1,9})', prefer, re.IGNORECASE)
    return min(int(found[1]), LONGEST_WAIT) if found else 0


def _not_modified(told: Told) -> list[Message]:
    start = {"type": "http.response.start", "status": 304, "headers": [*told.headers]}
    return [start, {"type": "http.response.body"}]
