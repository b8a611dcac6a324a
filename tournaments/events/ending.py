"""What ending a tournament now would come to."""

from dataclasses import dataclass

from engine.errors import Refused
from tournaments.common.stored import Stored
from tournaments.events import places
from tournaments.events.places import Places
from tournaments.formats import desk
from tournaments.formats.tables import Table


@dataclass(frozen=True)
class Preview:
    places: Places
    """Empty unless it can be ended by the standings."""
    unfinished_round: int | None
    voided: list[Table]
    """The tables that have begun and have no result."""


def preview(stored: Stored) -> Preview:
    event = stored.event
    if event.status != "running":
        return Preview(places=[], unfinished_round=None, voided=[])
    try:
        rows = places.work_out(stored, desk.end(event, "standings"))
    except Refused:
        rows = []
    cancelled = desk.end(event, "refund")
    return Preview(
        places=rows,
        unfinished_round=cancelled.unfinished_round,
        voided=desk.unseated(event, cancelled),
    )
