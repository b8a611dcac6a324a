"""Lets requests run one at a time, the most urgent first.

Threads that all read SQLite spend half their time handing the interpreter to each other.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from heapq import heappop, heappush
from itertools import count
from time import monotonic
from typing import NamedTuple

SHORT_TURN, LONGEST_TURN = 0.025, 0.2
"""After the first a more urgent lane may start beside a request, and after the second any."""


class NoTurn(Exception):
    pass


class Turn(NamedTuple):
    due: float
    arrival: int
    lane: int
    given: asyncio.Future[float]
    """When."""


class Turns:
    def __init__(self) -> None:
        self.waiting: list[Turn] = []
        self.running: Turn | None = None
        self.arrivals = count()
        self.timer: asyncio.TimerHandle | None = None

    @asynccontextmanager
    async def taken(self, lane: int, due: float, by: float | None) -> AsyncIterator[None]:
        """Whoever is `due` earliest is next. Lane 0 is the most urgent."""
        given = asyncio.get_running_loop().create_future()
        heappush(self.waiting, turn := Turn(due, next(self.arrivals), lane, given))
        self._move_on()
        try:
            if not given.done():
                await asyncio.wait([given], timeout=by and by - monotonic())
            if not given.done():
                raise NoTurn
            yield
        finally:
            given.cancel()
            if self.running is turn:
                self.running = None
                self._move_on()

    def _move_on(self) -> None:
        while self.waiting and self.waiting[0].given.cancelled():
            heappop(self.waiting)
        if not self.waiting:
            return
        if (left := self._time_left(self.waiting[0])) <= 0:
            self.running = heappop(self.waiting)
            self.running.given.set_result(monotonic())
            self._move_on()
        else:
            self._look_again(left)

    def _time_left(self, following: Turn) -> float:
        if not self.running:
            return 0
        length = SHORT_TURN if following.lane < self.running.lane else LONGEST_TURN
        return self.running.given.result() + length - monotonic()

    def _look_again(self, seconds: float) -> None:
        if self.timer:
            self.timer.cancel()
        self.timer = asyncio.get_running_loop().call_later(seconds, self._move_on)
