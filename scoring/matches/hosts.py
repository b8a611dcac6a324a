"""All that a sheet knows of the world around it. `tournaments.host` fills it in."""

from collections.abc import Collection
from typing import NamedTuple, Protocol, TypedDict
from uuid import UUID

from scoring.clubs.access import Access
from scoring.models import Match
from scoring.models.record import Record


class Venue(TypedDict):
    """What a hosted match is called, and the page from which it is run."""

    name: str
    page: str


class Consent(NamedTuple):
    """How far a change may reach beyond its own table."""

    void: Collection[UUID] = ()
    """The later matches that the writer has agreed to lose."""
    ask: bool = False
    """The writer wants a question even about those that have no deal."""


UNASKED = Consent()


class Host(Protocol):
    def venue(self, match: Match) -> Venue | None: ...

    def sheet_changed(self, access: Access, record: Record, consent: Consent) -> Record:
        """Hears of every sheet inside the write's transaction, which a `Problem` undoes.

        Gives the sheet with anything that the host has written in answer.
        """


host: Host
