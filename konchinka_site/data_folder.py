"""The folder of the embedded database, its copies and the secret key. Settings depend on it."""

import atexit
import os
import secrets
import shutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

# Python from the Microsoft Store hides what it writes, so that no other Python finds it.
HIDDEN_BY_THE_STORE = "Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/konchinka"

key_is_new = False


def path() -> Path:
    if chosen := os.environ.get("KONCHINKA_DATA_DIR"):
        return Path(chosen).expanduser().absolute()
    return _default()


def use_temporary() -> Path:
    folder = tempfile.mkdtemp(prefix="konchinka-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    os.environ["KONCHINKA_DATA_DIR"] = folder
    return Path(folder)


def prepare() -> None:
    global key_is_new
    folder = path()
    key_file = folder / "secret-key"
    try:
        if folder == _default() and not folder.exists():
            _take_from_the_store(folder)
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(folder / "konchinka.sqlite3.starting"):
            key_is_new = not key_file.exists() or not key_file.stat().st_size
            if key_is_new:
                key_file.touch(mode=0o600)
                key_file.write_text(secrets.token_urlsafe(48))
        os.environ.setdefault("SECRET_KEY", key_file.read_text())
    except OSError as error:
        # Django's translations cannot load without settings, which need this folder.
        sys.exit(
            f"Не удаётся писать в папку данных, укажите другую / Cannot write to the data folder, "
            f"choose another (--data-dir): {folder}: {error.strerror}"
        )


def prepare_to_read() -> None:
    """SQLite reads only beside a -shm file. Where it cannot make one, a copy is read instead."""
    folder = path()
    os.environ.setdefault("SECRET_KEY", secrets.token_urlsafe(48))  # nothing is signed
    if not os.access(folder, os.W_OK) and not (folder / "konchinka.sqlite3-shm").exists():
        temporary = use_temporary()
        for file in folder.glob("konchinka.sqlite3*"):
            with suppress(OSError):  # the command then says that there is no data
                shutil.copyfile(file, temporary / file.name)


def _default() -> Path:
    return user_data_path("konchinka", appauthor=False)


def _take_from_the_store(folder: Path) -> None:
    databases = folder.parent.glob(f"{HIDDEN_BY_THE_STORE}/konchinka.sqlite3")
    if last_used := max(databases, key=lambda file: file.stat().st_mtime, default=None):
        last_used.parent.rename(folder)
