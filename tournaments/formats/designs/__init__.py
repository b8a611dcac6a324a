"""The longest known draws in which no pair meets twice. `search` wrote them to `found.json`."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from tournaments.formats.annealing import EMPTY_CHAIR, Round

FOUND = Path(__file__).with_name("found.json")


@cache
def _found() -> dict[str, list[Round]]:
    return dict(json.loads(FOUND.read_text(encoding="utf-8")))


def known(sizes: Sequence[int]) -> list[Round]:
    """Rounds at tables of these sizes, with an empty chair at each short one. There may be none."""
    size = max(sizes)
    short = len([each for each in sizes if each < size])
    rounds = _found().get(f"{size * len(sizes)}/{size}", [])
    if not rounds or short > size:
        return []
    # Those who are left out share a table in the first round, and so in no other.
    missing = rounds[0][0][:short]
    here = [player for player in range(size * len(sizes)) if player not in missing]
    number = {player: at for at, player in enumerate(here)}
    usable = rounds[1:] if short > 1 else rounds
    return [
        [[number.get(player, EMPTY_CHAIR) for player in table] for table in tables]
        for tables in usable
    ]
