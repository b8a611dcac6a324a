"""A club's plan of transfers: lines that hold still while people pay, and more once announced."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from uuid import UUID

from engine.settlement import settle

Balances = Mapping[UUID, int]
# A search can take a quarter of a second, and every phone in the club asks for the same one.
_search = lru_cache(maxsize=256)(settle)


@dataclass(frozen=True)
class Debt:
    """One line of the plan."""

    payer: UUID
    payee: UUID
    total: int
    announced: bool = False
    payments: Mapping[UUID, int] = field(default_factory=dict)
    """What each payment has put towards it, oldest first."""
    released_by: UUID | None = None
    """A payment outside the plan. The line is remembered, in case that is undone."""

    @property
    def pair(self) -> tuple[UUID, UUID]:
        return self.payer, self.payee

    @property
    def paid(self) -> int:
        return sum(self.payments.values())

    @property
    def left(self) -> int:
        return 0 if self.released_by else self.total - self.paid

    @property
    def last_payment(self) -> UUID | None:
        return next(reversed(list(self.payments)), None)


def fewest(balances: Balances) -> tuple[list[Debt], bool]:
    """With no regard to any earlier plan, and whether it is proven that no plan is shorter."""
    people = [person for person, balance in balances.items() if balance]
    found = _search(tuple(balances[person] for person in people))
    return [Debt(people[a], people[b], amount) for a, b, amount in found.transfers], found.minimal


def settling(lines: Sequence[Debt], balances: Balances) -> list[Debt]:
    """The plan for these balances. Announced lines stay, and others if that costs no transfer."""
    unsettled = _after(lines, balances)
    if not any(unsettled.values()):
        return list(lines)
    told = [line for line in lines if line.announced]
    told = told if any(line.paid < line.total for line in told) else []
    kept = [
        line
        for line in lines
        if line.left and not (line.announced or unsettled[line.payer] or unsettled[line.payee])
    ]
    ways = [[*some, *fewest(_after([*told, *some], balances))[0]] for some in (kept, [])]
    return told + min(ways, key=lambda way: (len(way), sum(line.left for line in way)))


def pay(lines: Sequence[Debt], payment: UUID, paid: Debt) -> tuple[list[Debt], bool]:
    """Announced lines come first, and so are paid first. Says whether the plan had room for all."""
    after, rest = [], paid.total
    for line in lines:
        part = min(rest, line.left) if line.pair == paid.pair else 0
        after.append(replace(line, payments={**line.payments, payment: part}) if part else line)
        rest -= part
    return after, not rest


def release(lines: Sequence[Debt], payment: UUID, payer: UUID) -> list[Debt]:
    return [
        replace(line, released_by=payment)
        if line.announced and line.left and line.payer == payer
        else line
        for line in lines
    ]


def undo(lines: Sequence[Debt], payment: UUID, paid: Debt, was_in_plan: bool) -> list[Debt]:
    """The debt is back where it was, even if the plan has been drawn again since."""
    after = [
        replace(
            line,
            payments={each: part for each, part in line.payments.items() if each != payment},
            released_by=None if line.released_by == payment else line.released_by,
        )
        for line in lines
    ]
    lost = paid.total - sum(line.payments.get(payment, 0) for line in lines)
    return _with_debt(after, replace(paid, total=lost)) if was_in_plan and lost else after


def announce(lines: Sequence[Debt]) -> list[Debt]:
    """What is still to pay, with one line from each payer to each payee."""
    told: dict[tuple[UUID, UUID], Debt] = {}
    for line in (line for line in lines if line.left):
        old = told.get(line.pair, Debt(*line.pair, 0))
        parts = Counter(old.payments) + Counter(line.payments)
        told[line.pair] = Debt(*line.pair, old.total + line.total, True, dict(parts))
    return list(told.values())


def merge(lines: Sequence[Debt], double: UUID, kept: UUID) -> list[Debt]:
    same = {double: kept}
    moved = [
        replace(
            line, payer=same.get(line.payer, line.payer), payee=same.get(line.payee, line.payee)
        )
        for line in lines
    ]
    # The two balances become one, which may need fewer further lines.
    return [line for line in moved if line.announced and line.payer != line.payee]


def _with_debt(lines: list[Debt], debt: Debt) -> list[Debt]:
    """Two people never get a line each way."""
    for place, line in enumerate(lines):
        if line.left and not line.announced and {*line.pair} == {*debt.pair}:
            net = debt.total + (line.left if line.pair == debt.pair else -line.left)
            joined = Debt(*debt.pair, net) if net > 0 else Debt(*line.pair, -net)
            return [*lines[:place], *([joined] if net else []), *lines[place + 1 :]]
    return [*lines, debt]


def _after(lines: Sequence[Debt], balances: Balances) -> Counter[UUID]:
    """The balances, once all of these lines are paid."""
    rest = Counter(balances)
    for line in lines:
        rest.update({line.payer: line.left, line.payee: -line.left})
    return rest
