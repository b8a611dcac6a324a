"""The score between two deals: all that an entry is checked against."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from engine.errors import Refused
from engine.rules import HouseRules


@dataclass(frozen=True)
class Score:
    rules: HouseRules
    totals: tuple[int, ...]
    left: frozenset[int] = frozenset()

    @property
    def sides(self) -> range:
        return range(len(self.totals))

    @property
    def playing(self) -> list[int]:
        return [side for side in self.sides if side not in self.left]

    @property
    def sole_leader(self) -> int | None:
        best = max(self.totals[side] for side in self.playing)
        leaders = [side for side in self.playing if self.totals[side] == best]
        return leaders[0] if len(leaders) == 1 else None

    def plus(self, points: Sequence[int]) -> "Score":
        return replace(self, totals=tuple(map(sum, zip(self.totals, points, strict=True))))

    def without(self, side: int) -> "Score":
        return replace(self, left=self.left | {side})

    def require_playing(self, sides: Iterable[int | None]) -> None:
        for side in sides:
            if side is not None and side not in self.sides:
                raise Refused("no_such_side", sides=len(self.sides))
            if side in self.left:
                raise Refused("side_has_left", side=side)

    def require_one_each(self, figures: Sequence[int]) -> None:
        """One figure for every side, and zero for those who have left."""
        if len(figures) != len(self.sides):
            raise Refused("side_count", sides=len(self.sides))
        self.require_playing(side for side in self.sides if figures[side])
