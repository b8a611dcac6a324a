from tournaments.models.events import Entrant, Table, Tournament
from tournaments.models.ladder import Ladder, Rating, Step

__all__ = ["Entrant", "Ladder", "Rating", "Step", "Table", "Tournament"]
