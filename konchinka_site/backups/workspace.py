"""Temporary folders for files in the making. They hold every key, so none may outlive its run."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

PREFIX = ".writing-"


@contextmanager
def inside(parent: Path) -> Iterator[Path]:
    """Its lock, which ends with the process, tells it from one that a killed run left."""
    parent.stat()  # a lock would make a folder that was only mistyped
    clear_abandoned(parent)
    folder = parent / f"{PREFIX}{secrets.token_hex(4)}"
    with _removing(folder):
        folder.mkdir(mode=0o700)
        yield folder


def clear_abandoned(parent: Path) -> None:
    for folder in parent.glob(f"{PREFIX}????????"):
        with suppress(Timeout), _removing(folder, timeout=0):
            pass


@contextmanager
def _removing(folder: Path, timeout: float = -1) -> Iterator[None]:
    lock_file = folder.with_name(f"{folder.name}.lock")
    lock = FileLock(lock_file)
    lock.acquire(timeout)
    try:
        yield
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        lock.release()
        with suppress(OSError):
            lock_file.unlink()
