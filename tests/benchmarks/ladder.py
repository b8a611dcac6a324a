"""The ladder following a merge, beside release 0.2.0 from git.

Both start from one database, which 0.2.0 makes. Each step is a process in its release's tree.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.timing import report
from tests.servers import ROOT

BASELINE = "8e1c53d"
PLAYERS, MATCHES = 300, 10_000
FURNISH = f"""
from django.core.management import call_command
from scoring.models import Player
from tests.benchmarks import history
from tournaments.ladder import ratings

call_command("migrate", verbosity=0)
history.PLAYERS = {PLAYERS}
club = history.club_with({MATCHES})
ratings.rebuild(club)
Player.objects.create(club=club, name="Kept", name_key="kept")
answer = None
"""
MERGE = """
import time
from django.core.management import call_command
from django.test import Client
from scoring.models import Club, Seat
from tournaments.ladder import ratings
from tournaments.models import Rating

call_command("migrate", verbosity=0)
club = Club.objects.get()
double = Seat.objects.order_by("match__finished_at", "match", "number").first().player
ratings.catch_up(club)  # after the upgrade
start = time.process_time()
merged = Client(HTTP_HOST="localhost").post(
    f"/api/v1/players/{double.pk}/merge",
    {"into": str(club.players.get(name="Kept").pk)},
    content_type="application/json",
    HTTP_AUTHORIZATION=f"Bearer {club.keys.get(role='organiser').secret}",
)
assert merged.status_code == 200
ratings.catch_up(club)
seconds = time.process_time() - start
answer = seconds, {str(each.pk): [each.mu, each.sigma, each.tally] for each in Rating.objects.all()}
"""


def step(code, tree, data):
    code = f"import django, json; django.setup()\n{code}print(json.dumps(answer))"
    env = os.environ | {"KONCHINKA_DATA_DIR": str(data), "PYTHONPATH": str(tree)}
    return json.loads(subprocess.check_output([sys.executable, "-c", code], cwd=tree, env=env))


def run():
    with TemporaryDirectory() as folder:
        tree, old, new = (Path(folder) / name for name in ("tree", "old", "new"))
        tree.mkdir()
        packed = subprocess.check_output(["git", "archive", BASELINE], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", tree], input=packed, check=True)
        step(FURNISH, tree, old)
        shutil.copytree(old, new)
        before, old_ratings = step(MERGE, tree, old)
        seconds, new_ratings = step(MERGE, ROOT, new)
    assert new_ratings == old_ratings
    label = f"following a merge, {PLAYERS} players and {MATCHES:,} matches, beside 0.2.0"
    report(label, seconds, before, "s", at_most=0.2)
