"""What people write when asked who is coming. A seat may cost money, so a person settles doubts."""

import re

from scoring.common.names import name_key

NO = re.compile(
    r"^[-–—−]+1?$|[❌👎➖🚫]"
    r"|\b(?:не|нет|минус|пас|без меня|пропу[сщ]\w*|(?:за)?боле\w*|no|not|cannot|\w+n['’]t)\b",
    re.IGNORECASE,
)
# All that a plain yes is made of, beside signs and times.
YES = {"да", "ок", "плюс", "буду", "будем", "приду", "придем", "иду", "играю", "участвую"}
YES |= {"запиши", "запишите", "опоздаю", "я", "меня", "тоже", "и", "но", "в", "к", "деле"}
YES |= {"конечно", "обязательно", "немного", "всем", "привет", "спасибо", "пожалуйста"}
YES |= {"yes", "ok", "sure", "i", "m", "am", "ll", "will", "be", "in", "there", "coming"}
YES |= {"count", "me", "too", "at", "late", "thanks"}


def says_no(reply: str) -> bool:
    return bool(NO.search(reply.strip(" :,.!")))


def is_plain_yes(reply: str) -> bool:
    """
    >>> is_plain_yes("Буду к 19:30!"), is_plain_yes("Буду в отъезде")
    (True, False)
    """
    words = re.findall(r"[^\W\d_]+", name_key(reply))
    return YES.issuperset(words) and "?" not in reply and not says_no(reply)
