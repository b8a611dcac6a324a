import pytest
from hypothesis import given

from engine.entries import Claim, Concession, Counts, Points, Stop
from engine.errors import Refused
from engine.rules import HouseRules
from engine.sheet import Outcome, Reason, Sheet, Struck
from tests.cases import cases
from tests.engine.strategies import sheets

RULES = HouseRules()


@pytest.mark.parametrize("case", cases("matches"))
def test_worked_matches(case):
    rules = HouseRules(**case["rules"])
    entries = [Counts(**deal["counts"]) for deal in case["deals"]]
    sheet = Sheet.replay(entries, rules.sides_for(case["players"]), rules)
    assert [(list(line.points), list(line.totals)) for line in sheet.lines] == [
        (deal["points"], deal["totals"]) for deal in case["deals"]
    ]
    assert sheet.outcome == Outcome(case["winner"], Reason.TARGET)


def test_partners_deal_round_all_four_seats():
    rules = HouseRules(partners=True)
    played = [Sheet.replay([Points([2, 1])] * deals, 2, rules) for deals in range(5)]
    assert [sheet.dealer for sheet in played] == [0, 1, 2, 3, 0]
    assert [sheet.leader for sheet in played] == [1, 2, 3, 0, 1]


def test_a_struck_deal_counts_for_nothing_and_keeps_the_dealer():
    sheet = Sheet.replay([Points([3, 2]), Struck(Points([5, 0]))], 2, RULES)
    assert (sheet.totals, sheet.dealer) == ((3, 2), 1)
    assert [(line.counted, line.struck) for line in sheet.lines] == [(True, False), (False, True)]


def test_deals_after_the_winning_one_stay_uncounted():
    sheet = Sheet.replay([Points([5, 0])] * 3 + [Points([0, 5])], 2, RULES)
    assert (sheet.totals, sheet.dealer, sheet.lines[-1].counted) == ((15, 0), None, False)


def test_a_claim_wins_while_it_holds_and_is_uncounted_once_it_does_not():
    claim = Claim(0, seven_of_clubs=0)
    assert Sheet.replay([Points([3, 2]), claim], 2, RULES).outcome == Outcome(0, Reason.CLAIM)
    corrected = Sheet.replay([Points([2, 3]), claim], 2, RULES)
    assert (corrected.outcome, corrected.lines[-1].counted, corrected.dealer) == (None, False, 1)


def test_a_side_that_left_neither_deals_nor_leads():
    entries = [Concession(1), Points([3, 0, 2]), Points([3, 0, 2])]
    played = [Sheet.replay(entries[:count], 3, RULES) for count in (1, 2, 3)]
    assert [(sheet.dealer, sheet.leader) for sheet in played] == [(0, 2), (2, 0), (0, 2)]


def test_the_deal_passes_on_when_the_dealer_leaves():
    assert Sheet.replay([Concession(0)], 3, RULES).dealer == 1


def test_the_last_side_left_wins_even_from_behind():
    sheet = Sheet.replay([Points([5, 0]), Concession(0)], 2, RULES)
    assert sheet.outcome == Outcome(1, Reason.CONCESSION)


def test_a_concession_breaks_a_tie_at_the_target():
    level = [Points([5, 0, 0]), Points([0, 5, 0])] * 2 + [Points([2, 2, 1])]
    rules = HouseRules(target=12)
    assert Sheet.replay(level, 3, rules).outcome is None
    assert Sheet.replay([*level, Concession(0)], 3, rules).winner == 1


@pytest.mark.parametrize(
    ("totals", "early_finish", "winner"),
    [
        ([15, 9], "off", 0),
        ([3, 19], "off", 1),
        ([22, 17], "off", 0),
        ([8, 5], "any_lead", 0),
        ([8, 5], "count_out", None),
        ([20, 3], "off", None),
        ([23, 17], "off", None),
        ([15, 15], "off", None),
        ([15, -1], "off", None),
    ],
)
def test_totals_from_paper(totals, early_finish, winner):
    rules = HouseRules(early_finish=early_finish)
    if winner is None:
        with pytest.raises(Refused, match="impossible_result"):
            Sheet.from_paper(totals, 2, rules)
    else:
        assert Sheet.from_paper(totals, 2, rules).outcome == Outcome(winner, Reason.PAPER)


@given(sheets)
def test_totals_are_the_sum_of_the_counted_lines(sheet):
    counted = [line.points for line in sheet.lines if line.counted]
    assert list(sheet.totals) == [sum(row[side] for row in counted) for side in sheet.score.sides]
    assert all(sum(points) <= 5 for points in counted)


@given(sheets)
def test_uncounted_lines_change_nothing(sheet):
    entries = [line.entry for line in sheet.lines if line.counted]
    clean = Sheet.replay(entries, len(sheet.totals), sheet.score.rules)
    assert (clean.score, clean.outcome, clean.turn) == (sheet.score, sheet.outcome, sheet.turn)


@given(sheets)
def test_the_winner_leads_alone_among_those_still_playing(sheet):
    if sheet.outcome:
        others = [sheet.totals[side] for side in sheet.score.playing if side != sheet.winner]
        assert all(total < sheet.totals[sheet.winner] for total in others)
    else:
        assert sheet.side_of(sheet.dealer) in sheet.score.playing


def test_a_stop_needs_a_sole_leader_among_those_still_playing():
    assert Sheet.replay([Points([3, 2]), Stop()], 2, RULES).outcome == Outcome(0, Reason.STOP)
    assert Sheet.replay([Points([2, 2, 1]), Stop()], 3, RULES).outcome is None
    assert Sheet.replay([Points([2, 2, 1]), Concession(0), Stop()], 3, RULES).winner == 1
