"""Reading a backup, however many times it was packed or unpacked on its way."""

import gzip
import json
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import datetime
from io import TextIOWrapper
from itertools import groupby
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.db import DatabaseError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from konchinka_site.backups import tables
from konchinka_site.database import troubles
from scoring.common.problems import Problem

LONGEST_LINE, MOST_LAYERS = 16 * 1024 * 1024, 3
DAMAGE = (
    gzip.BadGzipFile,
    EOFError,
    zlib.error,
    ValueError,
    LookupError,
    TypeError,
    ValidationError,
    DatabaseError,
    RecursionError,
)
Table = tuple[str, list[str], Iterator[list[Any]]]


@dataclass
class ClubSummary:
    name: str
    pulse: int = 0
    players: int = 0
    matches: int = 0
    last_played: datetime | None = None

    def __str__(self) -> str:
        return self.name or gettext("My games")


@contextmanager
def opened(path: Path) -> Iterator[tuple[list[tables.Migration], Iterator[Table]]]:
    """Its migrations, and its tables that have rows. Any fault in it is a `Problem`."""
    try:
        with ExitStack() as stack:
            stream: Any = stack.enter_context(path.open("rb"))
            for _layer in range(MOST_LAYERS):
                if stream.peek(2).startswith(b"\x1f\x8b"):
                    stream = stack.enter_context(gzip.open(stream))
            text = TextIOWrapper(stream, "utf-8-sig")
            lines = map(
                json.loads, filter(str.strip, iter(lambda: text.readline(LONGEST_LINE), ""))
            )
            yield _migrations_in(next(lines, {})), _tables_in(lines)
    except DAMAGE as error:
        if troubles.is_disk_full(error):
            raise troubles.disk_full() from error
        detail = _("This file is cut off, damaged, or not a Konchinka backup.")
        raise Problem("bad_backup", detail) from error


def clubs_in(path: Path) -> dict[str, ClubSummary]:
    """By id. It reads the file to its end, and so verifies it."""
    clubs: dict[str, ClubSummary] = {}
    with opened(path) as (_migrations, found):
        for table, columns, rows in found:
            if table in {"scoring.club", "scoring.player", "scoring.match"}:
                for row in rows:
                    _count(clubs, table, dict(zip(columns, row, strict=True)))
    return clubs


def _count(clubs: dict[str, ClubSummary], table: str, row: dict[str, Any]) -> None:
    club = clubs.setdefault(row.get("club_id", row["id"]), ClubSummary(""))
    if table == "scoring.club":
        club.name, club.pulse = row["name"], row.get("pulse", 0)
    elif table == "scoring.player":
        club.players += 1
    else:
        started = datetime.fromisoformat(row["started_at"])
        club.matches, club.last_played = club.matches + 1, max(started, club.last_played or started)


def _migrations_in(heading: dict[str, Any]) -> list[tables.Migration]:
    is_ours = heading["konchinka"] <= tables.FORMAT
    migrations = [(app, name) for app, name in heading["migrations"]] if is_ours else []
    if not is_ours or not tables.known().issuperset(migrations):
        detail = _("This backup is from a newer release. Update Konchinka first.")
        raise Problem("newer_backup", detail)
    return migrations


def _tables_in(lines: Iterator[Any]) -> Iterator[Table]:
    heading: dict[str, Any] = {}
    count = 0

    def is_row(line: Any) -> bool:
        nonlocal count
        count += isinstance(line, list)
        return isinstance(line, list)

    for are_rows, group in groupby(lines, is_row):
        if are_rows:
            yield heading["table"], heading["columns"], group
        else:
            *_empty_tables, heading = group
    if heading["rows"] != count:
        raise ValueError("rows are missing")
