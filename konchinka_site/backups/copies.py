"""The copies that make themselves, in `backups/` in the data folder."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from pathlib import Path
from time import time
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from konchinka_site.backups import reading, writing
from scoring.common.problems import Problem
from scoring.models import Club

STAMP = "%Y-%m-%d-%H%M%S"
NAME = re.compile(r"konchinka-(\d{4}-\d\d-\d\d-\d{6})(?:-([a-z-]+))?\.jsonl\.gz")
# The newest copy is kept of each of so many latest moments, tens of minutes, hours, days, weeks
# and months.
KEPT = {STAMP: 3, "%Y %j %H %M": 6, "%Y %j %H": 4, "%Y %j": 7, "%G %V": 4, "%Y %m": 12}
KEPT_FOR_A_REASON = 10
# A small club is copied every minute, and the largest every hour.
LEAST_PAUSE, MOST_PAUSE, BYTES_A_SECOND = 60, 3600, 2000


class Copy(NamedTuple):
    at: datetime
    reason: str
    path: Path


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def listed() -> list[Copy]:
    """The latest first."""
    named = ((NAME.fullmatch(path.name), path) for path in folder().glob("*"))
    found = [
        Copy(datetime.strptime(name[1], STAMP).replace(tzinfo=UTC), name[2] or "", path)
        for name, path in named
        if name
    ]
    return sorted(found, reverse=True)


def latest_good() -> Copy | None:
    return next((copy for copy in listed() if clubs_of(copy.path)), None)


def clubs_of(path: Path) -> dict[str, reading.ClubSummary]:
    """None at all, for a file that is missing or damaged."""
    with suppress(OSError):
        return _clubs_of(path, path.stat().st_mtime_ns)
    return {}


@lru_cache(4)
def _clubs_of(path: Path, changed_at: int) -> dict[str, reading.ClubSummary]:
    with suppress(Problem):
        return reading.clubs_in(path)
    return {}


def keep_up(at_once: bool = False) -> None:
    """Makes one if anything has been written since the last, and that was a while ago."""
    last = latest_good()
    saved = {club: each.pulse for club, each in clubs_of(last.path).items()} if last else {}
    now = {str(club): pulse for club, pulse in Club.objects.values_list("pk", "pulse")}
    if now and now != saved and (at_once or not last or _is_old(last)):
        make()


def _is_old(copy: Copy) -> bool:
    found = copy.path.stat()
    pause = min(MOST_PAUSE, max(LEAST_PAUSE, found.st_size / BYTES_A_SECOND))
    return abs(time() - found.st_mtime) > pause


def make(reason: str = "") -> Path | None:
    """Older ones go only once this is verified, and never for one that has lost a club."""
    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    before = listed()
    # Later than the last even if the clock was set back, or it would be the first to go.
    at = max([timezone.now(), *(copy.at + timedelta(seconds=1) for copy in before[:1])])
    with writing.verified(folder().parent) as (part, clubs):
        if not clubs:
            return None
        last = latest_good()
        made = part.replace(_named(at, reason))
    if last and not last.reason and clubs_of(last.path).keys() - clubs.keys():
        last.path.replace(_named(last.at, "before-loss"))
    for copy in surplus(listed()):
        copy.path.unlink(missing_ok=True)
    return made


def surplus(copies: Sequence[Copy]) -> set[Copy]:
    kept = set([copy for copy in copies if copy.reason][:KEPT_FOR_A_REASON])
    for period, count in KEPT.items():
        newest = {_period(copy.at, period): copy for copy in reversed(copies) if not copy.reason}
        kept.update(list(newest.values())[-count:])
    return set(copies) - kept


def _period(at: datetime, pattern: str) -> str:
    return f"{at:{pattern}}"[: -1 if pattern.endswith("%M") else None]


def _named(at: datetime, reason: str) -> Path:
    return folder() / f"konchinka-{at:{STAMP}}{reason and '-'}{reason}.jsonl.gz"
