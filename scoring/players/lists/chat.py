"""Names as people type them, or copy them from a chat: on lines, in runs, or as senders."""

import re
from collections.abc import Collection, Iterator, Sequence

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from scoring.common.grids.rows import LONGEST_CELL
from scoring.common.names import name_key
from scoring.players.lists import lines, replies
from scoring.players.lists.lines import Line

STAMP = r"\[[^\[\]]*\d:\d\d[^\[\]]*\]"
# How Telegram and WhatsApp head a message that is copied.
MESSAGES = [
    re.compile(rf"(?P<sender>.+?),? {STAMP}:?(?P<said>)"),
    re.compile(
        rf"(?:{STAMP}|[\d./]{{6,10}}, \d+:\d\d(?: [AP]M)? -) (?P<sender>[^:]+):(?P<said>.*)"
    ),
]
LONGEST_QUOTE = 100
NEXT_NUMBER = re.compile(r" (?=\d{1,4}[.)] ?\D)")
SEPARATOR = re.compile(r"[,;\t](?![^()]{0,60}\))")  # outside brackets


def read(texts: Sequence[str], known: Collection[str]) -> list[Line]:
    """
    >>> [line.text for line in read(["Анна, Борис, Вера,", "Глеб, Дарья"], known=())]
    ['Анна', 'Борис', 'Вера', 'Глеб', 'Дарья']
    """
    if has_messages(texts):
        return list(_read_messages(texts, known))
    return read_items(list(_items(texts, known)), known)


def read_items(items: Sequence[str], known: Collection[str]) -> list[Line]:
    """One person to an item. What stands outside a numbered list is doubted."""
    listed = [at for at, item in enumerate(items) if lines.is_list_item(item)]
    found = []
    for at, item in enumerate(items):
        line = lines.read(item, known)
        if len(listed) > 1 and not lines.is_list_item(item):
            is_outside = at > listed[0] or listed[0] == 1 or any(map(str.isdecimal, item))
            if is_outside and name_key(line.text) not in known:
                line = Line(item, _("outside the numbered list"))
        found.append(line)
    return found


def has_messages(texts: Sequence[str]) -> bool:
    return any(_message(text) for text in texts)


def is_a_run(text: str) -> bool:
    """Three or more names with commas, as one writes them and no program does."""
    parts = text.rstrip(",").split(", ")
    return len(parts) > 2 and all(lines.is_wordy(part) for part in parts)


def _items(texts: Sequence[str], known: Collection[str]) -> Iterator[str]:
    # Among plain names, "Иванов, Пётр" is one too.
    commas_divide = len(texts) == 1 or any(len(_parts(text)) > 2 for text in texts)
    for text in texts:
        if name_key(text) in known:
            yield text
        elif lines.NUMBER.match(text):
            yield from NEXT_NUMBER.split(text)
        elif _is_divided(text, commas_divide):
            yield from _parts(text)
        else:
            yield text


def _parts(text: str) -> list[str]:
    return [part.strip() for part in SEPARATOR.split(text) if part.strip()]


def _is_divided(text: str, commas_divide: bool) -> bool:
    first, *others = _parts(text) or [""]
    has_remark = first[:1].isupper() and not any(part[0].isupper() for part in others)
    return not has_remark and (commas_divide or "," not in text)


def _message(text: str) -> re.Match[str] | None:
    return next(filter(None, (form.fullmatch(text[:LONGEST_CELL]) for form in MESSAGES)), None)


def _read_messages(texts: Sequence[str], known: Collection[str]) -> Iterator[Line]:
    """People answer for themselves, unless somebody has sent a list."""
    has_list = sum(1 for text in texts if lines.NUMBER.match(text)) > 1
    for sender, said in _by_sender(texts).items():
        if has_list:
            names = {text for text in said if lines.NUMBER.match(text)}
        else:
            names = _names_given(sender, said, known)
        found = [
            lines.read(text, known) if text in names else Line(text, _("the text of a message"))
            for text in said
        ]
        named = {name_key(line.text) for line in found if not line.doubt}
        if sender and name_key(sender) not in named:
            yield _read_sender(sender, [] if has_list else said, known)
        yield from found


def _by_sender(texts: Sequence[str]) -> dict[str, list[str]]:
    """A message runs until the next one's head."""
    sender = ""
    said: dict[str, list[str]] = {sender: []}
    for text in texts:
        if message := _message(text):
            sender, text = message["sender"], message["said"].strip()
            said.setdefault(sender, [])
        if text:
            said[sender].append(text)
    return said


def _names_given(sender: str, said: Sequence[str], known: Collection[str]) -> set[str]:
    """An announcement asks for a name in reply. One that we cannot place may be any other word."""
    keys = {text: name_key(text.strip(" +.!")) for text in said}
    names = {text for text, key in keys.items() if key in known or key == name_key(sender)}
    return names if all(map(replies.is_plain, keys.keys() - names)) else set()


def _read_sender(sender: str, said: Sequence[str], known: Collection[str]) -> Line:
    if replies.is_plain_yes(said):
        return lines.read(sender, known)
    if not said:
        return Line(sender, _("sent a message"))
    quote = Truncator(" / ".join(said)).chars(LONGEST_QUOTE)
    return Line(sender, _("wrote “%(reply)s”") % {"reply": quote})
