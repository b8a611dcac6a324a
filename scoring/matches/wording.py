"""Entries and results put into words, for pages and exports."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from engine.entries import Awards, Claim, Concession, Counts, Points, Stop, read_entry
from engine.sheet import Reason
from scoring.models import Match
from scoring.models.record import Record


def result_in_words(match: Match, side: int) -> str:
    if match.status == Match.Status.FINISHED:
        return _("won") if side == match.winner else _("lost")
    return _("void") if match.status == Match.Status.VOID else _("being played")


def ending_in_words(record: Record) -> list[str]:
    """Whatever was not the usual way to the target."""
    sheet, names = record.sheet, record.side_names
    said = [f"{_('Concedes')}: {names[side]}" for side in sorted(sheet.score.left)]
    if sheet.outcome and sheet.outcome.reason == Reason.CLAIM:
        said.append(f"{_('Finishes early')}: {names[sheet.outcome.winner]}")
    return said + [_("Stopped at this score")] * sheet.is_stopped


def entry_in_words(body: dict[str, Any], names: Sequence[str]) -> list[str]:
    def each(figures: Sequence[int]) -> str:
        return ", ".join(f"{name} {figure}" for name, figure in zip(names, figures, strict=True))

    def holders(*awards: tuple[str, int | None]) -> list[str]:
        return [f"{award}: {names[side]}" for award, side in awards if side is not None]

    if "totals" in body:
        left = holders(*((_("Concedes"), side) for side in body.get("left", ())))
        return [each(body["totals"]), *left, *([_("Stopped at this score")] * ("stopped" in body))]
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
