"""The browser's share of the rules, run in Node and held to the engine's answers."""

import json
import shutil
import subprocess
from dataclasses import asdict
from functools import partial
from itertools import product
from pathlib import Path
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
from engine.rotation import Rotation
from engine.rules import CourtCards, HouseRules
from engine.sheet import Sheet
from scoring.clubs.schemas import currency_json
from scoring.common import money
from scoring.common.problems import Problem
from scoring.models import Club
from tests.clients import Api
from tests.conftest import missing
from tests.engine.strategies import games, replay
from tests.engine.test_rotation import evenings
from tests.factories import NAMES, start_match
from tests.scoring.common.test_money import AMOUNTS, REFUSED

CALLS = [[2, 2, 1], [2, 2, 1], [3, 1, 1], [1, 3, 1]]


@pytest.fixture(scope="module")
def js():
    command = [shutil.which("node") or missing("Node.js"), Path(__file__).with_name("call.js")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as node:

        def call(*name_and_arguments):
            print(json.dumps(name_and_arguments), file=node.stdin, flush=True)
            return json.loads(node.stdout.readline())

        yield call


def score(totals, left=(), **rules):
    return {"rules": asdict(HouseRules(**rules)), "totals": list(totals), "left": list(left)}


def code_of(check):
    try:
        check()
    except Refused as refused:
        return refused.code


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


def random_action(random, deals):
    """Often from a phone that is behind."""
    entry = random.choice([{"stop": True}, *({"points": each} for each in CALLS)])
    write = {"kind": "write", "entry_id": str(UUID(int=random.getrandbits(128))), "entry": entry}
    if not deals or random.random() < 0.4:
        return write | {"number": max(1, len(deals) + random.choice([0, 1, 1, 1, 1, 2]))}
    line = random.choice([deals[0], random.choice(deals)])
    seen = random.choice([*4 * [line["entry_id"]], write["entry_id"]])
    if random.random() < 0.2:
        return {"kind": "strike", "number": line["number"], "entry_id": seen}
    return write | {"number": line["number"], "replaces": seen, "revives": random.random() < 0.7}


def send(api, match, action):
    path = f"matches/{match.pk}/deals/{action['number']}"
    if action["kind"] == "strike":
        return api.delete(f"{path}?entry_id={action['entry_id']}")
    fields = {name: action[name] for name in ("entry_id", "replaces", "revives") if name in action}
    return api.put(path, fields | action["entry"])


def test_the_node_tests_server_answers_and_counts_as_the_real_one(js, club):
    api, random, lapsed = Api(club), Random(1), 0
    for _ in range(4):
        match, deals, actions, answers = start_match(club, NAMES[:3]), [], [], []
        for _ in range(30):
            answer = send(api, match, action := random_action(random, deals))
            if answer.status_code != 400:  # a phone checks the rules itself
                deals = answer.json().get("match", answer.json())["deals"]
                actions.append(action)
                answers.append([answer.json().get("code"), [deal["counted"] for deal in deals]])
                lapsed += sum(1 for deal in deals if deal["lapsed"] and not deal["struck"])
        assert js("serve", {"names": NAMES[:3]}, actions) == answers
    assert lapsed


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


def test_a_phone_suggests_what_the_engine_does(js):
    @settings(max_examples=80)
    @given(evenings())
    def agrees(evening):
        matches, free = evening
        rotation, played = Rotation(matches, free), list(map(asdict, matches))
        assert js("queue", played, free) == rotation.queue
        for match in matches:
            last = {"table": match.players, "places": [2, 1, 2, 4][: len(match.players)]}
            assert js("playAgain", played, free, last) == rotation.play_again(**last)
            first_dealer = rotation.seating(match.players).first_dealer
            assert js("firstDealer", played, match.players) == first_dealer

    agrees()
