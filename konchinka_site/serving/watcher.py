"""Hears of changes for all of a process's held requests, on one thread and one connection.

Ten times a second it reads their clubs' pulses, and only where one has risen, their versions.
That needs no broker, and works across processes on both databases.
"""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from time import monotonic
from typing import Any
from uuid import UUID

from django.db import Error, connection
from django.db.models import Model

from scoring.common.editions import Edition, Mark
from scoring.models import Club

BEAT, LATE, IDS_A_QUERY = 0.1, 2, 5000


class Watch:
    def __init__(self, edition: Edition) -> None:
        self.edition, self.has_moved, self.is_behind = edition, False, False
        self.pulse: int | None = -1
        """Its club's, when its marks were last read."""
        self.ended = asyncio.get_running_loop().create_future()

    def end(self) -> None:
        if not self.ended.done():
            self.ended.set_result(None)


class Watcher:
    def __init__(self) -> None:
        self.waiting = Counter[Watch]()
        self.thread = ThreadPoolExecutor(1, "watcher")
        self.task: asyncio.Task[None] | None = None
        self.heard_at, self.is_stopped = 0.0, False

    async def wait(self, watch: Watch, deadline: float, gone: asyncio.Future[Any]) -> None:
        if self.is_stopped:
            return
        self.waiting[watch] += 1
        if not self.task or self.task.done():
            self.task = asyncio.create_task(self._keep_looking())
        try:
            await asyncio.wait(
                [watch.ended, gone],
                timeout=deadline - monotonic(),
                return_when=asyncio.FIRST_COMPLETED,
            )
        finally:
            self.waiting[watch] -= 1
            if not self.waiting[watch]:
                del self.waiting[watch]

    def vouches_for(self, watch: Watch) -> bool:
        return not (watch.has_moved or watch.is_behind) and monotonic() < self.heard_at + LATE

    def stop(self) -> None:
        self.is_stopped = True
        for watch in self.waiting:
            watch.end()

    async def _keep_looking(self) -> None:
        """While the database is down everyone stays held, so that nobody rushes at its return."""
        loop = asyncio.get_running_loop()
        while self.waiting:
            with suppress(Error):
                for watch in await loop.run_in_executor(self.thread, _moved, list(self.waiting)):
                    watch.has_moved = True
                    watch.end()
                self.heard_at = monotonic()
            await asyncio.sleep(BEAT)


def _moved(watches: list[Watch]) -> list[Watch]:
    connection.close_if_unusable_or_obsolete()
    pulses = _read(Club, "pulse", {watch.edition.club for watch in watches})
    stirred = [watch for watch in watches if watch.pulse != pulses.get(watch.edition.club)]
    wanted: dict[tuple[type[Model], str], set[UUID]] = defaultdict(set)
    for watch in stirred:
        for mark in (*watch.edition.marks, *watch.edition.unhurried):
            wanted[mark.model, mark.counter].add(mark.pk)
    now = {column: _read(*column, ids) for column, ids in wanted.items()}

    def differ(marks: Iterable[Mark]) -> bool:
        return any(now[model, name].get(pk, 0) != value for model, pk, name, value in marks)

    for watch in stirred:
        watch.pulse, watch.is_behind = (
            pulses.get(watch.edition.club),
            differ(watch.edition.unhurried),
        )
    return [watch for watch in stirred if differ(watch.edition.marks)]


def _read(model: type[Model], counter: str, ids: set[UUID]) -> dict[UUID, int]:
    listed, rows = list(ids), model._default_manager.order_by().values_list("pk", counter)
    parts = (listed[at : at + IDS_A_QUERY] for at in range(0, len(listed), IDS_A_QUERY))
    return {pk: value for part in parts for pk, value in rows.filter(pk__in=part)}
