from tournaments.models.events import EntrantRow, TableRow, Tournament
from tournaments.models.ladder import Ladder, Rating, Step

__all__ = ["EntrantRow", "Ladder", "Rating", "Step", "TableRow", "Tournament"]
