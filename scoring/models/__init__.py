from scoring.models.clubs import Club, FormerId, Key, Player, Role
from scoring.models.ledger import Charge, Payment, Plan, Posting, Share
from scoring.models.matches import PAPER, EntryRow, Match, Seat

__all__ = [
    "PAPER",
    "Charge",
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
    "Share",
]
