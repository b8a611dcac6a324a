from scoring.models.clubs import Club, FormerId, Key, Player, Role
from scoring.models.ledger import Payment, Plan, Posting
from scoring.models.matches import PAPER, Entry, Match, Seat

__all__ = [
    "PAPER",
    "Club",
    "Entry",
    "FormerId",
    "Key",
    "Match",
    "Payment",
    "Plan",
    "Player",
    "Posting",
    "Role",
    "Seat",
]
