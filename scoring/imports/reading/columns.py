"""What a column can mean, and the parts of a file that each have columns of their own."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scoring.common.grids.rows import Grid, Row
from scoring.common.problems import Problem

SAMPLE_ROWS, EXAMPLES = 50, 3


class Meaning(TextChoices):
    IGNORED = "ignored", gettext_lazy("not needed")
    DATE = "date", gettext_lazy("date")
    TIME = "time", gettext_lazy("time")
    MATCH = "match", gettext_lazy("match number")
    PLAYER = "player", gettext_lazy("a player's name")
    TOTAL = "total", gettext_lazy("a player's points")
    NAMED_TOTAL = "named_total", gettext_lazy("points of the player in the heading")
    TARGET = "target", gettext_lazy("played to")
    RESULT = "result", gettext_lazy("won or lost")
    BALANCE = "balance", gettext_lazy("balance: minus if they owe")
    DEBT = "debt", gettext_lazy("how much they owe")
    DEBTOR = "debtor", gettext_lazy("who owes")
    CREDITOR = "creditor", gettext_lazy("to whom")


class Column(NamedTuple):
    """For a person to check, or to choose the meaning of."""

    heading: str
    examples: list[str]
    meaning: Meaning


class Skipped(NamedTuple):
    text: str
    why: str
    worksheet: str
    row: int


@dataclass(frozen=True)
class Block:
    """Rows under one heading, if they have any. A worksheet may have several."""

    worksheet: str
    heading: Row
    rows: list[Row]

    @property
    def width(self) -> int:
        return max(len(row.cells) for row in [self.heading, *self.rows])

    def sample(self, column: int) -> list[str]:
        """From the whole of it, since a fourth player may first sit down a year later."""
        found = []
        for row in self.rows:
            if cell := row.cell(column):
                found.append(cell)
                if len(found) == SAMPLE_ROWS:
                    break
        return found

    def is_mostly(self, column: int, test: Callable[[str], object]) -> bool:
        cells = self.sample(column)
        return 2 * len(list(filter(test, cells))) > len(cells)

    def skip(self, row: Row, why: object) -> Skipped:
        return Skipped(row.text, str(why), self.worksheet, row.number)


@dataclass(frozen=True)
class Layout:
    meanings: Sequence[Meaning]

    def all(self, meaning: Meaning) -> list[int]:
        return [column for column, each in enumerate(self.meanings) if each == meaning]

    def cell(self, row: Row, meaning: Meaning) -> str:
        """Empty, if there is no such column."""
        return row.cell(self.meanings.index(meaning)) if meaning in self.meanings else ""


@dataclass
class LaidOut:
    blocks: list[tuple[Block, Layout]]
    columns: list[Column]
    """Of the largest block."""
    skipped: list[Skipped]


@dataclass(frozen=True)
class FileKind:
    """How the columns of results, or those of balances, are recognised."""

    find_headings: Callable[[list[Row]], list[int]]
    guess: Callable[[Block], list[Meaning]]
    lack: Callable[[Block, Layout], str]
    """What keeps a block from being read with these columns, if anything does."""

    def lay_out(self, grids: list[Grid], said: Sequence[Meaning]) -> LaidOut:
        """`said` is for the largest block, and for any other with the same heading."""
        skipped: list[Skipped] = []
        blocks = [block for grid in grids for block in self._blocks(grid, skipped) if block.rows]
        if not blocks:
            raise Problem("no_rows", _("There are no rows to read here."))
        largest = max(blocks, key=lambda block: len(block.rows))
        main = Layout(said or self.guess(largest))
        found = LaidOut([], _columns(largest, main), skipped)
        if lack := self.lack(largest, main):
            columns = [each._asdict() for each in found.columns]
            raise Problem("unclear_columns", lack, columns=columns)
        for block in blocks:
            is_alike = block is largest or block.heading.cells == largest.heading.cells
            layout = main if is_alike else Layout(self.guess(block))
            if lack := self.lack(block, layout):
                skipped += [block.skip(row, lack) for row in block.rows]
            else:
                found.blocks.append((block, layout))
        return found

    def _blocks(self, grid: Grid, skipped: list[Skipped]) -> Iterator[Block]:
        starts = self.find_headings(grid.rows)
        if not starts:
            yield Block(grid.title, Row(0, []), grid.rows)
            return
        for row in grid.rows[: starts[0]]:
            skipped.append(Skipped(row.text, _("It is above the heading."), grid.title, row.number))
        for start, end in zip(starts, [*starts[1:], len(grid.rows)], strict=True):
            yield Block(grid.title, grid.rows[start], grid.rows[start + 1 : end])


def _columns(block: Block, layout: Layout) -> list[Column]:
    meanings = [*layout.meanings, *[Meaning.IGNORED] * block.width]
    return [
        Column(block.heading.cell(column), block.sample(column)[:EXAMPLES], meanings[column])
        for column in range(block.width)
    ]


def has_letters(cell: str) -> bool:
    return any(char.isalpha() for char in cell)
