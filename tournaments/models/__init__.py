from tournaments.models.events import (
    Adjustment,
    EntrantRow,
    Receipt,
    SeatRequest,
    TableRow,
    Tournament,
)
from tournaments.models.ladder import Ladder, Rating, Step
from tournaments.models.seasons import Season

__all__ = [
    "Adjustment",
    "EntrantRow",
    "Ladder",
    "Rating",
    "Receipt",
    "Season",
    "SeatRequest",
    "Step",
    "TableRow",
    "Tournament",
]
