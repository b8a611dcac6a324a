"""CSV files, and cells that were copied from a spreadsheet."""

import csv
import re
from collections import Counter

import chardet

from scoring.common.grids.rows import Grid, grid_of, too_many_cells, unreadable

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1253"]
ENCODINGS += ["cp1251", "cp866", "mac-cyrillic", "koi8-r"]
RUSSIAN_NAMES = re.compile(r"(?:[А-ЯЁ](?:[а-яё]+|[А-ЯЁ]*)(?: |$))+")
SEPARATORS = "\t;|,"
MOST_LINES = 1024 * 1024  # with the empty ones, which spreadsheets save by the thousand
SAMPLE = 200
# Text, but of another kind: a contact card, a calendar, PDF, RTF, a web page, XML.
OTHER_FORMATS = ("begin:v", "%pdf", "{\\rtf", "<!doctype", "<html", "<?xml")


def decode(data: bytes) -> str:
    text = data.decode(_encoding_of(data), "replace")
    if re.search("[\x00-\x08]", text) or text.lstrip()[:20].lower().startswith(OTHER_FORMATS):
        raise unreadable()
    return text


def _encoding_of(data: bytes) -> str:
    """By the words that are not ASCII, which columns of dates and scores would drown."""
    words = dict.fromkeys(re.findall(rb"[A-Za-z\x80-\xff]+", data))
    sample = b" ".join(word for word in words if not word.isascii())
    found = chardet.detect(sample, include_encodings=ENCODINGS)["encoding"]
    if not found:
        raise unreadable()
    # A few names are too little for chardet to tell these from what a Russian Windows writes.
    is_rare = found in {"MacCyrillic", "KOI8-R"}
    if is_rare and RUSSIAN_NAMES.fullmatch(sample.decode("cp1251", "replace")):
        return "cp1251"
    return found


def as_grid(text: str) -> Grid:
    """
    >>> as_grid('Кубок, 2024\\n\\nАнна;1,5\\n"Ли; Ян";2').rows[1:]
    [Row(number=3, cells=['Анна', '1,5']), Row(number=4, cells=['Ли; Ян', '2'])]
    """
    lines = lines_of(text)
    if text.count('"') % 2:  # a stray one would swallow every line after it
        lines = [line.replace('"', "") if line.count('"') % 2 else line for line in lines]
    ended = (f"{line}\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator_of(lines), skipinitialspace=True)
    try:
        return grid_of(enumerate(reader, 1))
    except csv.Error as error:
        raise unreadable() from error


def lines_of(text: str) -> list[str]:
    """Without the line in which Excel names the separator."""
    lines = re.sub(r"(?i)\A\ufeff?(\"?sep=.\"?)?", "", text).splitlines()
    if len(lines) > MOST_LINES:
        raise too_many_cells()
    return lines


def separator_of(lines: list[str]) -> str:
    """The one on the most lines, outside quotes. `csv.Sniffer` is misled by a title."""
    sample = [line for line in lines if line.strip()][:SAMPLE]
    unquoted = (re.sub(r'"[^"]*"|\([^()]*\)', "", line) for line in sample)
    found = Counter(char for line in unquoted for char in set(line))
    return max(SEPARATORS, key=lambda separator: found[separator])
