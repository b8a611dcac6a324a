"""xgettext misses a call inside an f-string or a nested template, so `make translated` does too."""

import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

ROOT = Path(__file__).parents[2]
CALL = re.compile(r"""\b(?:_|gettext|gettext_lazy)\(\s*(["'])((?:(?!\1)[^\\\n])+)\1,?\s*\)""")


@pytest.mark.parametrize(("domain", "files"), [("django", "*.py"), ("djangojs", "*.js")])
def test_every_string_marked_for_translation_is_in_the_catalogue(domain, files):
    with (ROOT / f"konchinka_site/locale/ru/LC_MESSAGES/{domain}.po").open("rb") as file:
        catalogue = read_po(file)
    marked = {
        words
        for package in ("konchinka_site", "scoring", "tournaments")
        for path in (ROOT / package).rglob(files)
        for _quote, words in CALL.findall(path.read_text(encoding="utf-8"))
    }
    assert marked
    assert [words for words in sorted(marked) if words not in catalogue] == []
