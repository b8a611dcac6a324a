"""Lets requests run one at a time, the most urgent first.

Threads that all read SQLite spend half their time handing the interpreter to each other.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from heapq import heappop, heappush
from itertools import count

Urgency = tuple[int, float]
"""Its lane, and when its asker expects an answer."""
LONGEST_TURN = 0.025
"""A request that takes longer goes on beside the next."""


class Turns:
    def __init__(self) -> None:
        self.waiting: list[tuple[Urgency, int, asyncio.Future[None]]] = []
        self.running: asyncio.Future[None] | None = None
        self.arrivals = count()

    @asynccontextmanager
    async def taken(self, urgency: Urgency) -> AsyncIterator[None]:
        turn = asyncio.get_running_loop().create_future()
        heappush(self.waiting, (urgency, next(self.arrivals), turn))
        self._end(None)
        try:
            await turn
            yield
        finally:
            self._end(turn)

    def _end(self, turn: asyncio.Future[None] | None) -> None:
        if self.running is not turn:
            return
        self.running = None
        while self.waiting and not self.running:
            *_, following = heappop(self.waiting)
            if not following.cancelled():
                self.running = following
                following.set_result(None)
                following.get_loop().call_later(LONGEST_TURN, self._end, following)
