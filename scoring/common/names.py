import unicodedata
from collections.abc import Sequence

from django.utils.translation import gettext as _

from scoring.common.problems import Problem
from scoring.models.clubs import LONGEST_NAME, LONGEST_NOTE

NAMES_LISTED = 50
# Invisible, but part of the spelling: Persian needs the first, and emoji the second.
JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"


def tidy(text: str) -> str:
    """One line, without the invisible marks that come along when text is pasted from a chat."""
    visible = (
        char
        for char in " ".join(text.split())
        if unicodedata.category(char) not in {"Cc", "Cf", "Cs"} or char in JOINERS
        if char not in "\ufffe\uffff"  # no XML file can hold these, so neither can an export
    )
    return " ".join("".join(visible).split())


def clean_name(text: str, field: str = "name") -> str:
    name = tidy(text)
    if not name_key(name):
        raise Problem("name_missing", _("Type a name."), field=field)
    if len(name) > LONGEST_NAME:
        detail = _("“%(name)s…” is too long for a name: %(most)s characters at most.")
        detail %= {"name": name[:20], "most": LONGEST_NAME}
        raise Problem("name_too_long", detail, field=field)
    return name


def name_key(name: str) -> str:
    """What two spellings of one name have in common.

    >>> name_key("  ПЁТР   Ильич") == name_key("петр ильич")
    True
    """
    folded = unicodedata.normalize("NFKC", name).casefold().replace("ё", "е")
    return tidy("".join(char for char in folded if char not in JOINERS))


def clean_note(text: str, field: str) -> str:
    if len(note := tidy(text)) > LONGEST_NOTE:
        detail = _("This can have %(most)s characters at most.") % {"most": LONGEST_NOTE}
        raise Problem("note_too_long", detail, field=field)
    return note


def listed(names: Sequence[str | Sequence[str]]) -> str:
    """Each is a name, or a name and its figure."""
    shown = []
    for each in names[:NAMES_LISTED]:
        name, *figure = [each] if isinstance(each, str) else each
        shown.append("\xa0".join([isolated(name), *figure]))
    if len(names) > NAMES_LISTED:
        shown.append(_("and %(count)s more") % {"count": len(names) - NAMES_LISTED})
    return ", ".join(shown)


def isolated(name: object) -> str:
    """Keeps a name that is written right to left from turning its neighbours round."""
    is_turned = any(unicodedata.bidirectional(char) in {"R", "AL", "AN"} for char in str(name))
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}" if is_turned else str(name)
