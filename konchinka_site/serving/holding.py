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
from typing import Any, NamedTuple, cast

from django.utils import timezone

from konchinka_site.serving.lane import Message, Send
from konchinka_site.serving.turns import NoTurn
from konchinka_site.serving.watcher import Watch, Watcher
from scoring.common.editions import Edition

Ask = Callable[[Send], Awaitable[None]]
LONGEST_WAIT, TRUSTED_SECONDS, REMEMBERED = 60, 600, 10_000
# An answer that took long to draw is not drawn again at once: a desk cannot keep a core busy.
REST_TIMES, LONGEST_REST = 8, 10
BUSY = 2
"""While so many answers are being drawn, unhurried news waits for the phone's next request."""
KEYS, VARIANT = (
    (b"authorization", b"cookie"),
    (b"accept-language", b"accept-encoding", b"x-live", b"host"),
)
OF_A_304 = {b"etag", b"x-live", b"cache-control", b"vary"}


@dataclass
class Told:
    watch: Watch
    headers: list[tuple[bytes, bytes]]
    trusted_until: float
    rests_until: float


class Drawn(NamedTuple):
    answer: list[Message]
    edition: Edition | None
    took: float

    def suits_all_who_had(self, old: Edition) -> bool:
        """One ETag means one role, and nobody's key is revoked while the club's version stays."""
        is_personal = any(name == b"set-cookie" for name, _ in self.answer[0]["headers"])
        is_same_club = self.edition and self.edition.marks[0] == old.marks[0]
        return bool(is_same_club and self.answer[0]["status"] == 200 and not is_personal)


class Holder:
    def __init__(self) -> None:
        self.watcher = Watcher()
        self.told: OrderedDict[object, Told] = OrderedDict()
        self.drawing = 0
        self.news: dict[object, asyncio.Task[Drawn]] = {}

    async def serve(self, scope: Message, ask: Ask, send: Send) -> None:
        headers = dict(scope["headers"])
        if scope["method"] != "GET" or not (seconds := _wait_in(headers.get(b"prefer", b""))):
            return await ask(send)
        page = scope["path"], scope["query_string"], *map(headers.get, VARIANT)
        asker = page, *map(headers.get, KEYS)
        seen = headers.get(b"if-none-match", b"").removeprefix(b"W/")  # compression makes it weak
        key, deadline = (asker, seen), monotonic() + seconds
        while True:
            told = self.told.get(key)
            if told and await self._stays(told, deadline, scope["gone"]):
                return await self._answer(_not_modified(told), seconds, send)
            scope["turn"] = told and (told.watch.moved_at or monotonic(), deadline)
            try:
                drawn = await self._draw_once(scope, ask, page, told)
            except NoTurn:  # the phone asks again, and keeps its place in the queue
                return await self._answer(_not_modified(cast(Told, told)), seconds, send)
            self.told.pop(key, None)
            self._remember(asker, drawn)
            if drawn.answer[0]["status"] != 304 or key not in self.told or monotonic() >= deadline:
                return await self._answer(drawn.answer, seconds if drawn.edition else 0, send)

    async def _answer(self, answer: list[Message], seconds: int, send: Send) -> None:
        is_held = seconds and not self.watcher.is_stopped
        applied = [(b"preference-applied", b"wait=%d" % seconds)] if is_held else []
        await send(answer[0] | {"headers": answer[0]["headers"] + applied})
        for message in answer[1:]:
            await send(message)

    async def _stays(self, told: Told, deadline: float, gone: asyncio.Future[Any]) -> bool:
        """Waits, and says whether 304 is still the answer."""
        await self.watcher.wait(told.watch, min(deadline, told.trusted_until), gone)
        if told.watch.moved_at:
            await asyncio.wait([gone], timeout=min(deadline, told.rests_until) - monotonic())
        if gone.done() or self.watcher.is_stopped:
            return True
        is_due = told.watch.moved_at or (told.watch.is_behind and self.drawing < BUSY)
        return not is_due and self.watcher.is_hearing and monotonic() < told.trusted_until

    async def _draw_once(self, scope: Message, ask: Ask, page: object, told: Told | None) -> Drawn:
        """The phones at one table wake together, and are all sent the sheet that one is drawn."""
        if not told or not scope["path"].startswith("/api/v1/matches/"):
            return await self._draw(scope, ask)
        old = told.watch.edition
        if first := self.news.get(key := (page, old.etag)):
            drawn = await asyncio.shield(first)
            return drawn if drawn.suits_all_who_had(old) else await self._draw(scope, ask)
        first = self.news[key] = asyncio.create_task(self._draw(scope, ask))
        first.add_done_callback(lambda _: self.news.pop(key))
        return await asyncio.shield(first)

    async def _draw(self, scope: Message, ask: Ask) -> Drawn:
        answer: list[Message] = []

        async def keep(message: Message) -> None:
            answer.append(message)

        start = monotonic()
        scope.pop("edition", None)
        self.drawing += 1
        try:
            await ask(keep)
        finally:
            self.drawing -= 1
        edition = scope.get("edition") if answer[0]["status"] in {200, 304} else None
        return Drawn(answer, edition, monotonic() - scope.get("began", start))

    def _remember(self, asker: object, drawn: Drawn) -> None:
        if not (edition := drawn.edition):
            return
        left = (edition.until - timezone.now()).total_seconds() if edition.until else 0
        told = Told(
            Watch(edition),
            [each for each in drawn.answer[0]["headers"] if each[0] in OF_A_304],
            monotonic() + (min(left, TRUSTED_SECONDS) if left > 0 else TRUSTED_SECONDS),
            monotonic() + min(LONGEST_REST, REST_TIMES * drawn.took),
        )
        self.told[asker, edition.etag.encode()] = told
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
    start = {"type": "http.response.start", "status": 304, "headers": told.headers}
    return [start, {"type": "http.response.body"}]
