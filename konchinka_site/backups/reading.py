"""Reading a backup, however many times it was packed or unpacked on its way."""

import gzip
import json
import zlib
from collections.abc import Container, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import datetime
from io import TextIOWrapper
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import DatabaseError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from konchinka_site.backups import tables
from konchinka_site.database import faults
from scoring.common.problems import Problem

LONGEST_LINE = 16 * 1024 * 1024
MOST_LAYERS = 3
MOST_BLANK_LINES = 100
# One layer of gzip cannot shrink anything further, and more layers gain nothing on real data.
MOST_EXPANSION = 1100
SUMMED_UP = {"scoring.club", "scoring.player", "scoring.match", "scoring.payment"}
DAMAGE = (
    gzip.BadGzipFile,
    EOFError,
    zlib.error,
    ValueError,
    LookupError,
    TypeError,
    OverflowError,
    ValidationError,
    DatabaseError,
    RecursionError,
)


class Table(NamedTuple):
    name: str
    columns: list[str]


class Contents(NamedTuple):
    migrations: list[tables.Migration]
    tables: Iterator[tuple[Table, Iterator[list[Any]]]]
    """Those that have rows, each with its rows."""


@dataclass
class ClubSummary:
    name: str = ""
    pulse: int = 0
    players: int = 0
    matches: int = 0
    """With those that are in play, empty or void."""
    finished: int = 0
    payments: int = 0
    """With what was forgiven or reversed."""
    last_played: datetime | None = None

    def __str__(self) -> str:
        return self.name or gettext("My games")


@contextmanager
def contents(path: Path) -> Iterator[Contents]:
    """Any fault in the file, met here or inside the block, is a `Problem`."""
    try:
        with ExitStack() as stack:
            stream: Any = stack.enter_context(path.open("rb"))
            for _layer in range(MOST_LAYERS):
                if stream.peek(2).startswith(b"\x1f\x8b"):
                    stream = stack.enter_context(gzip.open(stream))
            text = TextIOWrapper(stream, "utf-8-sig")
            lines = _json_lines(text, most_characters=path.stat().st_size * MOST_EXPANSION)
            yield Contents(_migrations_in(next(lines, {})), _tables_in(lines))
    except DAMAGE as error:
        if faults.is_disk_full(error):
            raise faults.disk_full() from error
        raise bad_backup() from error


def bad_backup() -> Problem:
    return Problem("bad_backup", _("This file is cut off, damaged, or not a Konchinka backup."))


def named_rows(backup: Contents, wanted: Container[str]) -> Iterator[tuple[str, dict[str, Any]]]:
    """The rows of the wanted tables, each with its table's name."""
    for table, rows in backup.tables:
        if table.name in wanted:
            for row in rows:
                yield table.name, dict(zip(table.columns, row, strict=True))


def clubs_in(path: Path) -> dict[str, ClubSummary]:
    """By id. It reads the file to its end, and so verifies it."""
    clubs: dict[str, ClubSummary] = {}
    with contents(path) as backup:
        for table, row in named_rows(backup, SUMMED_UP):
            club_id = row["id"] if table == "scoring.club" else row["club_id"]
            _count(clubs.setdefault(str(UUID(str(club_id))), ClubSummary()), table, row)
    return clubs


def _count(club: ClubSummary, table: str, row: dict[str, Any]) -> None:
    if table == "scoring.club":
        club.name = str(row["name"])
        club.pulse = row.get("pulse", 0)
    elif table == "scoring.player":
        club.players += 1
    elif table == "scoring.payment":
        club.payments += 1
    else:
        played = datetime.fromisoformat(row["finished_at"] or row["started_at"])
        club.matches += 1
        if row["status"] == "finished":
            club.finished += 1
        club.last_played = max(played, club.last_played or played)


def _json_lines(text: TextIOWrapper, most_characters: int) -> Iterator[Any]:
    characters = 0
    blank_lines = 0
    while line := text.readline(LONGEST_LINE):
        characters += len(line)
        if characters > most_characters or blank_lines > MOST_BLANK_LINES:
            raise ValueError("no backup is like this")
        if line.isspace():
            blank_lines += 1
        else:
            blank_lines = 0
            yield json.loads(line)


def _migrations_in(heading: dict[str, Any]) -> list[tables.Migration]:
    if heading["konchinka"] <= tables.FORMAT:
        migrations = [(app, name) for app, name in heading["migrations"]]
        if set(migrations) <= set(tables.known_migrations()):
            return migrations
    detail = _("This backup is from a newer release. Update Konchinka first.")
    raise Problem("newer_backup", detail)


def _tables_in(lines: Iterator[Any]) -> Iterator[tuple[Table, Iterator[list[Any]]]]:
    for table, group in groupby(_rows_in(lines), key=itemgetter(0)):
        yield table, (row for _table, row in group)


def _rows_in(lines: Iterator[Any]) -> Iterator[tuple[Table, list[Any]]]:
    """Each line is checked as it comes, so that nonsense is refused at its first line."""
    table = None
    seen: set[str] = set()
    count = 0
    for line in lines:
        if isinstance(line, list):
            if not table or len(line) != len(table.columns):
                raise ValueError("a row does not fit its table")
            count += 1
            yield table, line
        elif "rows" in line:
            if line["rows"] != count or any(True for _extra in lines):
                raise ValueError("the last line does not count the rows")
            return
        elif line["table"] in seen:
            raise ValueError("a table comes twice")
        else:
            table = Table(line["table"], line["columns"])
            seen.add(table.name)
    raise ValueError("the last line is missing")
