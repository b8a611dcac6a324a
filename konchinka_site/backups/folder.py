"""What is in `backups/` in the data folder: the copies that make themselves.

Copies are numbered as they are made, and the numbers give their order. The dates in their names
come from a laptop's clock, which may be wrong by years.
"""

import re
from contextlib import suppress
from datetime import UTC, datetime
from enum import StrEnum
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from filelock import BaseFileLock, FileLock

from konchinka_site.backups import reading
from scoring.common.problems import Problem

STAMP = "%Y-%m-%d-%H%M%S"
NAME = re.compile(
    r"konchinka-(?P<at>\d{4}-\d\d-\d\d-\d{6})(-(?P<number>\d+))?(-(?P<reason>[a-z-]+))?\.jsonl\.gz"
)


class Reason(StrEnum):
    ROUTINE = ""
    MIGRATION = "before-migration"
    RESTORE = "before-restore"
    LOSS = "before-loss"
    DELETION = "before-deletion"
    """It holds only what was deleted. The others hold every club."""


class Copy(NamedTuple):
    number: int
    at: datetime
    reason: str = Reason.ROUTINE

    @property
    def id(self) -> str:
        """Without the reason, which changes if it turns out to be a lost club's last."""
        stamp = f"{self.at:{STAMP}}"
        return f"{stamp}-{self.number}" if self.number else stamp

    @property
    def path(self) -> Path:
        name = f"{self.id}-{self.reason}" if self.reason else self.id
        return path() / f"konchinka-{name}.jsonl.gz"

    @property
    def clubs(self) -> dict[str, reading.ClubSummary]:
        return clubs_of(self.path)


def path() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def created() -> Path:
    Path(settings.DATA_DIR).mkdir(mode=0o700, parents=True, exist_ok=True)
    path().mkdir(mode=0o700, exist_ok=True)
    return path()


def lock(name: str) -> BaseFileLock:
    """Against other threads and other processes alike."""
    return FileLock(created().with_name(f"backups.{name}.lock"))


def listed() -> list[Copy]:
    """The latest first."""
    found = []
    for file in path().glob("*"):
        if name := NAME.fullmatch(file.name):
            with suppress(ValueError):
                at = datetime.strptime(name["at"], STAMP).replace(tzinfo=UTC)
                found.append(Copy(int(name["number"] or 0), at, name["reason"] or ""))
    return sorted(found, reverse=True)


def latest_good() -> Copy | None:
    """Of those that hold every club."""
    return next((copy for copy in listed() if copy.reason != Reason.DELETION and copy.clubs), None)


def clubs_of(file: Path) -> dict[str, reading.ClubSummary]:
    """None at all, for a file that is missing or damaged."""
    with suppress(OSError):
        found = file.stat()
        return _clubs_of(file, found.st_mtime_ns, found.st_size)
    return {}


@lru_cache(32)
def _clubs_of(file: Path, changed_at: int, size: int) -> dict[str, reading.ClubSummary]:
    with suppress(Problem):
        return reading.clubs_in(file)
    return {}
