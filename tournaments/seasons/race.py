"""The picture of the race: the leaders' points after each evening."""

from typing import Any

from tournaments.seasons.shown import Row, Shown

RUNNERS = 6
WIDTH, HEIGHT, A_LABEL = 210, 150, 15


def race(shown: Shown) -> list[dict[str, Any]]:
    """A line for each leader, and the height of its label, which no other label overlaps."""
    if len(shown.evenings) < 2 or not shown.rows:
        return []
    across, up = WIDTH / len(shown.evenings), HEIGHT / shown.rows[0].halves
    lines: list[dict[str, Any]] = []
    label = float(-A_LABEL)
    for row in shown.rows[:RUNNERS]:
        heights = [HEIGHT - halves * up for halves in _so_far(row, shown.season.best)]
        label = max(heights[-1], label + A_LABEL)
        points = " ".join(f"{at * across:.1f},{y:.1f}" for at, y in enumerate(heights))
        lines.append({"row": row, "points": points, "label": round(label)})
    for below, line in enumerate(reversed(lines)):
        line["label"] = min(line["label"], HEIGHT - below * A_LABEL)
    return lines


def _so_far(row: Row, best: int | None) -> list[int]:
    results = [cell.halves or 0 for cell in row.cells]
    return [sum(sorted(results[:count], reverse=True)[:best]) for count in range(len(results) + 1)]
