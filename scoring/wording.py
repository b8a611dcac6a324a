"""A match put into words, for the pages that the server draws."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from engine.entries import Awards, Claim, Concession, Counts, Points, read_entry
from engine.payout import Stake
from scoring import money
from scoring.models import Match


def stake_in_words(stake: Stake, currency: str) -> str:
    amount = {"amount": money.show(stake.amount, currency)}
    if stake.kind == "none":
        return ""
    return (
        _("%(amount)s a point") if stake.kind == "per_point" else _("%(amount)s a match")
    ) % amount


def working(match: Match, points: int) -> str:
    """How a loser's payout comes about: (15 − 11) × 10 ₽ = 40 ₽."""
    stake, target, currency = match.stake, match.house_rules.target, match.club.currency
    short = f"{target} − {target - points}"
    if stake.kind == "flat":
        return stake_in_words(stake, currency)
    if stake.kind == "none":
        return f"{short} = {points}"
    price, amount = money.show(stake.amount, currency), money.show(points * stake.amount, currency)
    return f"({short}) × {price} = {amount}"


def entry_in_words(body: dict[str, Any], names: Sequence[str]) -> list[str]:
    def each(figures: Sequence[int]) -> str:
        return ", ".join(f"{name} {figure}" for name, figure in zip(names, figures, strict=True))

    def holders(*awards: tuple[str, int | None]) -> list[str]:
        return [f"{award}: {names[side]}" for award, side in awards if side is not None]

    if "totals" in body:
        return [each(body["totals"])]
    match entry := read_entry(body):
        case Points(called):
            return [_("Points") + f": {each(called)}"]
        case Concession(side):
            return holders((_("Concedes"), side))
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
