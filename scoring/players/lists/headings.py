"""The row that says which column has the names."""

import re

from scoring.common.names import name_key

WHO = r"(?:(?:игрок|участник)(?:а|и|ов)?|(?:player|participant|entrant|member)(?:s|'s)?)"
WHOLE = r"ф ?и ?о|фи|фамилия и о|полное имя|full ?name"
WHOLE += r"|фамилия (?:и )?имя(?: отчество)?|имя (?:и )?фамилия"
PART = r"имя|имена|фамилия|отчество|names?|(?:first|last|given|family) ?name|surname"
LOOSE = r"кто|ник|никнейм|прозвище|nickname|как вас зовут"
# Surest first. Several columns that fit one of these are parts of one name.
HEADINGS = [
    *(rf"(?:(?:{WHO}|ваш[еаи]|your) )?(?:{words})(?: {WHO})?" for words in (WHOLE, PART)),
    WHO,
    LOOSE,
]

Rows = list[list[str]]


def below_heading(rows: Rows) -> tuple[list[int], Rows] | None:
    """The columns that hold the names, where the heading says, and the rows under it."""
    for number, row in enumerate(rows[:8]):
        if not (found := _columns(row)):
            continue
        if number and [name_key(cell) for cell in row] == ["ник"]:  # further down, he is a player
            continue
        below = rows[number + 1 :]
        if sum(map(bool, row)) > 1:  # one heading twice is two lists, side by side
            return found if len({name_key(row[at]) for at in found}) == len(found) else [], below
        # A lone "Players" may be only a title, with the real heading or a wider table under it.
        if not any(map(_columns, below[:3])):
            return found if all(len(each) == len(row) for each in below) else [], below
    return None


def _columns(row: list[str]) -> list[int]:
    plain = (re.sub(r"\(.*?\)|_", " ", name_key(cell)) for cell in row)
    words = [" ".join(re.findall(r"[\w']+", cell)) for cell in plain]
    fitting = (
        [at for at, word in enumerate(words) if re.fullmatch(each, word)] for each in HEADINGS
    )
    return next(filter(None, fitting), [])
