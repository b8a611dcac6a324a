"""Right answers, worked out apart from this code: see README.md here."""

import json
from pathlib import Path


def cases(name):
    return json.loads((Path(__file__).parent / f"{name}.json").read_text())
