"""The row that says which column has the names."""

from typing import NamedTuple

from scoring.common.grids.rows import Row, words_of

PEOPLE = {"игрок", "игрока", "игроки", "игроков", "участник", "участника", "участники"}
PEOPLE |= {"участников", "player", "players", "participant", "participants", "entrant"}
PEOPLE |= {"entrants", "member", "members"}
FILLERS = {"ваш", "ваша", "ваше", "ваши", "твое", "как", "вас", "тебя", "what", "is", "your", "s"}
# Without spaces, and the surest first. Several columns of one set are parts of one name.
HEADINGS = [
    {"фио", "фи", "фамилияио", "полноеимя", "fullname", "фамилияимя", "фамилияиимя"}
    | {"фамилияимяотчество", "имяфамилия", "имяифамилия", "зовут"},
    {"имя", "имена", "фамилия", "отчество", "name", "names", "surname"}
    | {"firstname", "lastname", "givenname", "familyname"},
    PEOPLE,
    {"кто", "ник", "никнейм", "прозвище", "nickname"},
]
ROWS_SEARCHED = 8


class Heading(NamedTuple):
    position: int
    columns: list[int]
    """Empty, where it does not settle which they are."""


def find(rows: list[Row]) -> Heading | None:
    for position, row in enumerate(rows[:ROWS_SEARCHED]):
        columns = _name_columns(row)
        is_a_player = position > 0 and words_of(row.text) == ["ник"]
        if not columns or is_a_player:
            continue
        if len(row.filled) > 1:
            headings = {tuple(words_of(row.cells[column])) for column in columns}
            is_two_lists = len(headings) < len(columns)
            return Heading(position, [] if is_two_lists else columns)
        # A lone "Players" may be only a title, with the real heading or more columns under it.
        below = rows[position + 1 :]
        if not any(_name_columns(each) for each in below[:3]):
            is_alone = all(len(each.cells) == len(row.cells) for each in below)
            return Heading(position, columns if is_alone else [])
    return None


def _name_columns(row: Row) -> list[int]:
    # "Player 1" is somebody's name.
    gists = ["" if cell[-1:].isdecimal() else _gist(cell) for cell in row.cells]
    for headings in HEADINGS:
        if columns := [column for column, gist in enumerate(gists) if gist in headings]:
            return columns
    return []


def _gist(cell: str) -> str:
    """
    >>> _gist("Ваше имя"), _gist("Player's first name"), _gist("Игрок")
    ('имя', 'firstname', 'игрок')
    """
    words = [word for word in words_of(cell) if word not in FILLERS]
    return "".join(word for word in words if word not in PEOPLE) or "".join(words)
