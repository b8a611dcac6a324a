from tournaments.models.events import Entrant, Table, Tournament

__all__ = ["Entrant", "Table", "Tournament"]
