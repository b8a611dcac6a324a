"""Amounts: whole minor units inside, and what people type and read outside."""

import re
import unicodedata
from decimal import Decimal
from functools import cache

from babel import Locale, numbers
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from scoring.common.problems import Problem
from scoring.models import Club

MOST_STAKE, MOST_PAYMENT = 1_000_000, 1_000_000_000

# How people abbreviate a currency, beyond its code and its signs.
WORDS = {
    "RUB": r"р|p|руб(?:л[ьяей]+)?|ro?ubles?",
    "BYN": r"р|руб(?:л[ьяей]+)?",
    "UAH": r"грн",
    "KZT": r"тг|тенге",
    "EUR": r"евро|euros?",
    "USD": r"долл(?:ар[аов]*)?|dollars?",
}
NUMBER = re.compile(
    r"""(?P<whole> [0-9]* | [1-9][0-9]{0,2} (?P<gap>[ ',.]) [0-9]{3} (?:(?P=gap)[0-9]{3})* )
        (?: (?!(?P=gap)) [.,] (?P<fraction>[0-9]+) )?""",
    re.VERBOSE,
)


def major(minor: int, club: Club) -> Decimal:
    return Decimal(minor).scaleb(-club.decimals)


def plain(minor: int, club: Club) -> str:
    """
    >>> plain(-4000, Club()), plain(40, Club(decimals=0))
    ('-40.00', '40')
    """
    return f"{major(minor, club):f}"


def sign(currency: str) -> str:
    return numbers.get_currency_symbol(currency, "ru")


def figure(minor: int, club: Club) -> str:
    """In the reader's language, with kopecks only when there are some."""
    amount = major(minor, club)
    pattern = "#,##0" if amount == int(amount) else "#,##0." + "0" * club.decimals
    return numbers.format_decimal(amount, pattern, locale=get_language()).replace("-", "−")


def spelt(minor: int, club: Club) -> str:
    return f"{figure(minor, club)}\N{NO-BREAK SPACE}{sign(club.currency)}"


def signed(minor: int, club: Club) -> str:
    return f"+{spelt(minor, club)}" if minor > 0 else spelt(minor, club)


def editable(minor: int, club: Club) -> str:
    """For a form's field, where `read` must get the same amount back.

    >>> editable(100000, Club()), editable(250, Club())
    ('1000', '2,50')
    """
    point = "," if get_language() == "ru" and club.decimals != 3 else "."
    return re.sub(r"\.0+$", "", plain(minor, club)).replace(".", point)


def read(typed: str, club: Club, most: int = MOST_PAYMENT, field: str = "amount") -> int:
    """
    >>> [read(typed, Club()) for typed in ("2,50", "2.5", "1 000", "10 ₽")]
    [250, 250, 100000, 1000]
    """

    def problem(code: str, detail: str, **figures: object) -> Problem:
        return Problem(code, detail % {"typed": typed.strip()[:30], **figures}, field=field)

    text = marks(club.currency).sub("", _fold(typed[:100])).strip()
    digits = text.lstrip("+-−–").strip()
    found = NUMBER.fullmatch(digits)
    if not digits or not found or len(typed) > 100:
        raise problem("bad_amount", _("“%(typed)s” is not an amount. Type one like 10 or 2.50."))
    if re.fullmatch(r"[1-9]\d{0,2}%s\d{3}" % ("," if club.decimals == 3 else "[.,]"), digits):
        detail = _("Does “%(typed)s” mean %(large)s or %(small)s? Type the one you mean.")
        small = digits.replace(",", ".").rstrip("0").rstrip(".")
        raise problem("ambiguous_amount", detail, large=re.sub(r"\D", "", digits), small=small)
    whole, fraction = re.sub(r"\D", "", found["whole"]), (found["fraction"] or "").rstrip("0")
    if len(fraction) > club.decimals:
        detail = _("“%(typed)s” is too precise: the smallest coin is %(coin)s.")
        raise problem("amount_too_precise", detail, coin=spelt(1, club))
    minor = int(f"0{whole}{fraction.ljust(club.decimals, '0')}")
    if not minor or text[0] in "-−–":
        raise problem("amount_not_positive", _("The amount must be more than zero."))
    if minor > (limit := most * 10**club.decimals):
        detail = _("“%(typed)s” is too much: %(most)s at most.")
        raise problem("amount_too_large", detail, most=spelt(limit, club))
    return minor


def _fold(typed: str) -> str:
    # Only spaces are normalised: NFKC would also read 10² as 102.
    return " ".join(unicodedata.normalize("NFC", typed).casefold().split())


@cache
def marks(currency: str) -> re.Pattern[str]:
    """What may be typed before or after an amount. Phones use the same pattern."""
    signs = {Locale(code).currency_symbols.get(currency, currency) for code in ("ru", "en")}
    either = "|".join(re.escape(mark.casefold()) for mark in sorted({currency, *signs}))
    either += f"|{WORDS[currency]}" if currency in WORDS else ""
    return re.compile(rf"^(?:{either})(?=[ \d])|(?:{either})\.?$")
