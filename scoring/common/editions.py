"""Which edition of a page a phone has: its ETag, and the counters to watch for the next one.

Both come from one list, so that nothing can be in an ETag and yet fail to wake a held request.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import Model
from django.http import HttpRequest

from scoring.models import Club


class Mark(NamedTuple):
    model: type[Model]
    pk: UUID
    counter: str
    value: int


class Edition(NamedTuple):
    etag: str
    club: UUID
    marks: Sequence[Mark]
    unhurried: Sequence[Mark]
    """These wake nobody. A change to them is sent when the wait is over."""
    until: datetime | None
    """When it changes by the clock alone."""

    def tell(self, request: HttpRequest) -> None:
        """To a server that can hold requests: see `konchinka_site.serving`."""
        if self.marks:
            request.META.get("asgi.scope", {})["edition"] = self


def marks(row: Model, *counters: str) -> list[Mark]:
    return [Mark(type(row), row.pk, name, getattr(row, name)) for name in counters or ["version"]]


def edition(
    club: Club,
    watched: Sequence[Mark],
    *reader: object,
    unhurried: Sequence[Mark] = (),
    until: datetime | None = None,
) -> Edition:
    """`reader` is whatever makes the same page differ from one asker to the next."""
    watched = [*marks(club), *watched]
    parts = [*(mark.value for mark in (*watched, *unhurried)), *reader]
    return Edition(f'"{"-".join(map(str, parts))}"', club.pk, watched, unhurried, until)
