"""What people write when asked who is coming. A seat may cost money, so a person settles doubts."""

import re
from collections.abc import Sequence

from scoring.common.names import name_key

NO = re.compile(
    r"^[-–—−]+1?$|[❌👎➖🚫]"
    r"|\b(?:не|нет|минус|пас|без меня|пропу[сщ]\w*|(?:за)?боле\w*|no|not|cannot|\w+n['’]t)\b",
    re.IGNORECASE,
)
YES_SIGN = re.compile("[+➕👍👌✅✔✋🙋]")
YES = {"да", "ок", "плюс", "буду", "будем", "приду", "придем", "иду", "играю", "участвую"}
YES |= {"запиши", "запишите", "опоздаю", "я", "меня", "деле", "конечно", "обязательно"}
YES |= {"yes", "ok", "sure", "in", "there", "coming", "me", "late"}
# What may stand beside a yes, and is none by itself.
ASIDES = {"тоже", "и", "но", "в", "к", "немного", "всем", "привет", "спасибо", "пожалуйста"}
ASIDES |= {"i", "m", "am", "ll", "will", "be", "count", "too", "at", "thanks"}


def says_no(reply: str) -> bool:
    return bool(NO.search(reply.strip(" :,.!")))


def is_plain_yes(replies: Sequence[str]) -> bool:
    """Of all that one person wrote.

    >>> is_plain_yes(["Всем привет", "Буду к 19:30!"]), is_plain_yes(["Буду в отъезде"])
    (True, False)
    """
    return any(map(_has_yes, replies)) and all(map(is_plain, replies))


def is_plain(reply: str) -> bool:
    """It has nothing that a person would need to weigh."""
    if "?" in reply or says_no(reply):
        return False
    if words := _words(reply):
        return words <= YES | ASIDES
    return _has_yes(reply)


def _has_yes(reply: str) -> bool:
    return bool(YES_SIGN.search(reply) or YES & _words(reply))


def _words(reply: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", name_key(reply)))
