"""Notices changes for all of a process's held requests, on one thread and one connection.

Ten times a second it reads their clubs' pulses, and only where one has risen, asks which of the
versions differ. That needs no broker, and works across processes on both databases.
"""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from time import monotonic
from uuid import UUID

from django.db import Error, close_old_connections
from django.db.models import Model, Q

from scoring.common.etags import ETag, RowVersion
from scoring.models import Club

INTERVAL = 0.1
IDS_A_QUERY = 5000


class Watch:
    """Whether one ETag still holds."""

    def __init__(self, etag: ETag, valid_at: float) -> None:
        self.etag = etag
        self.valid_at = valid_at
        self.pulse: int | None = None
        """Its club's, when it was last checked."""
        self.outdated: asyncio.Future[None] = asyncio.Future()

    def outdate(self) -> None:
        if not self.outdated.done():
            self.outdated.set_result(None)


class Watcher:
    def __init__(self) -> None:
        self.watches: set[Watch] = set()
        self.thread = ThreadPoolExecutor(1, "watcher")
        self.task: asyncio.Task[None] | None = None

    def add(self, watch: Watch) -> None:
        self.watches.add(watch)
        watch.outdated.add_done_callback(lambda _: self.watches.remove(watch))
        if not self.task or self.task.done():
            self.task = asyncio.create_task(self._keep_checking())

    async def _keep_checking(self) -> None:
        """While the database is down everyone stays held, so that nobody rushes at its return."""
        while self.watches:
            await asyncio.sleep(INTERVAL)
            with suppress(Error):
                await self._check()

    async def _check(self) -> None:
        run = asyncio.get_running_loop().run_in_executor
        started, watches = monotonic(), list(self.watches)
        pulses, outdated = await run(self.thread, _read, watches)
        for watch in outdated:
            watch.outdate()
        for watch in set(watches) - outdated:
            watch.pulse, watch.valid_at = pulses[watch.etag.club], started


def _read(watches: list[Watch]) -> tuple[dict[UUID, int], set[Watch]]:
    """The clubs' pulses, and those of the watches that are outdated."""
    close_old_connections()
    pulses: dict[UUID, int] = {}
    for ids in _batches(list({watch.etag.club for watch in watches})):
        pulses.update(Club.objects.filter(pk__in=ids).values_list("pk", "pulse"))
    deleted = {watch for watch in watches if watch.etag.club not in pulses}
    suspects = [watch for watch in watches if watch.pulse != pulses.get(watch.etag.club)]
    risen = set(_risen({version for watch in suspects for version in watch.etag.versions}))
    return pulses, deleted | {
        watch for watch in suspects if risen.intersection(watch.etag.versions)
    }


def _risen(versions: set[RowVersion]) -> Iterator[RowVersion]:
    """The database sifts them, since each row that it returned would wait for the interpreter.

    A deleted row is not found this way, so whoever deletes one raises its club's version.
    """
    alike: dict[tuple[type[Model], str, int], list[UUID]] = defaultdict(list)
    for model, pk, counter, value in versions:
        alike[model, counter, value].append(pk)
    for (model, counter, value), every_id in alike.items():
        for ids in _batches(every_id):
            rows = model._default_manager.filter(~Q((counter, value)), pk__in=ids).order_by()
            for pk in rows.values_list("pk", flat=True):
                yield RowVersion(model, pk, counter, value)


def _batches(ids: list[UUID]) -> Iterator[list[UUID]]:
    return (ids[at : at + IDS_A_QUERY] for at in range(0, len(ids), IDS_A_QUERY))
