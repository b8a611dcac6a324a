import assert from "node:assert/strict";
import { test } from "node:test";

import { dayOf, placeOf, tally } from "../../konchinka_site/static/matches/evening.js";
import { asActions, withActions } from "../../konchinka_site/static/matches/lines.js";
import { settleEvening } from "../../konchinka_site/static/matches/settle.js";
import { Server } from "./table.js";

const won = (terms) => new Server(terms).play([5, 0], [5, 0], [5, 0]).match;
const rows = (matches) => tally(matches).map(({ name, wins, won }) => [name, wins, won]);

test("a renamed player has one row, under the latest name", () => {
  const ids = ["a", "b"];
  assert.deepEqual(rows([won({ ids, names: ["Anya", "Boris"] }), won({ ids })]), [
    ["Anya", 2, 30_000],
    ["Boris", 0, -30_000],
  ]);
});

test("a player whom no server has given an id is known by name", () => {
  const unsent = won({ ids: ["x", "y"], names: ["BORIS", "Anna"] });
  assert.deepEqual(rows([unsent, won({})]), [
    ["Anna", 1, 0],
    ["BORIS", 1, 0],
  ]);
});

test("places go by wins and then by fewer matches, as the club's do", () => {
  const people = tally(["AB", "AB", "AD", "AC"].map((names) => won({ names: [...names] })));
  assert.deepEqual(
    people.map((row) => `${placeOf(row, people)} ${row.name}`),
    ["1 A", "2 C", "2 D", "4 B"],
  );
});

test("a void match counts for nothing", () => {
  const server = new Server().play([5, 0], [5, 0], [5, 0]);
  server.handle({ kind: "void" });
  assert.deepEqual(rows([server.match]), []);
});

test("totals from paper go to their own evening with no server, and are carried with it", () => {
  const entry = { totals: [15, 7], date: "2024-03-15" };
  const match = withActions(new Server().match, [{ kind: "write", number: 0, entry_id: "1", entry }]);
  assert.equal(dayOf(match), entry.date);
  assert.equal(asActions(match)[0].entry.date, entry.date);
});

test("an evening ends at six on the club's clock", () => {
  const inMoscow = (finished_at) => dayOf({ finished_at, utc_offset: 180 });
  assert.equal(inMoscow("2024-03-16T02:59:00Z"), "2024-03-15");
  assert.equal(inMoscow("2024-03-16T03:00:00Z"), "2024-03-16");
});

test("a stated date is kept at any distance from the club", () => {
  const entry = { totals: [15, 7], date: "2024-03-15" };
  for (const utc_offset of [-720, 0, 840]) {
    const match = { ...new Server().match, utc_offset };
    assert.equal(dayOf(withActions(match, [{ kind: "write", number: 0, entry_id: "1", entry }])), entry.date);
  }
});

function whoPaysWhom(matches) {
  const people = tally(matches);
  return settleEvening(people).map(([payer, payee]) => `${people[payer].name} → ${people[payee].name}`);
}

test("an evening is settled between the pairs that its sheets named", () => {
  const match = won({ names: ["A", "B", "C", "D"], partners: true });
  assert.deepEqual(whoPaysWhom([match, match]), ["B → C", "D → A"]);
  const swapped = {
    ...match,
    payouts: match.payouts.map((each) => ({ ...each, to: each.to === "A" ? "C" : "A" })),
  };
  assert.deepEqual(whoPaysWhom([swapped, swapped]), ["B → A", "D → C"]);
});

test("but not if money would pass through a third person", () => {
  const [first, second] = [won({ names: ["A", "B"] }), won({ names: ["B", "C"] })];
  assert.deepEqual(whoPaysWhom([first, second]), ["C → A"]);
  assert.deepEqual(whoPaysWhom([first, second, second]), ["C → A", "C → B"]);
});
