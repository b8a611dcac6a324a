"""Entries and results put into words, for pages and exports."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from engine.entries import Awards, Claim, Concession, Counts, Points, Stop, read_entry
from engine.sheet import Reason
from scoring.common.names import isolated
from scoring.models import Match
from scoring.models.record import Record

# An export has these, and an import reads them back.
RESULT_WORDS = {
    "won": gettext_lazy("won"),
    "lost": gettext_lazy("lost"),
    "conceded": gettext_lazy("match conceded"),
    "void": gettext_lazy("void"),
    "playing": gettext_lazy("being played"),
    "empty": gettext_lazy("no deals"),
}


def result_in_words(record: Record, side: int) -> str:
    match = record.match
    if match.status != Match.Status.FINISHED:
        result = _unfinished(match)
    elif side == match.winner:
        result = "won"
    else:
        result = "conceded" if side in record.sheet.score.left else "lost"
    return str(RESULT_WORDS[result])


def status_in_words(match: Match) -> str:
    """A finished match needs no word: its winner is marked."""
    if match.status == Match.Status.FINISHED:
        return ""
    return str(RESULT_WORDS[_unfinished(match)])


def _unfinished(match: Match) -> str:
    """One with no deal may have been left for another table, so it is not said to be played."""
    is_empty = match.status == Match.Status.PLAYING and not any(match.totals)
    return "empty" if is_empty else match.status


def ending_in_words(record: Record) -> list[str]:
    """Whatever was not the usual way to the target."""
    sheet, names = record.sheet, list(map(isolated, record.side_names))
    said = [f"{_('Concedes')}: {names[side]}" for side in sorted(sheet.score.left)]
    if sheet.outcome and sheet.outcome.reason == Reason.CLAIM:
        said.append(f"{_('Finishes early')}: {names[sheet.outcome.winner]}")
    if sheet.is_stopped:
        said.append(_("Stopped at this score"))
    return said


def entry_in_words(body: dict[str, Any], names: Sequence[str]) -> list[str]:
    names = list(map(isolated, names))

    def each(figures: Sequence[int]) -> str:
        return ", ".join(f"{name} {figure}" for name, figure in zip(names, figures, strict=True))

    def holders(*awards: tuple[str, int | None]) -> list[str]:
        return [f"{award}: {names[side]}" for award, side in awards if side is not None]

    if "totals" in body:
        left = holders(*((_("Concedes"), side) for side in body.get("left", ())))
        stopped = [_("Stopped at this score")] if "stopped" in body else []
        return [each(body["totals"]), *left, *stopped]
    match entry := read_entry(body):
        case Points(called):
            return [_("Points") + f": {each(called)}"]
        case Concession(side):
            return holders((_("Concedes"), side))
        case Stop():
            return [_("Stopped at this score")]
        case Awards():
            rest = [
                f"{label}: {' = '.join(names[side] for side in sides)}"
                for label, sides in ((_("Clubs"), entry.most_clubs), (_("Cards"), entry.most_cards))
            ]
        case Counts():
            rest = [_("Clubs") + f": {each(entry.clubs)}", _("Cards") + f": {each(entry.cards)}"]
        case Claim():
            rest = holders(
                ("7♣", entry.seven_of_clubs),
                (_("Seven clubs"), entry.seven_clubs),
                (_("Finishes early"), entry.side),
            )
    return holders(("10♦", entry.ten_of_diamonds), ("2♣", entry.two_of_clubs)) + rest
