"""`deals.xlsx`, beside release 0.1.0 from git. Each step is a process in its release's tree."""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.timing import report
from tests.servers import ROOT

FIRST_RELEASE = "ee7e4bd"
FURNISH = """
from django.core.management import call_command
from tests.benchmarks.history import club_with

call_command("migrate", verbosity=0)
club = club_with(*given)
told = f"/api/v1/clubs/{club.pk}/exports/deals.xlsx", club.keys.get(role="organiser").secret
"""
EXPORT = """
import re, time
from django.test import Client

start = time.process_time()
answer = Client(HTTP_HOST="localhost").get(given[0], HTTP_AUTHORIZATION=f"Bearer {given[1]}")
assert next(iter(answer.streaming_content)).startswith(b"PK")
answer.close()
peak = re.search(r"VmHWM:\\s+(\\d+)", open("/proc/self/status").read())[1]
told = time.process_time() - start, int(peak) / 1024
"""


def step(code, tree, data, *given):
    code = f"import django, json; django.setup(); given = {given}\n{code}print(json.dumps(told))"
    env = os.environ | {"KONCHINKA_DATA_DIR": str(data), "PYTHONPATH": str(tree)}
    return json.loads(subprocess.check_output([sys.executable, "-c", code], cwd=tree, env=env))


def export(tree, matches):
    """Its processor seconds, and the most megabytes that its process had."""
    with TemporaryDirectory() as data:
        return step(EXPORT, tree, data, *step(FURNISH, tree, data, matches))


def run():
    (seconds, large), (_, small) = export(ROOT, 20_000), export(ROOT, 2000)
    report("memory, 20,000 matches beside 2,000", large, small, "MB", at_most=1.2)
    with TemporaryDirectory() as tree:
        packed = subprocess.check_output(["git", "archive", FIRST_RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", tree], input=packed, check=True)
        before, _ = export(Path(tree), 20_000)
    report("processor, beside 0.1.0", seconds, before, "s", at_most=0.25)
