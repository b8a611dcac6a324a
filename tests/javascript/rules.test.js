// The browser's share of the rules, held to the worked cases. `test_agreement.py` holds it to the engine.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import fc from "fast-check";

import { nextId } from "../../konchinka_site/static/matches/ids.js";
import {
  USUAL_RULES,
  callable,
  points,
  refusal,
  replay,
  sum,
} from "../../konchinka_site/static/matches/rules.js";
import { settle } from "../../konchinka_site/static/matches/settle.js";

const cases = (name) => JSON.parse(readFileSync(new URL(`../cases/${name}.json`, import.meta.url), "utf-8"));
const score = (totals, rules) => ({ rules: { ...USUAL_RULES, ...rules }, totals, left: [] });

test("single entries", () => {
  for (const each of cases("deals")) {
    const before = score(each.before, each.rules);
    assert.equal(refusal(each.entry, before)?.code, each.error);
    if (each.points) assert.deepEqual(points(each.entry, before), each.points);
  }
});

/** Every way to give that many sides 0 to 5 points, in order. */
function allCalls(sides) {
  if (!sides) return [[]];
  return [0, 1, 2, 3, 4, 5].flatMap((first) => allCalls(sides - 1).map((rest) => [first, ...rest]));
}

test("the points that can be called", () => {
  for (const { sides, cards_tie, points: possible } of cases("possible-points")) {
    const blank = score(Array(sides).fill(0), { cards_tie });
    const calls = allCalls(sides).filter((points) => sum(points) <= 6);
    assert.deepEqual(
      calls.filter((points) => !refusal({ points }, blank)),
      possible,
    );
    if (sides === 2) assert.deepEqual(callable(blank.rules).flat().sort(), possible);
  }
});

test("whole matches", () => {
  const totalsOf = (deals) => deals.map(({ totals }) => totals);
  for (const { rules, players, deals, winner } of cases("matches")) {
    const lines = deals.map(({ counts }) => ({ entry: { counts } }));
    const sheet = replay({ ...USUAL_RULES, ...rules }, players, lines);
    assert.deepEqual([totalsOf(sheet.deals), sheet.winner], [totalsOf(deals), winner]);
  }
});

function leftAfter(transfers, balances) {
  const left = [...balances];
  for (const [payer, payee, amount] of transfers) {
    left[payer] += amount;
    left[payee] -= amount;
  }
  return left.filter(Boolean);
}

test("an evening is settled in the fewest transfers", () => {
  for (const { balances, fewest_transfers } of cases("settlements")) {
    const transfers = settle(balances);
    assert.deepEqual(leftAfter(transfers, balances), []);
    if (balances.filter(Boolean).length <= 14) assert.equal(transfers.length, fewest_transfers);
  }
});

test("any balances are settled exactly, and nobody both pays and is paid", () => {
  const property = fc.property(fc.array(fc.integer({ min: -50, max: 50 }), { maxLength: 8 }), (some) => {
    const balances = [...some, -sum(some)];
    const transfers = settle(balances);
    assert.deepEqual(leftAfter(transfers, balances), []);
    assert.ok(transfers.every(([payer, payee]) => balances[payer] < 0 && balances[payee] > 0));
  });
  fc.assert(property, { seed: 1 });
});

test("a rematch's id is the one that 0.2.0 came to", () => {
  assert.equal(nextId("91d8c138-36c2-46d2-a133-2523dfd5b113"), "01afd2be-59a2-826d-a0c6-62e40c2b80f0");
});
