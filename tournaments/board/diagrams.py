"""Lays a bracket out as a grid: a column for each round, and a row for each table that starts it.

Every other table spans the rows of those whose winners come to it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from django.utils.translation import gettext as _

from tournaments.board import wording
from tournaments.board.board import Board
from tournaments.board.tiles import Tile
from tournaments.formats.tables import Slot, Stage, Status, Table

NAMES_DOWN_A_WALL, ROUNDS_ACROSS_A_WALL = 16, 4
Turn = Literal["straight", "down", "up", "between", ""]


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
    def seats_down(self) -> int:
        return max(len(self.tile.seats), sum(feeder.seats_down for feeder in self.feeders))

    @property
    def is_bye(self) -> bool:
        return len(self.tile.seats) < 2 and not self.tile.table.deserted


class Tree(NamedTuple):
    title: str
    root: Branch
    third_place: Tile | None


class Cell(NamedTuple):
    tile: Tile | None
    """None for a bye, which is only a line."""
    rows: int
    blanks_before: int
    has_line_in: bool
    line_out: Turn


class Diagram(NamedTuple):
    title: str
    rounds: list[str]
    rows: list[list[Cell]]
    third_place: Tile | None

    @property
    def tiles(self) -> list[Tile]:
        boxed = [cell.tile for row in self.rows for cell in row] + [self.third_place]
        return [tile for tile in boxed if tile]


def whole(board: Board) -> list[Diagram]:
    return [_diagram(tree, board) for tree in _trees(board)]


def for_a_wall(board: Board) -> list[list[Diagram]]:
    """In parts that can be read across a room: all of it, or else where play is going on."""
    trees = list(_trees(board))
    if not trees:
        return []
    is_paired = any(entrant.partner_id for entrant in board.stored.entrants.values())
    most = NAMES_DOWN_A_WALL // 2 if is_paired else NAMES_DOWN_A_WALL
    are_whole = all(_top(tree.root, most) == tree.root for tree in trees)
    if are_whole and sum(tree.root.seats_down for tree in trees) <= most:
        return [whole(board)]
    parts = [part for tree in trees for part in _parts_in_play(tree, most)]
    top = trees[0]._replace(root=_top(trees[0].root, most))
    return [[_diagram(part, board)] for part in parts or [top]]


def _diagram(tree: Tree, board: Board) -> Diagram:
    levels = list(tree.root.levels())[::-1]
    return Diagram(
        title=tree.title,
        rounds=[wording.round_in_bracket(level[0].tile.table, board.outline) for level in levels],
        rows=_rows(tree.root, column=len(levels) - 1, line_out=""),
        third_place=tree.third_place,
    )


def _rows(branch: Branch, column: int, line_out: Turn) -> list[list[Cell]]:
    rows = []
    for at, feeder in enumerate(branch.feeders):
        turn = _turn(at, len(branch.feeders)) if feeder.is_sure else ""
        rows += _rows(feeder, column - 1, turn)
    rows = rows or [[]]
    cell = Cell(
        tile=None if branch.is_bye else branch.tile,
        rows=len(rows),
        blanks_before=0 if branch.feeders else column,
        has_line_in=any(feeder.is_sure for feeder in branch.feeders),
        line_out=line_out,
    )
    rows[0].append(cell)
    return rows


def _turn(at: int, among: int) -> Turn:
    if among == 1:
        return "straight"
    if at == 0:
        return "down"
    return "up" if at == among - 1 else "between"


def _top(root: Branch, most: int) -> Branch:
    cuts = (root.cut(depth) for depth in range(ROUNDS_ACROSS_A_WALL, 2, -1))
    return next((cut for cut in cuts if cut.seats_down <= most), root.cut(2))


def _parts_in_play(tree: Tree, most: int) -> Iterator[Tree]:
    branches = list(_branches_in_play(tree.root, most, is_shown=False))
    top = _top(tree.root, most)
    if tree.third_place and tree.third_place.status == Status.PLAYING and top not in branches:
        branches.append(top)
    for branch in branches:
        yield Tree(tree.title, branch, tree.third_place if branch == top else None)


def _branches_in_play(root: Branch, most: int, is_shown: bool) -> Iterator[Branch]:
    """`is_shown` says that the root's own table is in another part already."""
    top = _top(root, most)
    levels = list(top.levels())
    if top != root and len(root.feeders) == 1 and not root.tile.table.players:
        # An empty box is not worth its room.
        yield from _branches_in_play(root.feeders[0], most, is_shown=False)
        return
    branches = [branch for level in (levels[1:] if is_shown else levels) for branch in level]
    if any(branch.tile.table.status == Status.PLAYING for branch in branches):
        yield top
    for branch in list(root.levels())[len(levels) - 1]:
        if branch.feeders:
            yield from _branches_in_play(branch, most, is_shown=True)


def _trees(board: Board) -> Iterator[Tree]:
    tables = [table for table in board.event.bracket if not _is_unneeded_replay(table)]
    third = next((board.tiles[t.slot] for t in tables if t.stage == Stage.THIRD_PLACE), None)
    upper = [table for table in tables if table.stage in {Stage.MAIN, Stage.PLAYOFF, Stage.FINAL}]
    lower = [table for table in tables if table.stage == Stage.LOSERS]
    if upper:
        yield Tree(_("Upper bracket") if lower else _("Bracket"), _root(board, upper), third)
    if lower:
        yield Tree(_("Lower bracket"), _root(board, lower), None)


def _is_unneeded_replay(table: Table) -> bool:
    return table.stage == Stage.FINAL and table.round > 1 and not table.players


def _root(board: Board, tables: list[Table]) -> Branch:
    in_pairs = board.event.format.bracket_table_size == 2
    feeders: dict[Slot, list[Branch]] = defaultdict(list)
    onward = _in_pairs(tables) if in_pairs else _by_winners(tables)
    for table, (target, is_sure) in zip(tables, onward, strict=True):
        branch = Branch(board.tiles[table.slot], feeders.pop(table.slot, []), is_sure)
        if branch.feeders or not branch.is_bye:
            feeders[target].append(branch)
    return branch


def _in_pairs(tables: list[Table]) -> Iterator[tuple[Slot, bool]]:
    for table, following in zip(tables, [*tables[1:], tables[-1]], strict=True):
        # In its odd rounds the lower bracket keeps its size, to take in those who drop.
        keeps_size = table.stage == Stage.LOSERS and table.round % 2 == 1
        onward = table.stage, table.round + 1, table.index if keeps_size else table.index // 2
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
