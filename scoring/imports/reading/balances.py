"""What each person owes or is owed, from a list of balances or of who owes whom."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from scoring.common import money
from scoring.common.grids import files
from scoring.common.grids.rows import SUM_WORDS, Row, is_a_sum, words_of
from scoring.common.names import clean_name, name_key
from scoring.common.problems import Problem
from scoring.imports.reading.columns import (
    Block,
    Column,
    FileKind,
    Layout,
    Meaning,
    Skipped,
    has_letters,
)
from scoring.models import Club

MEANINGS = [
    Meaning.IGNORED,
    Meaning.PLAYER,
    Meaning.BALANCE,
    Meaning.DEBT,
    Meaning.DEBTOR,
    Meaning.CREDITOR,
]
# For a column of words, and then for one of amounts: the first that has any of its heading's words.
PEOPLE = {
    Meaning.CREDITOR: {"кому", "кредитор", "получатель", "to", "whom", "creditor", "payee"},
    Meaning.DEBTOR: {"должник", "должен", "плательщик", "от", "from", "debtor", "payer", "owes"},
    Meaning.PLAYER: {"кто", "имя", "фио", "фамилия", "игрок", "участник", "who", "name", "player"},
}
AMOUNTS = {
    Meaning.BALANCE: {"баланс", "сальдо", "остаток", "должны", "balance", "owed"},
    Meaning.DEBT: {"долг", "долги", "должен", "задолженность", "debt", "owes"},
}
PLAIN_AMOUNT = {"сколько", "amount", "much"} | SUM_WORDS
HEADING_WORDS = PLAIN_AMOUNT.union(*PEOPLE.values(), *AMOUNTS.values())
AMOUNT = re.compile(r"\D{0,5}\d[\d ,.']*\D{0,10}")
MINUS = re.compile(r"[-−–—()]")
ROWS_SEARCHED = 30


@dataclass
class Reading:
    amounts: dict[str, int]
    """By name. What they owe is negative, and a zero is kept."""
    skipped: list[Skipped]
    columns: list[Column]


def read(club: Club, data: bytes, *, columns: Sequence[Meaning]) -> Reading:
    laid_out = BALANCES.lay_out(files.read(data), columns)
    amounts, spellings = Counter[str](), dict[str, str]()
    for block, layout in laid_out.blocks:
        for row in block.rows:
            try:
                for name, amount in _amounts_in(row, layout, club):
                    amounts[spellings.setdefault(name_key(name), name)] += amount
            except Problem as problem:
                laid_out.skipped.append(block.skip(row, problem.detail))
    return Reading(dict(amounts), laid_out.skipped, laid_out.columns)


def _amounts_in(row: Row, layout: Layout, club: Club) -> list[tuple[str, int]]:
    if is_a_sum(row.filled[0]):
        raise Problem("bad_row", _("It adds up the other rows."))
    balance, debt = layout.cell(row, Meaning.BALANCE), layout.cell(row, Meaning.DEBT)
    if not balance and not debt:
        raise Problem("bad_row", _("There is no amount in this row."))
    if layout.all(Meaning.PLAYER):
        name = _name(" ".join(map(row.cell, layout.all(Meaning.PLAYER))))
        return [(name, _signed(balance, club) - _signed(debt, club))]
    debtor = _name(layout.cell(row, Meaning.DEBTOR))
    creditor = _name(layout.cell(row, Meaning.CREDITOR))
    if name_key(debtor) == name_key(creditor):
        raise Problem("bad_row", _("Somebody is listed twice."))
    amount = _signed(debt, club)
    if amount < 0:
        raise Problem("bad_row", _("A debt cannot be negative. Swap the two names."))
    return [(debtor, -amount), (creditor, amount)]


def _name(cell: str) -> str:
    if not name_key(cell):
        raise Problem("bad_row", _("A name is missing."))
    return clean_name(cell)


def _signed(cell: str, club: Club) -> int:
    """A minus may stand before or after, and accountants use brackets.

    >>> [_signed(cell, Club()) for cell in ("1 500,50 ₽", "−300", "(2.5)", "0,00", "—")]
    [150050, -30000, -250, 0, 0]
    """
    unsigned = MINUS.sub("", cell).strip()
    if not unsigned:
        return 0
    is_range = re.search(rf"\d *{MINUS.pattern}+ *\d", cell)
    try:
        amount = money.read(cell if is_range else unsigned, club)
    except Problem as problem:
        if problem.code == "amount_not_positive":
            return 0
        raise
    return -amount if MINUS.search(cell) else amount


def _find_headings(rows: list[Row]) -> list[int]:
    """The last row of headings' words before any amount, since a title may have them too."""
    found = []
    for at, row in enumerate(rows[:ROWS_SEARCHED]):
        if len(row.filled) < 2:
            continue
        if not any(AMOUNT.fullmatch(cell) and not _is_heading(cell) for cell in row.filled):
            if any(map(_is_heading, row.filled)):
                found = [at]
        elif found:
            break
    return found


def _is_heading(cell: str) -> bool:
    return not HEADING_WORDS.isdisjoint(words_of(cell))


def _guess(block: Block) -> list[Meaning]:
    columns = range(block.width)
    numeric = [each for each in columns if block.is_mostly(each, AMOUNT.fullmatch)]
    wordy = [each for each in columns if block.is_mostly(each, _is_a_name)]
    people = _by_heading(block, PEOPLE, wordy)
    amounts = _by_heading(block, AMOUNTS, [each for each in numeric if each not in people])
    if not people and len(wordy) == 1:
        people = {wordy[0]: Meaning.PLAYER}
    if not amounts:
        others = [each for each in numeric if each not in people]
        plain = _by_heading(block, {Meaning.BALANCE: PLAIN_AMOUNT}, others)
        unnumbered = [each for each in others if block.heading.cell(each) not in {"№", "#"}]
        amounts = dict.fromkeys(plain or unnumbered, Meaning.BALANCE)
    if Meaning.CREDITOR in people.values():
        for column in people:
            people[column] = Meaning.DEBTOR if people[column] == Meaning.PLAYER else people[column]
        amounts = dict.fromkeys(amounts, Meaning.DEBT)
    return [(people | amounts).get(column, Meaning.IGNORED) for column in columns]


def _is_a_name(cell: str) -> bool:
    return has_letters(cell) and not cell.lstrip("-−+( ")[:1].isdecimal()


def _by_heading(
    block: Block, words: dict[Meaning, set[str]], columns: list[int]
) -> dict[int, Meaning]:
    found: dict[int, Meaning] = {}
    for meaning in words:
        for column in columns:
            if not words[meaning].isdisjoint(words_of(block.heading.cell(column))):
                found.setdefault(column, meaning)
    return found


def _lack(block: Block, layout: Layout) -> str:
    count = Counter(layout.meanings)
    pair = [count[Meaning.DEBTOR], count[Meaning.CREDITOR]]
    amounts = [count[Meaning.BALANCE], count[Meaning.DEBT]]
    is_balances = count[Meaning.PLAYER] in {1, 2} and pair == [0, 0] and max(amounts) == 1
    is_debts = not count[Meaning.PLAYER] and pair == [1, 1] and amounts == [0, 1]
    if is_balances or is_debts:
        return ""
    return _("It takes a name and a balance, or else who owes, to whom, and how much.")


BALANCES = FileKind(find_headings=_find_headings, guess=_guess, lack=_lack)
