"""All that a sheet knows of the world around it. `tournaments.host` fills it in."""

from collections.abc import Collection
from typing import Protocol, TypedDict
from uuid import UUID

from scoring.clubs.access import Access
from scoring.models import Match
from scoring.models.record import Record


class Venue(TypedDict):
    """What a hosted match is called, and the page from which it is run."""

    name: str
    page: str


class Host(Protocol):
    def venue(self, match: Match) -> Venue | None: ...

    def sheet_changed(self, access: Access, record: Record, void: Collection[UUID]) -> None:
        """Hears of every sheet inside the write's transaction, which a `Problem` undoes.

        `void` names the later matches that the writer has agreed to lose.
        """


host: Host
