"""A page's ETag, and the row versions to watch for its next one.

Both come from one list, so that nothing can be in an ETag and yet fail to wake a held request.
"""

from collections.abc import Hashable, Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import Model
from django.http import HttpRequest
from django.utils.translation import get_language

from scoring.models import Club


class RowVersion(NamedTuple):
    model: type[Model]
    pk: UUID
    counter: str
    value: int


class ETag(NamedTuple):
    value: str
    club: UUID
    versions: Sequence[RowVersion] = ()
    until: datetime | None = None
    """When it changes by the clock alone."""
    audience: Hashable = None
    """Readers with the same one may be sent each other's answers. None shares with nobody."""

    def offer_to_hold(self, request: HttpRequest) -> None:
        """To a server that can hold requests: see `konchinka_site.serving`."""
        if self.versions:
            request.META.get("asgi.scope", {})["etag"] = self

    def admit_to(self, request: HttpRequest, path: str) -> None:
        """A whole page says that its reader may have the live part there, which has this ETag."""
        request.META.get("asgi.scope", {}).setdefault("live_parts", []).append((path, self))


def versions_of(row: Model, *counters: str) -> list[RowVersion]:
    names = counters or ["version"]
    return [RowVersion(type(row), row.pk, name, getattr(row, name)) for name in names]


def etag_for(
    club: Club,
    watched: Sequence[RowVersion],
    *reader: object,
    phase: Sequence[object] = (),
    until: datetime | None = None,
    shared: bool = False,
) -> ETag:
    """`reader` is whatever makes the same page differ from one asker to the next.

    `phase` is what the clock changes, alike for all who have the same `reader`.

    Held requests for a `shared` page are not checked one by one. So whatever takes away someone's
    right to it must change `reader` for all, or raise the club's version, as revoking a key does.
    """
    versions = [*versions_of(club), *watched]
    parts = [*(version.value for version in versions), *reader, *phase]
    return ETag(
        value=f'"{"-".join(map(str, parts))}"',
        club=club.pk,
        versions=versions,
        until=until,
        audience=(club.version, get_language(), *reader) if shared else None,
    )
