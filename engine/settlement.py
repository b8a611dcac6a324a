"""The fewest transfers that bring every balance to zero.

A group of k people whose balances add up to zero can settle among themselves in k − 1 transfers,
so the shortest plan is the one that splits everybody into the most such groups.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from typing import NamedTuple

EXACT_UP_TO = 22
"""People with open balances, once equal opposites are paired off. Each more doubles the work."""
TRIES = 200_000

Open = dict[int, int]
"""Balances that are not zero, by their owner's place in the list."""


class Transfer(NamedTuple):
    payer: int
    payee: int
    amount: int


@dataclass(frozen=True)
class Settlement:
    transfers: list[Transfer]
    minimal: bool


def settle(balances: Sequence[int]) -> Settlement:
    """A positive balance is owed to its owner.

    >>> settle([-300, 200, 100, -50, 50]).transfers
    [Transfer(payer=0, payee=1, amount=200), Transfer(payer=0, payee=2, amount=100), \
Transfer(payer=3, payee=4, amount=50)]
    """
    if sum(balances):
        raise ValueError("balances must add up to zero")
    rest = {person: balance for person, balance in enumerate(balances) if balance}
    # Some shortest plan always contains such a pair. That is not true of larger groups.
    groups = list(_take_groups(rest, size=2))
    minimal = len(rest) <= EXACT_UP_TO
    for size in 3, 4:
        groups += _take_groups(rest, size, leave=EXACT_UP_TO)
    groups += _most_groups(rest) if len(rest) <= EXACT_UP_TO else [rest]
    return Settlement(sorted(each for group in groups for each in _within(group)), minimal)


def _take_groups(rest: Open, size: int, leave: int = 0) -> Iterator[Open]:
    """Takes groups that add up to zero out of `rest`, as far as a bounded search finds them."""
    holders: dict[int, dict[int, None]] = defaultdict(dict)
    for person, balance in rest.items():
        holders[balance][person] = None
    for some in islice(combinations(list(rest), size - 1), TRIES):
        if len(rest) <= leave:
            return
        if all(person in rest for person in some):
            fitting = holders.get(-sum(rest[person] for person in some), ())
            if (last := next((each for each in fitting if each not in some), None)) is not None:
                group = {person: rest.pop(person) for person in (*some, last)}
                for person, balance in group.items():
                    del holders[balance][person]
                yield group


def _most_groups(rest: Open) -> Iterator[Open]:
    """Finds the longest chain of zero-sum subsets, each inside the next: its steps are the groups.

    A subset is a bit mask of people, and a family of subsets is one big integer with a bit for
    each mask, so that a whole family is extended in a few machine-speed operations.
    """
    people, zero_sums = list(rest), _zero_sums(list(rest.values()))
    chain = [1]  # the family that holds only the empty subset
    while longer := zero_sums & _strict_supersets(chain[-1], len(people)):
        chain.append(longer)
    outer = (1 << len(people)) - 1
    for family in reversed(chain[:-1]):
        inner = _some_strict_subset(family, outer, len(people))
        step = [person for bit, person in enumerate(people) if (outer ^ inner) >> bit & 1]
        yield {person: rest[person] for person in step}
        outer = inner


def _zero_sums(balances: list[int]) -> int:
    half = max(3, len(balances) // 2)
    low: dict[int, int] = defaultdict(int)
    for mask, total in enumerate(_subset_sums(balances[:half])):
        low[total] |= 1 << mask
    highs = _subset_sums(balances[half:])
    rows = (low.get(-total, 0).to_bytes(1 << (half - 3), "little") for total in highs)
    return int.from_bytes(b"".join(rows), "little")


def _subset_sums(balances: list[int]) -> list[int]:
    sums = [0]
    for balance in balances:
        sums += [total + balance for total in sums]
    return sums


def _subsets_of(mask: int, people: int) -> int:
    family = 1
    for bit in range(people):
        if mask >> bit & 1:
            family |= family << (1 << bit)
    return family


def _strict_supersets(family: int, people: int) -> int:
    everyone, found = (1 << people) - 1, 0
    for bit in range(people):
        lacking = _subsets_of(everyone ^ (1 << bit), people)
        found |= ((family | found) & lacking) << (1 << bit)
    return found


def _some_strict_subset(family: int, mask: int, people: int) -> int:
    return (family & (_subsets_of(mask, people) ^ (1 << mask))).bit_length() - 1


def _within(group: Open) -> Iterator[Transfer]:
    """The largest debt goes to the largest credit, and each transfer closes one of the two."""
    debts = sorted([-balance, person] for person, balance in group.items() if balance < 0)
    due = sorted([balance, person] for person, balance in group.items() if balance > 0)
    while debts:
        amount = min(debts[-1][0], due[-1][0])
        yield Transfer(debts[-1][1], due[-1][1], amount)
        for queue in debts, due:
            queue[-1][0] -= amount
            if not queue[-1][0]:
                queue.pop()


def shares(amount: int, people: int) -> list[int]:
    """Equal, with the odd kopecks on those listed first.

    >>> shares(100, 3)
    [34, 33, 33]
    """
    each, odd = divmod(amount, people)
    return [each + (place < odd) for place in range(people)]
