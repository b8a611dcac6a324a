"""Finds the players' names among a list's titles, headings, numbers and other columns."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress

from django.utils.translation import gettext as _

from scoring.common.names import clean_name, name_key
from scoring.common.problems import Problem
from scoring.players.lists.cells import MOST_ROWS
from scoring.players.lists.headings import Rows, below_heading

TITLE = re.compile(
    r"\b(?:список|игрок(?:и|ов)|участник(?:и|ов)|турнира?|кубок|клуба?)\b"
    r"|\b(?:players|participants|roster|tournament|cup|club)\b|:$"
)
ASIDE = re.compile(r"^(?:итого|всего|total)\b|:$")
NUMBERED = re.compile(
    r"^(?:[№#] ?)?\d{1,4}(?: ?[.):\-–—]+ ?|\ufe0f?\u20e3 ?| )(?!\d)|^[-–—•*·+✅] ?"
)
RUN_ON = re.compile(r" (?=\d{1,4}[.)] ?\D)")


def names_in(rows: Rows, columns: Sequence[int] = (), known: Collection[str] = ()) -> list[str]:
    """`columns` answers an `unclear_column`. A name whose key is `known` is never a title.

    >>> names_in([["Пятница"], ["1. Анна"], ["2) Борис"]])
    ['Анна', 'Борис']
    """
    headed, rows = below_heading(rows) or ([], _below_title(rows, known))
    if not (headed or columns) and _is_a_run(rows):
        rows = [[name] for row in rows for cell in row for name in RUN_ON.split(cell)]
    wordy = columns or headed or _wordy_columns(rows)
    if len(wordy) > 1 and not (columns or headed):
        raise UnclearColumn(rows, wordy, known)
    return _read(rows, wordy, known)


class UnclearColumn(Problem):
    def __init__(self, rows: Rows, columns: Sequence[int], known: Collection[str]) -> None:
        self.rows, self.columns, self.known = rows, columns, known
        detail = _("It is not clear which column has the names. Choose it, or head it “Name”.")
        samples = [{"column": at, "examples": _column(rows, at)[:3]} for at in columns]
        super().__init__("unclear_column", detail, columns=samples)

    def readings(self) -> list[list[str]]:
        """Each of the first columns, and the first two together, where they make a sound list."""
        found = []
        for chosen in [*([at] for at in self.columns[:5]), self.columns[:2]]:
            with suppress(Problem):
                found.append(_read(self.rows, chosen, self.known))
        if not found:
            raise self
        return found


def _read(rows: Rows, chosen: Sequence[int], known: Collection[str]) -> list[str]:
    # A row that is there twice, with all its other details, is one person.
    unique = {tuple(row) if len(row) > len(chosen) else at: row for at, row in enumerate(rows)}
    found = (" ".join(row[at] for at in chosen if at < len(row)) for row in unique.values())
    return _checked([name for each in found if (name := _bare(each, known))])


def _below_title(rows: Rows, known: Collection[str]) -> Rows:
    """A title is at the top, and either reads as one or lacks the number that the rest have."""
    if not rows:
        return rows
    usual = Counter(map(_is_numbered, rows[::-1])).most_common(1)[0][0]
    for number, row in enumerate(rows):
        text = name_key(" ".join(row))
        is_title = sum(map(bool, row)) == 1 and TITLE.search(text)
        unlike = not _is_numbered(row) and (usual or is_title)
        if text in known or not unlike or number > 4 or len(rows) == 1:
            return rows[number:]
    return []


def _is_numbered(row: list[str]) -> bool:
    first = next(filter(None, row))
    return first.isdecimal() or bool(NUMBERED.match(first))


def _is_a_run(rows: Rows) -> bool:
    """Names one after another on a single line."""
    return len(rows) == 1 and all(_is_wordy(cell) for cell in rows[0] if cell)


def _column(rows: Rows, at: int) -> list[str]:
    return [row[at] for row in rows if at < len(row) and NUMBERED.sub("", row[at])]


def _wordy_columns(rows: Rows) -> list[int]:
    columns = (_column(rows, at) for at in range(max(map(len, rows), default=0)))
    return [at for at, cells in enumerate(columns) if 2 * sum(map(_is_wordy, cells)) > len(cells)]


def _is_wordy(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not re.search(r"\w@|://", cell)


def _bare(cell: str, known: Collection[str]) -> str:
    if name_key(cell) in known:
        return cell
    name = re.sub(r" @\w+$", "", NUMBERED.sub("", cell).strip(" ,;"))
    return name if any(map(str.isalnum, name)) and not ASIDE.search(name_key(name)) else ""


def _checked(found: list[str]) -> list[str]:
    if not found:
        raise Problem("no_names", _("No names were found. Put one on each line."))
    if len(found) > MOST_ROWS:
        detail = _("A list can have %(most)s names at most.") % {"most": MOST_ROWS}
        raise Problem("too_large", detail, 413)
    names = [clean_name(name, field="") for name in found]
    seen: set[str] = set()
    for name in names:
        if name_key(name) in seen:
            detail = _("“%(name)s” is listed twice. For namesakes, add a surname or an initial.")
            raise Problem("player_twice", detail % {"name": name})
        seen.add(name_key(name))
    return names
