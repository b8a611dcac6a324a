"""All that a sheet knows of the world around it. `tournaments.host` fills it in."""

from collections.abc import Collection
from datetime import datetime
from typing import Protocol, TypedDict
from uuid import UUID

from scoring.clubs.access import Access
from scoring.models import Club, Match
from scoring.models.record import Record


class Venue(TypedDict):
    """What a host or one of its matches is called, and the page from which it is run."""

    name: str
    page: str


class Host(Protocol):
    def venue(self, match: Match) -> Venue | None: ...

    def venues(self, hosts: Collection[UUID]) -> list[Venue]:
        """Of the hosts themselves, newest first."""

    def results_changed(self, club: Club, since: datetime | None) -> None:
        """Matches from then on have been added, removed or moved to another date."""

    def sheet_changed(self, access: Access, record: Record) -> Record:
        """Hears of every sheet inside the write's transaction, which a `Problem` undoes.

        Gives the sheet with anything that the host has written in answer.
        """


host: Host
