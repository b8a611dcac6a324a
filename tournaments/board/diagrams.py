"""Lays a bracket out for SVG: a box for each table, and a line to where its winner goes."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from tournaments.board.board import Board
from tournaments.board.tiles import Tile
from tournaments.formats.tables import Slot, Stage, Status, Table

BOX, COLUMN, LINE, CAPTION, GAP = 300, 340, 36, 26, 8
LINES_ON_A_WALL, COLUMNS_ON_A_WALL = 16, 5


@dataclass
class Branch:
    tile: Tile
    feeders: list["Branch"] = field(default_factory=list)
    is_sure: bool = True
    """Whether it is known yet that its winner goes to the table that it hangs from."""

    def levels(self) -> Iterator[list["Branch"]]:
        level = [self]
        while level:
            yield level
            level = [feeder for branch in level for feeder in branch.feeders]

    def cut(self, depth: int) -> "Branch":
        feeders = [feeder.cut(depth - 1) for feeder in self.feeders] if depth > 1 else []
        return Branch(self.tile, feeders, self.is_sure)

    @property
    def lines(self) -> int:
        return max(len(self.tile.seats), sum(feeder.lines for feeder in self.feeders))


@dataclass(frozen=True)
class Box:
    tile: Tile
    x: int
    y: int

    @property
    def height(self) -> int:
        return LINE * max(1, len(self.tile.seats))

    @property
    def middle(self) -> int:
        return self.y + self.height // 2

    @property
    def seats(self) -> Iterator[tuple[object, int]]:
        return zip(self.tile.seats, range(0, self.height, LINE), strict=False)


class Diagram:
    def __init__(self, title: str, root: Branch, third_place: Tile | None = None) -> None:
        self.title, self.height = title, 0
        self.boxes: list[Box] = []
        self.paths: list[str] = []
        columns = len(list(root.levels()))
        self.width = COLUMN * (columns - 1) + BOX + 4
        final = self._place(root, columns - 1)
        if third_place:
            self.boxes.append(
                box := Box(third_place, final.x, final.y + final.height + 2 * CAPTION)
            )
            self.height = max(self.height, box.y + box.height + GAP)

    @property
    def phone_width(self) -> int:
        return self.width * 5 // 8

    def _place(self, branch: Branch, column: int) -> Box:
        feeders = [self._place(feeder, column - 1) for feeder in branch.feeders]
        box = Box(branch.tile, COLUMN * column + 2, self.height + CAPTION)
        if feeders:
            middle = (feeders[0].middle + feeders[-1].middle) // 2
            box = Box(box.tile, box.x, max(CAPTION, middle - box.height // 2))
        self.height = max(self.height, box.y + box.height + GAP)
        self.paths += [
            f"M{each.x + BOX} {each.middle}h{(COLUMN - BOX) // 2}V{box.middle}H{box.x}"
            for each, feeder in zip(feeders, branch.feeders, strict=True)
            if feeder.is_sure
        ]
        self.boxes.append(box)
        return box


def whole(board: Board) -> list[Diagram]:
    return [Diagram(title, root, third) for title, root, third in _trees(board)]


def for_a_wall(board: Board) -> list[Diagram]:
    """In parts that can be read across a room: those where play is going on, and else the top."""
    parts = []
    for title, root, third in _trees(board):
        live = list(_live_parts(root, shown=False))
        if third and third.status == Status.PLAYING and _top(root) not in live:
            live.append(_top(root))
        parts += [Diagram(title, each, third if each.tile == root.tile else None) for each in live]
    return parts or [Diagram(title, _top(root), third) for title, root, third in _trees(board)][:1]


def _top(root: Branch) -> Branch:
    cuts = (root.cut(depth) for depth in range(COLUMNS_ON_A_WALL, 2, -1))
    return next((cut for cut in cuts if cut.lines <= LINES_ON_A_WALL), root.cut(2))


def _live_parts(root: Branch, shown: bool) -> Iterator[Branch]:
    """`shown` says that the root's own table is in another part already."""
    top = _top(root)
    levels = list(top.levels())
    if top != root and len(root.feeders) == 1 and not root.tile.table.players:
        yield from _live_parts(root.feeders[0], shown=False)  # an empty box is not worth its room
        return
    if any(b.tile.table.status == Status.PLAYING for level in levels[shown:] for b in level):
        yield top
    for branch in list(root.levels())[len(levels) - 1]:
        yield from _live_parts(branch, shown=True) if branch.feeders else ()


def _trees(board: Board) -> Iterator[tuple[str, Branch, Tile | None]]:
    tables = board.event.bracket
    third = next((board.tiles[t.slot] for t in tables if t.stage == Stage.THIRD_PLACE), None)
    upper = [table for table in tables if table.stage in {Stage.MAIN, Stage.PLAYOFF, Stage.FINAL}]
    lower = [table for table in tables if table.stage == Stage.LOSERS]
    if upper:
        yield _("Upper bracket") if lower else _("Bracket"), _tree(board, upper), third
    if lower:
        yield _("Lower bracket"), _tree(board, lower), None


def _tree(board: Board, tables: list[Table]) -> Branch:
    in_pairs = board.event.format.bracket_table_size == 2
    feeders: dict[Slot, list[Branch]] = defaultdict(list)
    onward = _in_pairs(tables) if in_pairs else _by_winners(tables)
    for table, (target, is_sure) in zip(tables, onward, strict=True):
        branch = Branch(board.tiles[table.slot], feeders[table.slot], is_sure)
        is_bye = len(table.seats) < 2 and not table.deserted
        feeders[target] += branch.feeders if is_bye else [branch]
    return branch


def _in_pairs(tables: list[Table]) -> Iterator[tuple[Slot, bool]]:
    for table, following in zip(tables, [*tables[1:], tables[-1]], strict=True):
        # In its odd rounds the lower bracket keeps its size, to take in those who drop.
        halving = not (table.stage == Stage.LOSERS and table.round % 2)
        onward = table.stage, table.round + 1, table.index // (1 + halving)
        yield onward if following.stage == table.stage else following.slot, True


def _by_winners(tables: list[Table]) -> Iterator[tuple[Slot, bool]]:
    """At larger tables a round is seated only when all its players are known."""
    counts = Counter(table.round for table in tables)
    seated = {(table.round, player): table.slot for table in tables for player in table.players}
    for table in tables:
        known = seated.get((table.round + 1, table.winner or ""))
        index = table.index * counts[table.round + 1] // counts[table.round]
        yield (
            known or (table.stage, table.round + 1, index),
            bool(known) or counts[table.round + 1] == 1,
        )
