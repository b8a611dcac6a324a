import gzip
import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any
from uuid import UUID

from konchinka_site.backups import tables, workspace
from konchinka_site.backups.reading import ClubSummary, clubs_in
from scoring.common.locks import snapshot


def write(file: IO[bytes], clubs: Sequence[UUID] | None = None) -> None:
    """These clubs, or all, as they were at one moment. Nobody who is scoring waits for it."""
    with snapshot(), gzip.open(file, "wt", encoding="utf-8", compresslevel=5) as text:
        for line in _lines(clubs):
            print(json.dumps(line, ensure_ascii=False, default=str), file=text)


@contextmanager
def verified(
    parent: Path, clubs: Sequence[UUID] | None = None
) -> Iterator[tuple[Path, dict[str, ClubSummary]]]:
    """A whole backup and its clubs, read back from the disk, for the caller to move into place."""
    with workspace.inside(parent) as folder:
        path = folder / "backup"
        with private_file(path) as file:
            write(file, clubs)
        yield path, clubs_in(path)


@contextmanager
def private_file(path: Path) -> Iterator[IO[bytes]]:
    """Only its owner can read it, and it has reached the disk when the block ends."""
    path.touch(mode=0o600)
    with path.open("wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())


def _lines(clubs: Sequence[UUID] | None) -> Iterator[Any]:
    migrations = tables.applied_migrations()
    yield {"konchinka": tables.FORMAT, "migrations": migrations}
    count = 0
    for model in tables.models_after(migrations):
        yield {"table": model._meta.label_lower, "columns": tables.columns(model)}
        for row in tables.rows(model, "default", clubs):
            count += 1
            yield row
    yield {"rows": count}
