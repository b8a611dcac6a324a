from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.settlement import EXACT_UP_TO, settle
from tests.cases import cases


def balanced(amounts):
    return [*amounts, -sum(amounts)]


def settles(balances):
    plan, left = settle(balances), list(balances)
    for payer, payee, amount in plan.transfers:
        assert balances[payer] < 0 < min(amount, balances[payee])
        left[payer] += amount
        left[payee] -= amount
    assert not any(left)
    return plan


def fewest_by_brute_force(balances):
    first, *others = [balance for balance in balances if balance] or [0]
    tries = (
        1 + fewest_by_brute_force([*others[:at], other + first, *others[at + 1 :]])
        for at, other in enumerate(others)
        if other * first < 0
    )
    return min(tries, default=0)


@pytest.mark.parametrize("case", cases("settlements"))
def test_cases(case):
    plan = settles(case["balances"])
    assert (len(plan.transfers), plan.minimal) == (case["fewest_transfers"], True)


@given(st.lists(st.integers(-9, 9), max_size=8).map(balanced))
def test_no_plan_is_shorter(balances):
    assert len(settles(balances).transfers) == fewest_by_brute_force(balances)


def test_hidden_groups_are_found_at_the_limit_of_the_exact_search():
    random, sizes = Random(1), [3, 3, 4, 5, 7]
    groups = [balanced([random.randrange(1, 10**12) for _ in range(size - 1)]) for size in sizes]
    balances = [balance for group in groups for balance in group] + 50 * [7, -7]
    random.shuffle(balances)
    plan = settles(balances)
    assert sum(sizes) == EXACT_UP_TO
    assert (len(plan.transfers), plan.minimal) == (EXACT_UP_TO - len(sizes) + 50, True)


@pytest.mark.parametrize("people", [30, 200, 10_000])
def test_a_larger_club_gets_a_short_plan_that_is_not_called_the_shortest(people):
    random = Random(people)
    plan = settles(balanced([3 * random.randrange(-50, 50) + 1 for _ in range(people - 1)]))
    assert len(plan.transfers) < people - 1
    assert not plan.minimal
