from scoring.models.clubs import Club, Key, Player, Role
from scoring.models.matches import PAPER, Entry, Match, Seat

__all__ = ["PAPER", "Club", "Entry", "Key", "Match", "Player", "Role", "Seat"]
