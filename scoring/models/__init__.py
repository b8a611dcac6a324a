from scoring.models.clubs import Alias, Club, FormerId, Key, Player, Role
from scoring.models.evening import Attendance, MonthlySum
from scoring.models.imports import Import, ImportBatch, OpeningBalance
from scoring.models.ledger import Charge, Payment, Plan, Posting, Share
from scoring.models.log import LogEntry, LogTag
from scoring.models.matches import PAPER, EntryRow, Match, Seat

__all__ = [
    "PAPER",
    "Alias",
    "Attendance",
    "Charge",
    "Club",
    "EntryRow",
    "FormerId",
    "Import",
    "ImportBatch",
    "Key",
    "LogEntry",
    "LogTag",
    "Match",
    "MonthlySum",
    "OpeningBalance",
    "Payment",
    "Plan",
    "Player",
    "Posting",
    "Role",
    "Seat",
    "Share",
]
