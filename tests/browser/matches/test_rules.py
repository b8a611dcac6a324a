"""The browser's share of the rules, held to the cases and to the engine."""

from dataclasses import asdict
from itertools import product

import pytest
from hypothesis import given, settings

from engine.entries import read_entry
from engine.errors import Refused
from engine.payout import Stake, payouts
from engine.rules import HouseRules
from engine.sheet import Sheet
from tests.cases import cases
from tests.engine.strategies import games, replay


@pytest.fixture
def js(phone):
    phone.page.goto("/")
    module = phone.page.evaluate_handle(
        "import(document.querySelector('[type=module]').src.replace('site/site', 'matches/rules'))"
    )
    return lambda name, *given: module.evaluate(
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
    for finish, totals in product(["any_lead", "off"], product([0, 9, 14, 15, 19, 20], repeat=2)):
        rules = HouseRules(early_finish=finish)
        found = js("refusal", {"totals": totals}, score([0, 0], early_finish=finish)) or {}
        assert found.get("code") == code_of(lambda: Sheet.from_paper(totals, 2, rules))  # noqa: B023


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
                list(row.values()) for row in js("payouts", match, sheet.totals, sheet.winner)
            ] == [
                [row.payer, row.payee, row.points, f"{row.amount / 100:.2f}"]
                for row in payouts(sheet, Stake("per_point", 207))
            ]

    agrees()
