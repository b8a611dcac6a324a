"""The `konchinka` command: Django's own, with the data folder made ready first."""

import argparse
import atexit
import gc
import io
import os
import secrets
import shutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.management import execute_from_command_line
from filelock import FileLock
from platformdirs import user_data_path

made_a_key = False


def data_dir() -> Path:
    chosen = os.environ.get("KONCHINKA_DATA_DIR")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("konchinka", False)


def main() -> None:
    gc.set_threshold(20_000)  # by default, a sixth of start-up goes on collecting nothing
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # some consoles cannot show Russian
    # Settings depend on the folder, so this flag is read before Django reads any other.
    parser = argparse.ArgumentParser("konchinka", add_help=False, allow_abbrev=False)
    parser.add_argument("--data-dir")
    options, arguments = parser.parse_known_args()
    if options.data_dir:
        os.environ["KONCHINKA_DATA_DIR"] = options.data_dir
    if arguments[:1] == ["serve"] and "--demo" in arguments:
        _set_apart()
    if arguments[:1] in (["backup"], ["links"]):
        _prepare_to_read(data_dir())
    elif not (os.environ.get("SECRET_KEY") and os.environ.get("DATABASE_URL")):
        _prepare(data_dir())
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "konchinka_site.settings")
    is_lost = arguments in ([], ["--help"], ["-h"], ["help"])
    execute_from_command_line(["konchinka", *(["commands"] if is_lost else arguments)])


def _set_apart() -> None:
    """A demo lives in a folder of its own, and reaches no database or broker that is real."""
    os.environ.update(
        KONCHINKA_DATA_DIR=_scratch_folder(),
        KONCHINKA_DEMO="1",
        KONCHINKA_URL="",
        DATABASE_URL="",
        CELERY_BROKER_URL="",
    )


def _scratch_folder() -> str:
    folder = tempfile.mkdtemp(prefix="konchinka-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def _prepare_to_read(folder: Path) -> None:
    """SQLite reads only beside a -shm file. Where it cannot make one, a copy is read instead."""
    os.environ.setdefault("SECRET_KEY", secrets.token_urlsafe(48))  # nothing is signed
    if not os.access(folder, os.W_OK) and not (folder / "konchinka.sqlite3-shm").exists():
        os.environ["KONCHINKA_DATA_DIR"] = scratch = _scratch_folder()
        for each in folder.glob("konchinka.sqlite3*"):
            with suppress(OSError):  # the command then says that there is no data
                shutil.copyfile(each, Path(scratch) / each.name)


def _prepare(folder: Path) -> None:
    global made_a_key
    key_file = folder / "secret-key"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(folder / "konchinka.sqlite3.starting"):
            if made_a_key := not key_file.exists() or not key_file.stat().st_size:
                key_file.touch(mode=0o600)
                key_file.write_text(secrets.token_urlsafe(48))
        os.environ.setdefault("SECRET_KEY", key_file.read_text())
    except OSError as error:
        # Django's translations cannot load without settings, which need this folder.
        sys.exit(
            f"Не удаётся писать в папку данных, укажите другую / Cannot write to the data folder, "
            f"choose another (--data-dir): {folder}: {error.strerror}"
        )
