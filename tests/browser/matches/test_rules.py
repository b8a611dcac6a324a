"""The browser's share of the rules, held to the cases and to the engine."""

from dataclasses import asdict
from functools import partial
from itertools import product
from random import Random
from typing import get_args
from uuid import UUID

import pytest
from hypothesis import given, settings

from engine.capture import to_replace, ways_to_take
from engine.cards import DECK
from engine.entries import read_entry
from engine.errors import Refused
from engine.payout import Stake, payouts
from engine.rules import CourtCards, HouseRules
from engine.sheet import Sheet
from scoring.clubs.shapes import currency_json
from scoring.common import money
from scoring.common.problems import Problem
from scoring.models import Club
from tests.cases import cases
from tests.engine.strategies import games, replay
from tests.scoring.common.test_money import AMOUNTS, REFUSED


@pytest.fixture
def js(phone):
    phone.page.goto("/")
    modules = phone.page.evaluate_handle("""async () => {
        const { src } = document.querySelector("[type=module]");
        const names = "rules settle starting ../common/amounts ../referee/capture".split(" ");
        const loading = names.map((name) => import(new URL(`../${name}.js`, src)));
        return Object.assign({}, ...(await Promise.all(loading)));
    }""")
    return lambda name, *given: modules.evaluate(
        f"(all, given) => all.{name}(...given)", list(given)
    )


def score(totals, left=(), **rules):
    return {"rules": asdict(HouseRules(**rules)), "totals": list(totals), "left": list(left)}


def code_of(check):
    try:
        check()
    except Refused as refused:
        return refused.code


def test_single_entries(js):
    for case in cases("deals"):
        before = score(case["before"], **case["rules"])
        assert (js("refusal", case["entry"], before) or {}).get("code") == case.get("error")
        if "points" in case:
            assert js("points", case["entry"], before) == case["points"]


def test_possible_points(js):
    for case in cases("possible-points"):
        blank = score([0] * case["sides"], cards_tie=case["cards_tie"])
        called = [list(each) for each in product(range(6), repeat=case["sides"]) if sum(each) <= 6]
        assert [each for each in called if not js("refusal", {"points": each}, blank)] == case[
            "points"
        ]
        if case["sides"] == 2:
            offered = [pair for row in js("callable", blank["rules"]) for pair in row]
            assert sorted(offered) == case["points"]


def test_matches(js):
    for case in cases("matches"):
        lines = [{"entry": {"counts": deal["counts"]}} for deal in case["deals"]]
        sheet = js("replay", asdict(HouseRules(**case["rules"])), case["players"], lines)
        assert [deal["totals"] for deal in sheet["deals"]] == [d["totals"] for d in case["deals"]]
        assert sheet["winner"] == case["winner"]


def test_totals_from_paper(js):
    scores = product([0, 9, 14, 15, 19, 20], repeat=2)
    endings = [(False, []), (True, []), (False, [0]), (False, [0, 1])]
    for finish, totals, (stopped, left) in product(["any_lead", "off"], scores, endings):
        rules, paper = (
            HouseRules(early_finish=finish),
            {"totals": totals, "stopped": stopped, "left": left},
        )
        found = js("refusal", paper, score([0, 0], early_finish=finish)) or {}
        assert found.get("code") == code_of(
            partial(Sheet.from_paper, totals, 2, rules, stopped, left)
        )


def test_any_sheet_comes_out_as_the_engine_has_it(js):
    @settings(max_examples=150)
    @given(games())
    def agrees(game):
        (rules, _, written), sheet = game, replay(game)
        lines = [{"entry": body, "struck": struck} for body, struck in written]
        found = js("replay", asdict(rules), len(sheet.seats), lines)
        assert [(deal["totals"], deal["counted"]) for deal in found["deals"]] == [
            (list(line.totals), line.counted) for line in sheet.lines
        ]
        assert (found["winner"], found["turn"]) == (sheet.winner, sheet.turn)
        assert found["ending"] == (sheet.outcome and sheet.outcome.reason)
        refusal = js("refusal", written[0][0], found["score"]) or {}
        assert refusal.get("code") == code_of(lambda: read_entry(written[0][0]).check(sheet.score))
        if sheet.outcome:
            match = {
                "rules": asdict(rules),
                "players": [{"id": seat} for seat in sheet.seats],
                "stake": {"kind": "per_point", "amount": "2.07"},
                "currency": {"decimals": 2},
            }
            assert [
                list(row.values())
                for row in js("payouts", match, sheet.totals, sheet.winner, found["par"])
            ] == [
                [row.payer, row.payee, row.points, f"{row.amount / 100:.2f}"]
                for row in payouts(sheet, Stake("per_point", 207))
            ]

    agrees()


def test_a_stake_is_read_as_the_server_reads_it(js):
    def served(typed, club):
        try:
            return money.plain(money.read(typed, club, money.MOST_STAKE), club)
        except Problem as problem:
            return problem.code

    clubs = Club(), Club(currency="JPY", decimals=0), Club(currency="KWD", decimals=3)
    for typed, club in product([*AMOUNTS, *REFUSED, "1.000.5", "1 000 ¥", "2.507"], clubs):
        found = js("readStake", typed, currency_json(club), money.marks(club.currency).pattern)
        assert found.get("amount", found.get("code")) == served(typed, club), typed


def test_an_evening_is_settled_in_the_fewest_transfers(js):
    for case in cases("settlements"):
        left, transfers = list(case["balances"]), js("settle", case["balances"])
        for payer, payee, amount in transfers:
            left[payer], left[payee] = left[payer] + amount, left[payee] - amount
        assert not any(left)
        assert len(transfers) == case["fewest_transfers"] or sum(map(bool, case["balances"])) > 14


def test_the_referee_agrees_with_the_engine(js):
    random = Random(0)
    for courts in 30 * get_args(CourtCards):
        card, *table = random.sample(DECK, random.randint(1, 12))
        rules, names = HouseRules(court_cards=courts), list(map(str, table))
        assert js("waysToTake", str(card), names, courts) == [
            [{"take": size, "of": list(map(str, among))} for size, among in way]
            for way in ways_to_take(card, table, rules)
        ]
        assert js("toReplace", names[:4], courts) == list(map(str, to_replace(table[:4], rules)))


def test_a_rematchs_id_is_the_one_that_every_release_comes_to(js):
    first = UUID("00000000-0000-4000-a000-000000000009")
    digits = f"{(first.int * 0x9E3779B97F4A7C15F39CC0605CEDC835 + 1) % 2**128:032x}"
    assert UUID(js("rematchId", str(first))).hex == f"{digits[:12]}8{digits[13:16]}a{digits[17:]}"
