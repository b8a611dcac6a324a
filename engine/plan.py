"""A club's plan of transfers: lines that hold still while people pay, and more once announced."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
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
    """What set an announced line aside. If that is a payment, undoing it brings the line back."""
    asked: int = 0
    """The sum that the message gave for an announced line."""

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
    def is_dropped(self) -> bool:
        """People were told to pay it, and no longer should."""
        return bool(self.released_by) and self.paid < self.total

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
    announced = [line for line in lines if line.announced]
    if all(line.paid == line.total for line in announced):
        announced = []
    kept = [
        line
        for line in lines
        if line.left and not (line.announced or unsettled[line.payer] or unsettled[line.payee])
    ]
    ways = [_around(kept, announced, balances), _around([], announced, balances)]
    if again := _drawn_again(announced, _after([*announced, *kept], balances)):
        ways.insert(0, _around(kept, [*announced, *again], balances) + again)
    return announced + min(ways, key=lambda way: (len(way), sum(line.left for line in way)))


def _around(kept: list[Debt], fixed: list[Debt], balances: Balances) -> list[Debt]:
    """The `kept` lines, and the fewest that settle what they and the `fixed` ones leave."""
    return [*kept, *fewest(_after([*fixed, *kept], balances))[0]]


def _drawn_again(announced: Sequence[Debt], balances: Balances) -> list[Debt]:
    """Released lines that still settle somebody exactly, so that a message changes no more than
    it must. They are ordinary lines now."""
    rest = Counter(balances)
    waiting = [Debt(*line.pair, line.total - line.paid) for line in announced if line.is_dropped]
    again = []
    while fitting := [
        line for line in waiting if line.total == min(-rest[line.payer], rest[line.payee])
    ]:
        line = fitting[0]
        waiting.remove(line)
        again.append(line)
        rest.update({line.payer: line.total, line.payee: -line.total})
    return again


def put_towards(lines: Sequence[Debt], payment: UUID, paid: Debt) -> tuple[list[Debt], bool]:
    """Announced lines come first, and so are paid first. Says whether the plan had room for all."""
    after, rest = [], paid.total
    for line in lines:
        part = min(rest, line.left) if line.pair == paid.pair else 0
        after.append(replace(line, payments={**line.payments, payment: part}) if part else line)
        rest -= part
    return after, not rest


def release_all(lines: Sequence[Debt], cause: UUID) -> list[Debt]:
    """The rest of the plan is then found afresh."""
    return [replace(line, released_by=cause) for line in lines if line.announced]


def release_payer(lines: Sequence[Debt], payer: UUID, cause: UUID) -> list[Debt]:
    """They have paid outside the plan."""
    return [
        replace(line, released_by=cause)
        if line.announced and line.left and line.payer == payer
        else line
        for line in lines
    ]


def release_needless(lines: Sequence[Debt], balances: Balances, cause: UUID) -> list[Debt]:
    """Those whose payer owes nothing, and whose payee is owed nothing."""
    return [
        replace(line, released_by=cause)
        if line.announced and line.left and balances[line.payer] >= 0 >= balances[line.payee]
        else line
        for line in lines
    ]


def release_moved(lines: Sequence[Debt], moved: Collection[UUID], cause: UUID) -> list[Debt]:
    """Something that the message counted has changed for these people.

    It takes their paid and released lines too, so that undoing a payment cannot bring one back.
    """
    return [
        replace(line, released_by=cause)
        if line.announced and (line.payer in moved or line.payee in moved)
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
    joined: dict[tuple[UUID, UUID], Debt] = {}
    for line in (line for line in lines if line.left):
        old = joined.get(line.pair, Debt(*line.pair, 0))
        parts = Counter(old.payments) + Counter(line.payments)
        joined[line.pair] = Debt(
            *line.pair,
            total=old.total + line.total,
            announced=True,
            payments=dict(parts),
            asked=old.asked + line.left,
        )
    return list(joined.values())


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
