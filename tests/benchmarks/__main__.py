"""`make bench`, or `make bench ARGS=settlement` for one. docs/figures.md has the method."""

import os
import sys
from importlib import import_module
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command

BENCHMARKS = [
    "settlement",
    "swiss",
    "ladder",
    "results",
    "rotation",
    "imports",
    "polls",
    "hall",
    "slow_work",
    "pages",
    "log",
    "carrying",
    "first_sheet",
]

with TemporaryDirectory() as folder:
    os.environ.pop("DATABASE_URL", None)
    os.environ |= {"KONCHINKA_DATA_DIR": folder, "DJANGO_SETTINGS_MODULE": "tests.settings"}
    django.setup()
    call_command("migrate", verbosity=0)
    for name in sys.argv[1:] or BENCHMARKS:
        print(f"\n{name}")
        import_module(f"tests.benchmarks.{name}").run()
