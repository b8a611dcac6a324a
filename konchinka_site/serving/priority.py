"""Lets writes go before pages.

A write gives the interpreter up at every statement, and so crawls beside threads that render
pages. At the end of a large hall's round, deals would come in faster than they were saved.
"""

import asyncio
from contextlib import suppress

from konchinka_site.serving.messages import App, Message, Receive, Send

LONGEST_DELAY = 0.25
"""Seconds, so that nothing slow, such as a draw, stops every page."""


class WritesFirst:
    def __init__(self, writes: App, reads: App) -> None:
        self._writes = writes
        self._reads = reads
        self._turn = asyncio.Lock()
        self._writing = 0
        self._nobody_writes = asyncio.Event()
        self._nobody_writes.set()

    async def write(self, scope: Message, receive: Receive, send: Send) -> None:
        self._writing += 1
        self._nobody_writes.clear()
        try:
            await self._writes(scope, receive, send)
        finally:
            self._writing -= 1
            if not self._writing:
                self._nobody_writes.set()

    async def read(self, scope: Message, receive: Receive, send: Send) -> None:
        """One at a time while they are quick. They wait here, where writes can overtake them."""
        async with self._turn:
            with suppress(TimeoutError):
                async with asyncio.timeout(LONGEST_DELAY):
                    await self._nobody_writes.wait()
            reading = asyncio.ensure_future(self._reads(scope, receive, send))
            await asyncio.wait([reading], timeout=LONGEST_DELAY)
        await reading
