"""Holds a GET with `Prefer: wait` (RFC 7240) until its answer would be something other than 304."""

import asyncio
import re
from time import monotonic

from konchinka_site.serving.cache import Cache
from konchinka_site.serving.messages import Answer, Request
from konchinka_site.serving.watcher import INTERVAL

LONGEST_WAIT = 60
TRUSTED_SECONDS = 2
"""If the watcher has not read the database for this long, Django is asked, and says why."""


class Holder:
    def __init__(self, cache: Cache) -> None:
        self.cache = cache
        self.is_stopping = False

    async def answer(self, request: Request, seconds: int) -> Answer:
        answer = await self._hold(request, deadline=request.arrived + seconds)
        if self.is_stopping or not answer.etag:
            return answer
        return answer.with_header(b"preference-applied", b"wait=%d" % seconds)

    def stop(self) -> None:
        self.is_stopping = True
        for page in self.cache.pages.values():
            page.watch.outdate()

    async def _hold(self, request: Request, deadline: float) -> Answer:
        while True:
            page = self.cache.page_for(request)
            if not page:
                answer = await self.cache.admit(request)
                if answer.status != 304 or not answer.etag:
                    return answer
                continue

            watch = page.watch
            is_same = request.has(watch.etag)
            if request.gone.done() or (self.is_stopping and is_same):
                return page.not_modified
            if watch.outdated.done() or not (is_same or page in self.cache.bodies):
                await self.cache.refresh(page, request)
            elif not is_same and watch.valid_at >= request.arrived:
                return self.cache.bodies[page]
            elif (left := deadline - monotonic()) > 0:
                # Its ETag may be the newer of the two, which the watcher's next check will show.
                timeout = left if is_same else INTERVAL
                ends = watch.outdated, request.gone
                await asyncio.wait(ends, timeout=timeout, return_when=asyncio.FIRST_COMPLETED)
            elif is_same and monotonic() - watch.valid_at < TRUSTED_SECONDS:
                return page.not_modified
            else:
                return await self.cache.admit(request)


def seconds_to_wait(prefer: bytes) -> int:
    """
    >>> [seconds_to_wait(each) for each in (b'respond-async, Wait = "25"', b"wait=999", b"wait=x")]
    [25, 60, 0]
    """
    found = re.search(rb'(?:^|,)\s*wait\s*=\s*"?(\d{1,9})', prefer, re.IGNORECASE)
    return min(int(found[1]), LONGEST_WAIT) if found else 0
