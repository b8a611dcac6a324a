import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { rematch, suggestedSeats } from "../../konchinka_site/static/evening/rematch.js";
import { roomOf } from "../../konchinka_site/static/evening/room.js";
import { firstDealer, playAgain } from "../../konchinka_site/static/evening/rotation.js";
import { nextId } from "../../konchinka_site/static/matches/ids.js";
import { blankMatch, withActions } from "../../konchinka_site/static/matches/lines.js";
import { USUAL_RULES } from "../../konchinka_site/static/matches/rules.js";

for (const each of JSON.parse(readFileSync(new URL("../cases/rotation.json", import.meta.url)))) {
  test(each.about, () => {
    const seats = playAgain(each.matches, each.free, each);
    assert.deepEqual([seats, firstDealer(each.matches, seats)], [each.seats, each.first_dealer]);
  });
}

const at = (minute) => new Date(Date.UTC(2026, 0, 1, 18, minute)).toISOString();
const person = (name) => ({ id: `${Math.random()}`, name });
const names = (people) => people.map(({ name }) => name).join("");
const tick = (name, state, minute) => ({ person: person(name), state, at: Date.parse(at(minute)) });

function begun(seats, minute) {
  const id = `00000000-0000-4000-a000-${`${minute}`.padStart(12, "0")}`;
  const terms = { rules: USUAL_RULES, stake: null, currency: { decimals: 2 }, first_dealer: 0 };
  return blankMatch({ ...terms, id, started_at: at(minute), players: [...seats].map(person) });
}

/** The first seat wins, and the others are level. */
function finished(seats, minute) {
  const entry = { points: [...seats].map((_, seat) => (seat ? 0 : 5)) };
  const deal = (number) => ({
    kind: "write",
    number,
    entry_id: `${number}`,
    entry,
    played_at: at(minute + number),
  });
  return withActions(begun(seats, minute), [1, 2, 3].map(deal));
}

function suggestion(matches, ticks = [], turns = null) {
  return names(suggestedSeats(matches[0], roomOf({ turns, matches, ticks })));
}

test("whoever sat down earlier is here until marked as gone", () => {
  const matches = [finished("АБ", 10), finished("АВ", 0)];
  assert.equal(suggestion(matches), "ВБ");
  assert.equal(suggestion(matches, [tick("В", "gone", 12)]), "АБ");
});

test("nobody is taken from a match in play, unless it was left empty", () => {
  assert.equal(suggestion([finished("АБ", 10), begun("ВГ", 5)]), "АБ");
  assert.equal(suggestion([finished("АБ", 10), begun("АГ", 5)]), "АГ");
});

test("the server's later word on a match beats this phone's copy", () => {
  const stale = begun("ВГ", 0);
  const people = stale.players.map((each) => ({
    ...each,
    state: "free",
    stated_at: at(0),
    arrived_at: at(0),
  }));
  const heard = {
    ...stale,
    players: people.map(({ id }) => id),
    version: 4,
    status: "finished",
    finished_at: at(5),
  };
  assert.equal(suggestion([finished("АБ", 10), stale], [], { people, matches: [heard] }), "АВ");
});

test("two phones come to one id for the same seats, and to another for others", () => {
  const [one, other] = [finished("АБ", 0), finished("АБ", 0)];
  const idFor = (match, seats) =>
    rematch(match, [...seats].map(person), roomOf({ turns: null, matches: [match], ticks: [] })).id;
  assert.equal(idFor(one, "АБ"), nextId(one.id));
  assert.equal(idFor(one, "АВ"), idFor(other, "АВ"));
  assert.equal(new Set(["АБ", "АВ", "ВБ", "АБВ"].map((seats) => idFor(one, seats))).size, 4);
});
