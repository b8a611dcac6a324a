"""A backup made by 0.2.0, of tournaments that today's rules would place otherwise.

Each is there twice: once with its standings stored, and once with them lagging. `shown.json` has
what 0.2.0 worked out for them.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from uuid import UUID

from tests.servers import konchinka

HERE = Path(__file__).parent


def stored(folder):
    with closing(sqlite3.connect(folder / "konchinka.sqlite3")) as db:
        finished = "SELECT id, standings FROM tournaments_tournament WHERE status = 'finished'"
        standings = {str(UUID(pk)): json.loads(rows) for pk, rows in db.execute(finished)}
        balances = dict(db.execute("SELECT name, balance FROM scoring_player"))
        (season,) = db.execute('SELECT "table" FROM tournaments_season').fetchone()
    for rows in standings.values():
        for row in rows:
            del row["has_played"]
    return {"standings": standings, "balances": balances, "season": json.loads(season)}


def test_neither_the_upgrade_nor_a_rebuild_moves_a_place_a_prize_or_a_season_point(tmp_path):
    then = json.loads((HERE / "shown.json").read_text(encoding="utf-8"))
    assert konchinka("restore", HERE / "backup.jsonl.gz", "--data-dir", tmp_path).returncode == 0
    assert stored(tmp_path) == then
    assert konchinka("rebuild", "--data-dir", tmp_path).stdout.endswith("put right: 0\n")
    assert stored(tmp_path) == then
