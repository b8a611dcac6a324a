// What a phone stored under a release, opened by this one. The browser's tests then send it to a server.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { beforeEach, test } from "node:test";

import { nextToSend, project } from "../../konchinka_site/static/matches/projection.js";
import { Server } from "./table.js";

const released = (name) => JSON.parse(readFileSync(new URL(`../released/${name}`, import.meta.url), "utf-8"));

/** As in a browser, the values are its own properties. */
class Storage {
  static isFull = false;

  getItem(key) {
    return this[key] ?? null;
  }

  setItem(key, value) {
    if (Storage.isFull) throw new Error("QuotaExceededError");
    this[key] = value;
  }

  removeItem(key) {
    delete this[key];
  }
}

globalThis.document = { documentElement: { dataset: {} } };
beforeEach(() => {
  globalThis.localStorage = new Storage();
  Storage.isFull = false;
});

let loads = 0;
const loadPage = () => import(`../../konchinka_site/static/matches/outbox.js?${++loads}`);
const totalsOf = (match) => match.sides.map(({ total }) => total);
const oldKeys = () => Object.keys(localStorage).filter((key) => /\.(outbox|sheet)\./.test(key));

function keptBy020(match, waiting) {
  localStorage[`konchinka.sheet.${match.id}`] = JSON.stringify({ match, seen: 1 });
  waiting.forEach((action, index) => {
    const key = `konchinka.outbox.00000000${index}.x`;
    localStorage[key] = JSON.stringify({ kind: "write", ...action, match: match.id, key });
  });
}

test("0.2.0's matches show the same scores, and are upgraded once", async () => {
  Object.assign(localStorage, released("0.2.0/phone.json").localStorage);
  const outbox = await loadPage();
  assert.deepEqual(outbox.allMatches().map(totalsOf), [
    [3, 2],
    [19, 1],
  ]);
  assert.deepEqual(oldKeys(), []);
  const upgraded = { ...localStorage };
  await loadPage();
  assert.deepEqual({ ...localStorage }, upgraded);
});

test("a phone with no room keeps it all, and is upgraded when it has some", async () => {
  const stored = released("0.2.0/phone.json").localStorage;
  Object.assign(localStorage, stored);
  Storage.isFull = true;
  await loadPage();
  assert.deepEqual({ ...localStorage }, stored);
  Storage.isFull = false;
  assert.equal((await loadPage()).allWaiting().length, 2);
});

test("0.1.0's sheets gain what they lacked, and keep their results", async () => {
  const shown = Object.entries(released("0.1.0/shown.json").answers);
  const matches = shown.filter(([path]) => /^matches\/[\w-]+$/.test(path)).map(([, match]) => match);
  assert.ok(matches.some(({ status }) => status === "finished"));
  matches.forEach((match) => keptBy020(match, []));
  const outbox = await loadPage();
  for (const old of matches) {
    const { match } = outbox.stored(old.id);
    assert.deepEqual([match.sides, match.payouts, match.par], [old.sides, old.payouts, old.rules.target]);
    assert.equal(Boolean(match.ending), old.status === "finished");
    assert.deepEqual([match.dues, match.handed_over], [null, []]);
  }
});

test("0.1.0's queue keeps its order, even with no sheet, and its corrections still revive", async () => {
  for (const [key, item] of Object.entries(released("outbox-1.json")))
    localStorage[key] = JSON.stringify({ ...item, key });
  const { queue } = (await loadPage()).stored("<MATCH>");
  const kinds = queue.map(({ action }) => action.kind);
  assert.deepEqual(kinds, ["write", "write", "write", "strike", "void", "restore"]);
  assert.equal(queue[1].action.revives, true);
});

test("a question that was waiting is still asked, and one that was answered is not", async () => {
  const { match } = new Server().play([4, 1], [3, 2], [5, 0]);
  keptBy020(match, [{ number: 4, entry_id: "a", entry: { points: [3, 2] }, rivals: [3] }]);
  assert.equal(project((await loadPage()).stored(match.id)).hold.line.number, 3);
});

test("a deal that 0.1.0 held for a conflict is compared with the line that took its place", async () => {
  const { match } = new Server().play([4, 1], [3, 2]);
  const refusal = { status: 409, code: "deal_conflict", detail: "" };
  keptBy020(match, [{ number: 2, entry_id: "a", entry: { points: [3, 2] }, refusal }]);
  assert.equal(project((await loadPage()).stored(match.id)).hold.line.number, 2);
});

test("an organiser's yes is kept, and what a restored server lacked still waits for one", async () => {
  const [first, second] = [new Server().play([4, 1]).match, new Server().match];
  const strike = { kind: "strike", number: 1, entry_id: first.deals[0].entry_id };
  keptBy020(first, [{ ...strike, void: ["a", "b"] }]);
  assert.deepEqual(nextToSend((await loadPage()).stored(first.id)).state.confirmed, { void: "a,b" });
  keptBy020(second, [{ number: 1, entry_id: "a", entry: { points: [3, 2] }, refusal: { code: "restored" } }]);
  assert.equal(project((await loadPage()).stored(second.id)).hold.tag, "lost");
});

test("a damaged value costs only itself", async () => {
  Object.assign(localStorage, released("0.2.0/phone.json").localStorage, {
    "konchinka.sheet.cut": '{"match": {"id"',
    "konchinka.sheet.odd": '{"match": {"id": "odd"}}',
    "konchinka.outbox.000000010.cut": "{",
    "konchinka.match.cut-too": "[",
  });
  assert.equal((await loadPage()).allMatches().length, 2);
});

test("a player gets one colour, whichever seat they had, and the club's list has it too", async () => {
  const names = ["Anna", "Boris"];
  const colourless = (players) => players.map(({ id, name }) => ({ id, name }));
  [names, [...names].reverse()].forEach((seated, id) => {
    const { match } = new Server({ names: seated });
    keptBy020({ ...match, id: `${id}`, players: colourless(match.players) }, []);
  });
  localStorage["konchinka.club"] = JSON.stringify({ players: [{ name: "Vera" }, { name: "Boris" }] });
  const byName = (players) => Object.fromEntries(players.map(({ name, colour }) => [name, colour]));
  const seated = (await loadPage()).allMatches().map(({ players }) => byName(players));
  assert.deepEqual(seated, [
    { Anna: 2, Boris: 1 },
    { Anna: 2, Boris: 1 },
  ]);
  assert.deepEqual(byName(JSON.parse(localStorage["konchinka.club"]).players), { Vera: 0, Boris: 1 });
});
