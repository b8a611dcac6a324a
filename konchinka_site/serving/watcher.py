"""Hears of changes for all of a process's held requests, on one thread and one connection.

Ten times a second it reads their clubs' pulses, and only where one has risen, asks which of the
versions differ. That needs no broker, and works across processes on both databases.
"""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from time import monotonic
from typing import Any
from uuid import UUID

from django.db import Error, connection
from django.db.models import Model, Q

from scoring.common.editions import Edition, Mark
from scoring.models import Club

BEAT, LATE, IDS_A_QUERY = 0.1, 2, 5000
LINGER = 5
"""A phone asks again at once, so its watch is kept up for this many seconds between requests."""


class Watch:
    def __init__(self, edition: Edition) -> None:
        self.edition, self.moved_at, self.is_behind = edition, 0.0, False
        self.marks = {*edition.marks, *edition.unhurried}
        self.askers, self.is_kept = 0, False
        self.ended = asyncio.get_running_loop().create_future()

    def hear(self, outdated: Mark) -> None:
        self.is_behind = True
        if outdated not in self.edition.unhurried:
            self.moved_at = self.moved_at or monotonic()
            self.end()

    def end(self) -> None:
        if not self.ended.done():
            self.ended.set_result(None)


class Watcher:
    def __init__(self) -> None:
        self.clubs: dict[UUID, dict[Mark, set[Watch]]] = {}
        self.pulses: dict[UUID, int] = {}
        self.unread: dict[Mark, UUID] = {}
        self.thread = ThreadPoolExecutor(1, "watcher")
        self.task: asyncio.Task[None] | None = None
        self.heard_at, self.is_stopped = 0.0, False

    async def wait(self, watch: Watch, deadline: float, gone: asyncio.Future[Any]) -> None:
        if self.is_stopped:
            return
        self._keep(watch)
        watch.askers += 1
        try:
            await asyncio.wait(
                [watch.ended, gone],
                timeout=deadline - monotonic(),
                return_when=asyncio.FIRST_COMPLETED,
            )
        finally:
            watch.askers -= 1
            asyncio.get_running_loop().call_later(LINGER, self._drop, watch)

    @property
    def is_hearing(self) -> bool:
        return monotonic() < self.heard_at + LATE

    def stop(self) -> None:
        self.is_stopped = True
        for marks in self.clubs.values():
            for watch in set().union(*marks.values()):
                watch.end()

    def _keep(self, watch: Watch) -> None:
        if not watch.is_kept:
            watch.is_kept, marks = True, self.clubs.setdefault(watch.edition.club, {})
            for mark in watch.marks:
                if mark not in marks:
                    self.unread[mark] = watch.edition.club
                marks.setdefault(mark, set()).add(watch)
        if not self.task or self.task.done():
            self.task = asyncio.create_task(self._keep_looking())

    def _drop(self, watch: Watch) -> None:
        if watch.is_kept and not watch.askers:
            watch.is_kept, marks = False, self.clubs.get(watch.edition.club, {})
            for mark in watch.marks & marks.keys():
                marks[mark].discard(watch)
                if not marks[mark]:
                    del marks[mark]
            if not marks:
                self.clubs.pop(watch.edition.club, None)

    async def _keep_looking(self) -> None:
        """While the database is down everyone stays held, so that nobody rushes at its return."""
        while self.clubs:
            with suppress(Error):
                await self._look()
            await asyncio.sleep(BEAT)

    async def _look(self) -> None:
        run = asyncio.get_running_loop().run_in_executor
        pulses = await run(self.thread, _pulses, clubs := list(self.clubs))
        unread, deleted = dict(self.unread), set(clubs) - pulses.keys()
        suspects = unread | {
            mark: club
            for club, marks in self.clubs.items()
            if pulses.get(club) != self.pulses.get(club, 0)
            for mark in marks
        }
        outdated = await run(self.thread, _outdated, list(suspects)) if suspects else []
        for mark in outdated + [mark for club in deleted for mark in self.clubs.get(club, ())]:
            for watch in self.clubs.get(suspects[mark], {}).pop(mark, ()):
                watch.hear(mark)
        for mark in unread:
            del self.unread[mark]
        self.pulses, self.heard_at = pulses, monotonic()


def _pulses(clubs: list[UUID]) -> dict[UUID, int]:
    connection.close_if_unusable_or_obsolete()
    rows = Club.objects.values_list("pk", "pulse")
    return {pk: pulse for part in _parts(clubs) for pk, pulse in rows.filter(pk__in=part)}


def _outdated(marks: list[Mark]) -> list[Mark]:
    """The database sifts them, since each row that it returned would wait for the interpreter.

    A deleted row is not found this way, so whoever deletes one raises its club's version.
    """
    alike: dict[tuple[type[Model], str, int], list[UUID]] = defaultdict(list)
    for model, pk, counter, value in marks:
        alike[model, counter, value].append(pk)
    return [
        Mark(model, pk, counter, value)
        for (model, counter, value), ids in alike.items()
        for part in _parts(ids)
        for pk in model._default_manager.filter(~Q((counter, value)), pk__in=part)
        .order_by()
        .values_list("pk", flat=True)
    ]


def _parts(ids: list[UUID]) -> Iterator[list[UUID]]:
    return (ids[at : at + IDS_A_QUERY] for at in range(0, len(ids), IDS_A_QUERY))
