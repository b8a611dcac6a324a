from dataclasses import replace
from itertools import combinations, pairwise, product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.capture import captures, to_replace, ways_to_take
from engine.cards import DECK, TEN_OF_DIAMONDS, TWO_OF_CLUBS, cards
from engine.deal import Deal, Move
from engine.entries import Claim, Points
from engine.errors import Refused
from engine.rules import HouseRules
from engine.score import Score
from engine.sheet import Sheet
from engine.simulator import greediest, play_deal, play_match

USUAL, NUMBERED = HouseRules(), HouseRules(court_cards="numbered")


def takes(played, table, rules=USUAL):
    found = captures(*cards(played), cards(table), rules)
    return {" ".join(each for each in table.split() if cards(each)[0] in set_) for set_ in found}


def position(table, *hands):
    held = tuple(tuple(cards(hand)) for hand in hands)
    return Deal(USUAL, (), tuple(cards(table)), held, ((),) * len(hands), turn=0)


def move(played, taken=""):
    return Move(*cards(played), frozenset(cards(taken)))


def turns(players=2, seed=0, dealer=0, rules=USUAL):
    return list(play_deal(Random(seed), players * [0.5], dealer, rules))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_four_each_and_four_face_up_from_52_and_the_dealers_left_leads(players):
    first, *_ = turns(players, dealer=1)
    assert [len(each) for each in (first.table, *first.hands)] == (players + 1) * [4]
    assert sorted(sum(first.hands, first.table + first.stock)) == sorted(set(DECK))
    assert (len(DECK), first.turn) == (52, 2 % players)


@pytest.mark.parametrize("players", [1, 5])
def test_it_takes_two_to_four_players(players):
    with pytest.raises(Refused, match="player_count"):
        turns(players)


def test_empty_hands_get_four_more_each_and_the_table_gets_none():
    deals = turns(3)
    for before, after in (pair for pair in pairwise(deals) if pair[0].stock != pair[1].stock):
        assert sum(map(len, before.hands)) == 1
        assert ([len(hand) for hand in after.hands], after.turn) == ([4, 4, 4], deals[0].turn)
        assert not set(after.table) & set(before.stock)
    assert len({deal.stock for deal in deals}) == 4


def test_the_opening_four_differ_in_rank_and_have_no_jack():
    assert to_replace(cards("7S JD 7H QC"), USUAL) == cards("JD 7H")
    assert to_replace(cards("7S JD JH QC"), NUMBERED) == cards("JH")


def test_an_offending_card_goes_back_and_the_top_card_replaces_it_as_often_as_needed():
    top = cards("AC AD AH AS 2C 2D 2H 2S  7S 7H JD KC  JS 9C 4D")
    deck = top + [card for card in DECK if card not in top]
    deal = Deal.start(deck, 2, 0, USUAL, Random(1))
    assert set(deal.table) == set(cards("7S KC 9C 4D"))
    assert set(cards("7H JD JS")) <= set(deal.stock)


def test_a_card_takes_one_of_its_rank_or_one_set_that_adds_up():
    assert takes("10H", "10S 10C 7S 3D 5C 2H") == {"10S", "10C", "7S 3D", "3D 5C 2H"}


def test_an_ace_is_one():
    assert takes("3H", "AS 2D") == {"AS 2D"}
    assert takes("AH", "AS 2D") == {"AS"}


def test_a_turn_is_one_card_and_one_capture():
    deal = position("10S 7S 3D", "10H 4C", "5C 6C")
    with pytest.raises(Refused, match="illegal_move"):
        deal.play(move("10H", "10S 7S 3D"))
    after = deal.play(move("10H", "7S 3D"))
    assert (after.turn, set(after.piles[0])) == (1, set(cards("10H 7S 3D")))


def test_only_a_player_who_can_capture_nothing_lays_a_card_and_then_any():
    assert position("9S", "9H 4C", "5C").moves() == [move("9H", "9S")]
    stuck = position("9S", "8H 4C", "5C")
    assert stuck.moves() == [move("8H"), move("4C")]
    assert stuck.play(move("4C")).table == tuple(cards("9S 4C"))


def test_whoever_captured_last_takes_what_is_left():
    deal = position("9S KD", "9H", "5C").play(move("9H", "9S")).play(move("5C"))
    assert (deal.is_over, deal.table, [len(pile) for pile in deal.piles]) == (True, (), [4, 0])


def test_a_queen_or_king_takes_only_its_own_rank():
    assert takes("QH", "QS 10D 2C KS") == {"QS"}
    assert takes("KH", "QS AD 10D 3C") == set()


def test_the_jack_takes_the_whole_table_and_stays_on_an_empty_one():
    assert takes("JH", "QS 10D JC") == {"QS 10D JC"}
    assert position("", "JH 2C", "5C").play(move("JH")).table == tuple(cards("JH"))


def test_numbered_courts_take_sums_and_the_jack_has_no_privilege():
    assert takes("KH", "QS AD 10D 3C", NUMBERED) == {"QS AD", "10D 3C"}
    assert takes("JH", "QS AD 10D 3C", NUMBERED) == {"AD 10D"}


def test_by_own_rank_a_jack_takes_only_a_jack_and_still_may_not_open():
    rules = HouseRules(court_cards="own_rank")
    assert takes("JH", "QS AD 10D JC", rules) == {"JC"}
    assert to_replace(cards("7S JD 8H QC"), rules) == cards("JD")


def test_a_careful_player_holds_on_to_a_konchinka_and_captures_more():
    assert greediest(position("", "10D 5H", "KC").moves()) == move("5H")
    random = Random(0)
    ends = [list(play_deal(random, [1, 0], number % 2, USUAL))[-1] for number in range(40)]
    assert sum(len(end.piles[0]) for end in ends) > 40 * 26


@given(st.lists(st.sampled_from(DECK), min_size=1, max_size=11, unique=True))
def test_captures_are_exactly_the_sets_that_add_up(dealt):
    card, *table = dealt
    sets = (set_ for size in range(1, 11) for set_ in combinations(table, size))
    wanted = [frozenset(set_) for set_ in sets if sum(each.rank for each in set_) == card.rank]
    found = list(captures(card, table, NUMBERED))
    assert (len(found), set(found)) == (len(wanted), set(wanted))


def test_thousands_of_captures_are_a_few_ways():
    low, (king,) = [card for card in DECK if card.rank <= 5], cards("KH")
    assert (
        len(ways_to_take(king, low, NUMBERED)) < 50 < 2000 < len([*captures(king, low, NUMBERED)])
    )


@pytest.mark.parametrize(("players", "partners"), [(2, False), (3, False), (4, False), (4, True)])
def test_every_simulated_deal_is_accepted_in_every_form_with_the_same_points(players, partners):
    options = product(["nobody", "split"], ["jack_sweeps", "numbered", "own_rank"], range(17))
    for seed, (tie, courts, _) in enumerate(options):
        rules = HouseRules(partners=partners, cards_tie=tie, court_cards=courts)
        deals = turns(players, seed, seed % players, rules)
        counts, score = deals[-1].counts(), Score(rules, (0,) * rules.sides_for(players))
        points = counts.points(score)
        for entry in counts, counts.awards, Points(points):
            entry.check(score)
            assert entry.points(score) == points
        assert_a_claim_scores_only_what_is_certain(deals[seed % len(deals)], score, points)


def assert_a_claim_scores_only_what_is_certain(deal, score, final):
    seven = next((side for side, clubs in enumerate(deal.clubs) if clubs >= 7), None)
    ten, two = deal.holder(TEN_OF_DIAMONDS), deal.holder(TWO_OF_CLUBS)
    for caller in {ten, two, seven} - {None}:
        claim = Claim(caller, ten, two, None, seven)
        claim.check(replace(score, totals=tuple(9 * (side == caller) for side in score.sides)))
        assert all(sure <= got for sure, got in zip(claim.points(score), final, strict=True))


def test_a_simulated_match_is_seeded_and_ends_on_its_last_deal():
    deals = play_match(Random(5), [0.5] * 3, USUAL)
    assert deals == play_match(Random(5), [0.5] * 3, USUAL)
    assert Sheet.replay(deals, 3, USUAL).outcome
    assert not Sheet.replay(deals[:-1], 3, USUAL).outcome
