"""Which column of past results is what: by its heading, or failing that by what is in it."""

import re
from functools import lru_cache

from django.utils.translation import gettext as _

from scoring.common.grids.rows import SUM_WORDS, Row, words_of
from scoring.imports.reading.columns import Block, FileKind, Layout, Meaning, has_letters
from scoring.imports.reading.dates import is_date

MEANINGS = [
    Meaning.IGNORED,
    Meaning.DATE,
    Meaning.TIME,
    Meaning.PLAYER,
    Meaning.TOTAL,
    Meaning.NAMED_TOTAL,
    Meaning.MATCH,
    Meaning.TARGET,
    Meaning.RESULT,
]
NUMBER = re.compile(r"([-−]?\d{1,4})(?:[.,]0+)?")
SCORE = re.compile(r"\d{1,3}(?: ?[:\-–—] ?\d{1,3}){1,3}")
ABSENT = {"", "-", "–", "—", "−", "x", "х", "X", "Х", ".", "н", "n/a", "N/A", "NA"}

# The first of these that has any of a heading's words gives its meaning.
WORDS = {
    Meaning.DATE: {"дата", "date", "число", "когда", "when"},
    Meaning.TIME: {"время", "time"},
    Meaning.TARGET: {"до", "to", "target"},
    Meaning.IGNORED: {"ставка", "выигрыш", "банк", "стол", "тур", "место", "сдач", "сдачи", "год"}
    | {"месяц", "сезон", "примечание", "комментарий", "заметки", "игроков", "разница", "stake"}
    | {"won", "table", "round", "place", "deals", "year", "month", "season", "note", "notes"}
    | {"comment", "comments", "players", "margin", "день", "day"},
    Meaning.TOTAL: {"очки", "очков", "счет", "баллы", "score", "points", "pts"} | SUM_WORDS,
    Meaning.RESULT: {"результат", "исход", "result"},
    Meaning.PLAYER: {"игрок", "участник", "имя", "фио", "соперник", "player", "name", "opponent"},
    Meaning.MATCH: {"партия", "партии", "игра", "игры", "матч", "номер", "п", "n"}
    | {"match", "game", "id", "no", "number"},
}
# Beside columns of players these repeat one of them. With none, they are the players.
BY_PLACE = {"победитель", "выиграл", "проигравший", "проиграл", "winner", "loser"}
ROWS_SEARCHED = 30


def find_headings(rows: list[Row]) -> list[int]:
    """Rows that name the date's column, or else a row of words just above the first date."""
    named = [at for at, row in enumerate(rows) if _is_heading(row)]
    for at, row in enumerate(rows[: min([ROWS_SEARCHED, *named])]):
        if len(row.filled) > 2 and any(map(is_date, row.filled[:3])):
            above = rows[at - 1].filled if at else []
            is_heading = len(above) > 1 and not any(map(NUMBER.fullmatch, above))
            return [at - 1, *named] if is_heading else named
    return named


def _is_heading(row: Row) -> bool:
    filled = row.filled
    if len(filled) < 3 or any(map(NUMBER.fullmatch, filled)):
        return False
    return any(_by_heading(cell) == Meaning.DATE for cell in filled) and not any(
        map(is_date, filled)
    )


@lru_cache(1000)
def _by_heading(heading: str) -> Meaning | None:
    if heading in {"№", "#"}:
        return Meaning.MATCH
    # "Анна П." is a player, and "п/п" is not.
    words = words_of(heading)
    words = [word for word in words if len(word) > 1] or words
    return next((meaning for meaning in WORDS if not WORDS[meaning].isdisjoint(words)), None)


def guess(block: Block) -> list[Meaning]:
    meanings = [_guess_one(block, column) for column in range(block.width)]
    if Meaning.PLAYER not in meanings:
        meanings = _without_player_headings(block, meanings)
    elif Meaning.TOTAL in meanings:
        meanings = _replaced(meanings, Meaning.NAMED_TOTAL, Meaning.IGNORED)
    else:
        meanings = _replaced(meanings, Meaning.NAMED_TOTAL, Meaning.TOTAL)
    for column in Layout(meanings).all(Meaning.DATE)[1:]:
        meanings[column] = Meaning.IGNORED
    if meanings.count(Meaning.PLAYER) != 1:
        meanings = _replaced(meanings, Meaning.MATCH, Meaning.IGNORED)
        meanings = _replaced(meanings, Meaning.RESULT, Meaning.IGNORED)
    return meanings


def _guess_one(block: Block, column: int) -> Meaning:
    heading = block.heading.cell(column)
    meaning = _by_heading(heading)
    scores = [cell for cell in block.sample(column) if cell not in ABSENT]
    is_numeric = 2 * len(list(filter(_is_points, scores))) > len(scores)
    if meaning == Meaning.RESULT and is_numeric:
        return Meaning.TOTAL
    if meaning in {None, Meaning.TIME, Meaning.IGNORED} and block.is_mostly(column, is_date):
        return Meaning.DATE
    if meaning == Meaning.PLAYER and is_numeric:  # as in "Игрок 1", over that player's points
        return Meaning.NAMED_TOTAL
    if meaning:
        return meaning
    # One number is enough. Dropping a player's column would change who won, and say nothing.
    is_a_players = has_letters(heading) and any(map(NUMBER.fullmatch, scores))
    return Meaning.NAMED_TOTAL if is_a_players else Meaning.IGNORED


def _without_player_headings(block: Block, meanings: list[Meaning]) -> list[Meaning]:
    """A column for each player, or else names that each have their points beside them."""
    if meanings.count(Meaning.NAMED_TOTAL) > 1:
        return _replaced(meanings, Meaning.TOTAL, Meaning.IGNORED)
    paired = list(meanings)
    for column in range(block.width - 1):
        is_named = block.is_mostly(column, has_letters) and meanings[column] == Meaning.IGNORED
        if is_named and block.is_mostly(column + 1, NUMBER.fullmatch):
            paired[column : column + 2] = Meaning.PLAYER, Meaning.TOTAL
        elif not BY_PLACE.isdisjoint(words_of(block.heading.cell(column))) and is_named:
            paired[column] = Meaning.PLAYER
    return paired


def _replaced(meanings: list[Meaning], old: Meaning, new: Meaning) -> list[Meaning]:
    return [new if each == old else each for each in meanings]


def _is_points(cell: str) -> bool:
    return bool(NUMBER.fullmatch(cell) or SCORE.fullmatch(cell))


def lack(block: Block, layout: Layout) -> str:
    players, totals = layout.all(Meaning.PLAYER), layout.all(Meaning.TOTAL)
    named = layout.all(Meaning.NAMED_TOTAL)
    if len(layout.all(Meaning.DATE)) != 1:
        return _("It is not clear which column has the date.")
    if named and not players and not totals:
        is_clear = len(named) > 1 and all(map(block.heading.cell, named))
    elif len(totals) == 1 and len(players) > 1:
        is_clear = block.is_mostly(totals[0], SCORE.fullmatch)
    else:
        is_clear = bool(players) and len(players) == len(totals) and not named
    if not is_clear:
        return _("It is not clear which columns have the players, and which their points.")
    has_times = block.is_mostly(layout.all(Meaning.DATE)[0], lambda cell: ":" in cell)
    can_be_grouped = has_times or layout.all(Meaning.MATCH) or layout.all(Meaning.TIME)
    if len(players) == 1 and not can_be_grouped:
        return _("With a row for each player, a column must say which match the row is of.")
    return ""


RESULTS = FileKind(find_headings=find_headings, guess=guess, lack=lack)
