from tournaments.models.events import Adjustment, EntrantRow, TableRow, Tournament
from tournaments.models.ladder import Ladder, Rating, Step
from tournaments.models.seasons import Season

__all__ = [
    "Adjustment",
    "EntrantRow",
    "Ladder",
    "Rating",
    "Season",
    "Step",
    "TableRow",
    "Tournament",
]
