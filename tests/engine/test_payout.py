import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.entries import Concession, Points
from engine.payout import Payout, Stake, payouts
from engine.rules import HouseRules
from engine.sheet import Sheet
from tests.cases import cases
from tests.engine.strategies import sheets

TEN_A_POINT = Stake("per_point", 1000)


def paper(*totals, **rules):
    return Sheet.from_paper(totals, len(totals), HouseRules(**rules))


@pytest.mark.parametrize("case", cases("matches"))
def test_points_owed_in_worked_matches(case):
    sheet = paper(*case["deals"][-1]["totals"], **case["rules"])
    owed = {sheet.side_of(row.payer): row.points for row in payouts(sheet, Stake())}
    assert [owed.get(side, 0) for side in sheet.score.sides] == case["points_owed"]


def test_a_loser_at_the_target_owes_nothing_per_point_but_still_pays_a_flat_bet():
    assert payouts(paper(17, 16), TEN_A_POINT) == []
    assert payouts(paper(17, 16), Stake("flat", 5000)) == [Payout(1, 0, 0, 5000)]


def test_with_no_stake_only_points_are_owed():
    assert payouts(paper(15, 9), Stake()) == [Payout(1, 0, 6, None)]


def test_another_target_replaces_fifteen():
    assert payouts(paper(21, 11, target=21), TEN_A_POINT) == [Payout(1, 0, 10, 10000)]


def test_each_losing_partner_pays_the_next_seat_in_full():
    assert payouts(paper(16, 9, partners=True), TEN_A_POINT) == [
        Payout(1, 2, 6, 6000),
        Payout(3, 0, 6, 6000),
    ]


def test_a_side_that_left_pays_by_its_total():
    sheet = Sheet.replay([Points([3, 2]), Concession(0)], 2, HouseRules())
    assert payouts(sheet, TEN_A_POINT) == [Payout(0, 1, 12, 12000)]


@given(sheets, st.builds(Stake, st.sampled_from(["per_point", "flat"]), st.integers(1, 10**8)))
def test_each_loser_pays_what_the_stake_says_and_only_winners_get_it(sheet, stake):
    def owes(seat):
        par = min(sheet.score.rules.target, sheet.totals[sheet.winner] if sheet.is_stopped else 101)
        short = max(0, par - sheet.totals[sheet.side_of(seat)])
        return stake.amount * (1 if stake.kind == "flat" else short)

    losers = [seat for seat in sheet.seats if sheet.outcome and sheet.side_of(seat) != sheet.winner]
    rows = payouts(sheet, stake)
    assert [(row.payer, row.amount) for row in rows] == [(s, owes(s)) for s in losers if owes(s)]
    assert all(sheet.side_of(row.payee) == sheet.winner for row in rows)


def test_after_a_stop_losers_pay_up_to_the_winners_total_and_a_flat_bet_whole():
    sheet = Sheet.from_paper([12, 7, 6], 3, HouseRules(target=21), stopped=True)
    assert [row.amount for row in payouts(sheet, TEN_A_POINT)] == [5000, 6000]
    assert [row.amount for row in payouts(sheet, Stake("flat", 700))] == [700, 700]
