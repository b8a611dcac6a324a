"""One line of a list: the name in it, and any reason to doubt that it is one."""

import re
from collections.abc import Collection
from typing import NamedTuple

import regex
from django.utils.translation import gettext as _

from scoring.common.grids.rows import LONGEST_CELL, is_a_sum, words_of
from scoring.common.names import name_key
from scoring.models.clubs import LONGEST_NAME
from scoring.players.lists import replies

NUMBER = re.compile(r"(?:[№#] ?)?\d{1,4}(?: ?[.):\-–—]+ ?|\ufe0f?\u20e3 ?| )(?!\d)")
BULLET = re.compile(r"[-–—•·]|\* ")
# What people put after a name: "+1", a handle, a phone number, or a remark in small letters.
REMARK = regex.compile(r" ?\+| @\w|[ ,;]+\(?\d[\d ()\-]{8}|(?:[,:]| [-–—]) [\p{Ll}\d]")
# From the first letter or figure to the last, with the dot of an initial or a closing bracket.
CORE = regex.compile(
    r"[«\"“]?[\p{L}\p{N}](?:.*[\p{L}\p{N}])?(?:(?![\ufe0f\u20e3])\p{M})*[.)»\"”’]*"
)
ADDRESS = re.compile(r"\w@\w|://|\bwww\.")
PHONE = re.compile(r"\+(?:\D{0,2}\d){7}")
TIME_OR_DATE = re.compile(r"\b\d{1,2}[:./]\d\d\b")
# Words of titles and of replies, which nobody is called.
NOT_NAMES = {"список", "игроки", "игроков", "участники", "участников", "турнир", "турнира"}
NOT_NAMES |= {"кубок", "клуб", "клуба", "взнос", "руб", "начало", "players", "participants"}
NOT_NAMES |= {"roster", "tournament", "cup", "club", "буду", "будем", "приду", "придем", "иду"}
NOT_NAMES |= {"не", "нет", "тоже", "меня", "спасибо", "привет", "coming", "thanks"}
MOST_WORDS = 5


class Line(NamedTuple):
    text: str
    """The name, or for a doubtful line all that was written."""
    doubt: str = ""


def read(text: str, known: Collection[str], *, is_under_heading: bool = False) -> Line:
    """A name whose key is `known` is never cut or doubted.

    >>> read("2) *Вера* - буду в 19:30", known=())
    Line(text='Вера', doubt='')
    """
    text = text[:LONGEST_CELL]
    unnumbered = without_number(text)
    for whole in text, unnumbered:
        if name_key(whole) in known:
            return Line(whole)
    written = unnumbered.lstrip("+ ")
    core = CORE.search(REMARK.split(written, maxsplit=1)[0])
    name = core[0] if core else ""
    in_brackets = name.partition("(")[2]
    after_name = written[core.end() :] if core else ""
    if not is_under_heading and (replies.says_no(in_brackets) or replies.says_no(after_name)):
        return Line(text, _("check whether they are coming"))
    if name_key(name) in known:
        return Line(name)
    if not is_wordy(name) or is_a_sum(name):
        return Line(text, _("does not look like a name"))
    if not is_under_heading and _reads_as_a_sentence(unnumbered, name):
        return Line(text, _("does not look like a name"))
    if len(name) > LONGEST_NAME:
        return Line(text, _("too long for a name"))
    return Line(name)


def is_wordy(text: str) -> bool:
    return any(char.isalpha() for char in text) and not ADDRESS.search(text)


def may_be_someone(text: str) -> bool:
    """A chat shows a stranger by their phone number."""
    return any(char.isalpha() for char in text) or bool(PHONE.match(text))


def is_list_item(text: str) -> bool:
    return bool(NUMBER.match(text) or BULLET.match(text))


def without_number(text: str) -> str:
    number = NUMBER.match(text)
    return text[number.end() :] if number else text


def _reads_as_a_sentence(text: str, name: str) -> bool:
    words = words_of(name)
    is_a_question = text.endswith("?") and len(words) > 2
    if is_a_question or text.endswith(":") or TIME_OR_DATE.search(name):
        return True
    return len(words) > MOST_WORDS or not NOT_NAMES.isdisjoint(words)
