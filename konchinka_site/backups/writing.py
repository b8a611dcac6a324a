import gzip
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any
from uuid import UUID

from konchinka_site.backups import tables
from konchinka_site.backups.reading import ClubSummary, clubs_in
from scoring.common.locks import snapshot


def write(file: IO[bytes], club_id: UUID | None = None) -> None:
    """Every club, or one, as it stood at one moment. Nobody who is scoring waits for it."""
    with snapshot(), gzip.open(file, "wt", encoding="utf-8", compresslevel=5) as text:
        for line in _lines(club_id):
            print(json.dumps(line, ensure_ascii=False, default=str), file=text)


@contextmanager
def verified(beside: Path) -> Iterator[tuple[Path, dict[str, ClubSummary]]]:
    """A whole backup and its clubs, read back from the disk, for the caller to move into place."""
    with TemporaryDirectory(dir=beside, prefix=".writing-") as folder:
        part = Path(folder) / "backup"
        part.touch(mode=0o600)  # it holds every key
        with part.open("wb") as opened:
            write(opened)
            opened.flush()
            os.fsync(opened.fileno())
        yield part, clubs_in(part)


def _lines(club_id: UUID | None) -> Iterator[Any]:
    migrations, count = tables.applied("default"), 0
    yield {"konchinka": tables.FORMAT, "migrations": migrations}
    for model in tables.models_after(migrations):
        yield {"table": model._meta.label_lower, "columns": tables.columns(model)}
        only = {tables.path_to_club(model): club_id} if club_id else {}
        for row in tables.rows(model, "default", **only):
            count += 1
            yield row
    yield {"rows": count}
