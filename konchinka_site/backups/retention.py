"""Which copies to keep. It counts periods that have a copy, and never asks what today is.

So a wrong clock costs one place in each list, and a laptop that is shut for a year loses nothing.
"""

from collections.abc import Callable, Hashable, Sequence
from datetime import datetime

from konchinka_site.backups.folder import Copy

LATEST = 3
MONTHS = 12
# The last copy is kept of each of so many tens of minutes, hours, days, weeks and months.
PERIODS: list[tuple[int, Callable[[datetime], Hashable]]] = [
    (6, lambda at: (at.date(), at.hour, at.minute // 10)),
    (4, lambda at: (at.date(), at.hour)),
    (7, lambda at: at.date()),
    (4, lambda at: at.isocalendar()[:2]),
    (MONTHS, lambda at: (at.year, at.month)),
]


def surplus(copies: Sequence[Copy]) -> set[Copy]:
    """`copies` has the latest first."""
    routine = [copy for copy in copies if not copy.reason]
    kept = set(routine[:LATEST])
    for count, period_of in PERIODS:
        last: dict[Hashable, Copy] = {}
        for copy in routine:
            last.setdefault(period_of(copy.at), copy)
        kept.update(list(last.values())[:count])
    # One that was made for a reason goes by age alone, so that no number of others pushes it out.
    months = set()
    for copy in copies:
        months.add((copy.at.year, copy.at.month))
        if copy.reason and len(months) <= MONTHS:
            kept.add(copy)
    return set(copies) - kept
