from scoring.models.clubs import Club, FormerId, Key, Player, Role
from scoring.models.ledger import Payment, Plan, Posting
from scoring.models.matches import PAPER, EntryRow, Match, Seat

__all__ = [
    "PAPER",
    "Club",
    "EntryRow",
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
