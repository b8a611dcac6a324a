"""The latest answer for each watched page, kept once for all who are shown the same.

Django sees every reader's first request, and so says who may read what. After that one reader's
request refreshes the page for them all, for as long as the ETag names the same audience.
"""

import asyncio
from collections import OrderedDict
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

from django.utils import timezone

from konchinka_site.serving.messages import Answer, App, Request
from konchinka_site.serving.watcher import Watch, Watcher
from scoring.common.etags import ETag

IDLE_SECONDS = 120
"""Longer than any request is held."""
OLDEST_SECONDS = 600
"""Some pages turn with the date, which no version follows."""
MOST_READERS = 20_000
MOST_BODIES = 200


@dataclass(eq=False)
class Page:
    key: object
    not_modified: Answer
    watch: Watch
    used_at: float = field(default_factory=monotonic)
    refreshing: asyncio.Task[None] | None = None


class Cache:
    def __init__(self, for_one: App, for_many: App) -> None:
        """Both are Django. On threads of its own, a table's sheet waits for nobody's own page."""
        self.for_one = for_one
        self.for_many = for_many
        self.watcher = Watcher()
        self.pages: dict[object, Page] = {}
        self.readers: OrderedDict[object, Page] = OrderedDict()
        self.bodies: OrderedDict[Page, Answer] = OrderedDict()

    def page_for(self, request: Request) -> Page | None:
        """None until Django has let this reader in, and again once its audience has changed."""
        page = self.readers.get(reader := _reader(request))
        if not page or self.pages.get(page.key) is not page:
            return None
        page.used_at = monotonic()
        self.readers.move_to_end(reader)
        return page

    async def admit(self, request: Request) -> Answer:
        """Asks Django for this reader alone."""
        answer = await request.ask(self.for_one)
        if not answer.etag:
            return answer
        key = request.page, answer.etag.audience or request.credentials
        if key not in self.pages:
            self.pages[key] = Page(key, answer.not_modified(), self._watch(answer.etag, request))
            self._expire(self.pages[key])
        _keep(self.readers, _reader(request), self.pages[key], most=MOST_READERS)
        return answer

    def admit_to_live_parts(self, request: Request) -> None:
        """Django has just given this reader a whole page, and need not be asked again for those."""
        for path, etag in request.scope.get("live_parts", ()):
            part = request.for_live_part(path)
            if page := self.pages.get((part.page, etag.audience)):
                _keep(self.readers, _reader(part), page, most=MOST_READERS)

    async def refresh(self, page: Page, request: Request) -> None:
        """Once, however many ask at the same time."""
        if not page.refreshing or page.refreshing.done():
            page.refreshing = asyncio.create_task(self._refresh(page, request.for_everyone()))
        await asyncio.shield(page.refreshing)

    async def _refresh(self, page: Page, request: Request) -> None:
        audience = page.watch.etag.audience
        answer = await request.ask(self.for_many if audience else self.for_one)
        if not answer.etag or answer.etag.audience != audience:
            self._drop(page)
            return
        page.watch.outdate()
        page.watch = self._watch(answer.etag, request)
        page.not_modified = answer.not_modified()
        _keep(self.bodies, page, answer.without_cookies(), most=MOST_BODIES)

    def _watch(self, etag: ETag, request: Request) -> Watch:
        self.watcher.add(watch := Watch(etag, valid_at=request.arrived))
        seconds: float = OLDEST_SECONDS
        if etag.until and etag.until > timezone.now():
            seconds = min(seconds, (etag.until - timezone.now()).total_seconds())
        timer = asyncio.get_running_loop().call_later(seconds, watch.outdate)
        watch.outdated.add_done_callback(lambda _: timer.cancel())
        return watch

    def _expire(self, page: Page) -> None:
        left = page.used_at + IDLE_SECONDS - monotonic()
        if left > 0:
            asyncio.get_running_loop().call_later(left, self._expire, page)
        else:
            self._drop(page)

    def _drop(self, page: Page) -> None:
        page.watch.outdate()
        self.bodies.pop(page, None)
        if self.pages.get(page.key) is page:
            del self.pages[page.key]


def _keep(recent: OrderedDict[Any, Any], key: object, value: object, most: int) -> None:
    recent[key] = value
    recent.move_to_end(key)
    if len(recent) > most:
        recent.popitem(last=False)


def _reader(request: Request) -> object:
    return request.page, request.credentials
