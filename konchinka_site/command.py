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
from pathlib import Path

from django.core.management import execute_from_command_line
from platformdirs import user_data_path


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
    if not (os.environ.get("SECRET_KEY") and os.environ.get("DATABASE_URL")):
        _prepare(data_dir())
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "konchinka_site.settings")
    execute_from_command_line(["konchinka", *arguments])


def _set_apart() -> None:
    """A demo lives in a folder of its own, and reaches no database or broker that is real."""
    folder = tempfile.mkdtemp(prefix="konchinka-demo-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    os.environ.update(
        KONCHINKA_DATA_DIR=folder,
        KONCHINKA_DEMO="1",
        KONCHINKA_URL="",
        DATABASE_URL="",
        CELERY_BROKER_URL="",
    )


def _prepare(folder: Path) -> None:
    key_file = folder / "secret-key"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        if not key_file.exists() or not key_file.stat().st_size:
            key_file.touch(mode=0o600)
            key_file.write_text(secrets.token_urlsafe(48))
        os.environ.setdefault("SECRET_KEY", key_file.read_text())
    except OSError as error:
        # Django's translations cannot load without settings, which need this folder.
        sys.exit(
            f"Не удаётся писать в папку данных, укажите другую / Cannot write to the data folder, "
            f"choose another (--data-dir): {folder}: {error.strerror}"
        )
