"""The `konchinka` command: Django's own, with the data folder made ready first."""

import argparse
import gc
import io
import os
import sys

from django.core.management import execute_from_command_line

from konchinka_site import data_folder

ASKING_FOR_HELP: list[list[str]] = [[], ["--help"], ["-h"], ["help"]]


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
    if arguments in ASKING_FOR_HELP:
        arguments = ["commands"]
    if arguments[0] == "serve" and "--demo" in arguments:
        _set_demo_apart()
    if arguments[0] in {"backup", "links"}:
        data_folder.prepare_to_read()
    elif not (os.environ.get("SECRET_KEY") and os.environ.get("DATABASE_URL")):
        data_folder.prepare()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "konchinka_site.settings")
    execute_from_command_line(["konchinka", *arguments])


def _set_demo_apart() -> None:
    """A demo lives in a folder of its own, and reaches no database or broker that is real."""
    data_folder.use_temporary()
    os.environ.update(KONCHINKA_DEMO="1", KONCHINKA_URL="", DATABASE_URL="", CELERY_BROKER_URL="")
