"""Who pays whom when a match ends."""

from dataclasses import dataclass
from typing import Literal

from engine.sheet import Sheet

StakeKind = Literal["none", "per_point", "flat"]


@dataclass(frozen=True)
class Stake:
    kind: StakeKind = "none"
    amount: int = 0

    def price(self, points: int) -> int | None:
        return {"none": None, "per_point": points * self.amount, "flat": self.amount}[self.kind]


@dataclass(frozen=True)
class Payout:
    """From one seat to another. With no stake there are points and no amount."""

    payer: int
    payee: int
    points: int
    amount: int | None


def payouts(sheet: Sheet, stake: Stake) -> list[Payout]:
    """
    >>> from engine.rules import HouseRules
    >>> sheet = Sheet.from_paper([16, 11, 7], sides=3, rules=HouseRules())
    >>> [payout.amount for payout in payouts(sheet, Stake("per_point", 10))]
    [40, 80]
    """
    if sheet.winner is None:
        return []
    rules, owed = sheet.score.rules, []
    for seat in sheet.seats:
        side = sheet.side_of(seat)
        points = max(0, sheet.par - sheet.totals[side])
        amount = stake.price(points)
        if side != sheet.winner and (points or amount):
            payee = (seat + 1) % len(sheet.seats) if rules.partners else sheet.winner
            owed.append(Payout(seat, payee, points, amount))
    return owed
