import assert from "node:assert/strict";
import { test } from "node:test";

import { nextToSend } from "../../konchinka_site/static/matches/projection.js";
import { requestFor } from "../../konchinka_site/static/matches/requests.js";
import { Phone, Server } from "./table.js";

/** Scores as they are called: "5-0 3-2". */
const called = (scores) => scores.split(" ").map((score) => score.split("-").map(Number));

function table(scores, terms) {
  const server = new Server(terms).play(...(scores ? called(scores) : []));
  return [server, new Phone(server)];
}

test("what waits is shown on top of the server's last word, which it leaves alone", () => {
  const [server, phone] = table("4-1");
  phone.record([3, 2]);
  phone.correct(1, [5, 0]);
  assert.deepEqual(phone.totals, [8, 2]);
  assert.deepEqual(phone.stored.match.deals[0].points, [4, 1]);
  phone.sync();
  assert.deepEqual([server.points, phone.ids], [called("5-0 3-2"), []]);
});

test("a deal whose answer was lost is not taken for another phone's", () => {
  const [server, phone] = table();
  phone.record([3, 2]);
  phone.record([3, 2]);
  phone.send();
  phone.dispatch(phone.poll());
  assert.deepEqual([phone.hold, phone.ids.length], [undefined, 1]);
  phone.sync();
  assert.deepEqual(server.points, called("3-2 3-2"));
});

for (const [answer, sheet] of [
  ["same", "3-2 5-0"],
  ["another", "3-2 4-1 5-0"],
  ["mine", "4-1 5-0"],
]) {
  test(`a deal whose line was filled meanwhile is asked about: ${answer}`, () => {
    const [server, phone] = table();
    called("4-1 5-0").forEach((points) => phone.record(points));
    server.play([3, 2]);
    assert.deepEqual([phone.sync().hold.tag, phone.totals], ["duplicate", [3, 2]]);
    phone.answer(answer);
    phone.sync();
    assert.deepEqual([server.points, phone.ids], [called(sheet), []]);
  });
}

test("any answer about a line that was undone and entered anew counts the deal once", () => {
  for (const answer of ["same", "another", "mine"]) {
    const [server, phone] = table();
    phone.record([3, 2]);
    server.play([3, 2]);
    phone.sync();
    server.strike(1);
    server.play([3, 2]);
    phone.answer(answer);
    if (phone.sync().hold) phone.answer("same");
    assert.deepEqual([phone.sync().ids, server.points], [[], [[3, 2]]], answer);
  }
});

test("lines that are filled while a question waits are each asked about", () => {
  const [server, phone] = table();
  phone.record([3, 2]);
  server.play(...called("3-2 4-1 0-5"));
  phone.sync();
  for (const number of [1, 2, 3]) {
    assert.equal(phone.hold.line.number, number);
    phone.answer("another");
  }
  phone.record([2, 3]);
  phone.sync();
  assert.deepEqual(server.points, called("3-2 4-1 0-5 3-2 2-3"));
});

test("a deal that was to correct a line is asked about again if that has been corrected meanwhile", () => {
  const [server, phone] = table();
  phone.record([3, 2]);
  server.play(...called("3-2 4-1"));
  phone.sync().answer("mine");
  phone.record([0, 5]);
  server.correct(1, [3, 2]);
  assert.equal(phone.sync().hold.line.number, 1);
  phone.answer("same");
  phone.sync();
  assert.deepEqual([server.points, phone.ids], [called("3-2 4-1 0-5"), []]);
});

test("an answer to a question that has changed under the finger does nothing", () => {
  const [server, phone] = table();
  phone.record([3, 2]);
  server.play([3, 2]);
  const { item, line } = phone.sync().hold;
  server.correct(1, [0, 5]);
  phone.sync().dispatch({ type: "answered", id: item.id, line: line.entry_id, answer: { is: "same" } });
  assert.deepEqual(phone.hold.line.points, [0, 5]);
});

test("only the last word on a deal is asked about, and one that was undone is not", () => {
  const [server, phone] = table();
  phone.record([5, 0]);
  phone.strike(1);
  phone.record([4, 1]);
  phone.correct(2, [1, 4]);
  server.play([3, 2]);
  assert.deepEqual([phone.sync().hold.item.action.entry, phone.ids.length], [{ points: [1, 4] }, 1]);
});

test("a correction does not bring back a line that another phone has struck out, until it is told to", () => {
  const [server, phone] = table("4-1");
  phone.correct(1, [5, 0]);
  server.strike(1);
  assert.deepEqual([phone.sync().hold.code, server.points], ["deal_conflict", []]);
  phone.answer("mine");
  phone.sync();
  assert.deepEqual(server.points, [[5, 0]]);
});

/** Our deal waits while another phone ends the match. */
function late(before, mine, ending) {
  const [server, phone] = table(before);
  phone.record(mine);
  server.play(ending);
  phone.sync().answer("another");
  assert.equal(phone.hold.tag, "late");
  return [server, phone];
}

test("a waiting deal goes in before the winning one", () => {
  const [server, phone] = late("5-0 5-0", [2, 3], [5, 0]);
  phone.answer("before");
  phone.sync();
  assert.deepEqual([server.points, server.match.payouts[0].amount], [called("5-0 5-0 2-3 5-0"), "120.00"]);
});

test("or before a stop, which is left out if it then no longer holds", () => {
  for (const [mine, ending] of [
    [[4, 1], "stop"],
    [[2, 3], null],
  ]) {
    const [server, phone] = late("3-2", mine, { stop: true });
    phone.answer("before");
    assert.deepEqual([phone.sync().ids, server.match.ending], [[], ending]);
  }
});

test("if it wins by itself, the other stays on the sheet struck out", () => {
  const [server, phone] = late("5-0 5-0 4-1", [1, 4], [3, 2]);
  phone.answer("before");
  assert.deepEqual([phone.sync().ids, phone.totals, server.match.deals[3].struck], [[], [15, 5], true]);
});

test("two phones that each put a deal before it move the winning one once", () => {
  const [server, first] = table("5-0 5-0");
  const second = new Phone(server);
  first.record([2, 3]);
  second.record([1, 4]);
  server.play([5, 0]);
  for (const phone of [first, second]) {
    phone.sync().answer("another");
    phone.answer("before");
  }
  first.sync();
  while (second.sync().hold) second.answer(second.hold.tag === "late" ? "before" : "another");
  assert.deepEqual(server.points, called("5-0 5-0 2-3 1-4 5-0"));
});

test("a late deal goes in by itself once the winning one is undone", () => {
  const [server, phone] = late("5-0 5-0", [2, 3], [5, 0]);
  server.strike(3);
  assert.deepEqual([phone.sync().ids, phone.totals], [[], [12, 3]]);
});

test("with its link revoked the phone still shows its score, and sends it once it is let in", () => {
  const server = new Server();
  const phone = Phone.alone(server);
  called("5-0 4-1").forEach((points) => phone.record(points));
  phone.isRefused(401, { code: "no_key", detail: "" });
  assert.deepEqual([phone.hold.tag, phone.totals, nextToSend(phone.stored)], ["denied", [9, 1], undefined]);
  phone.dispatch({ type: "admitted" });
  phone.sync();
  assert.deepEqual(server.points, called("5-0 4-1"));
});

test("a refusal with repeat_with is a question, and yes repeats the request with those parameters", () => {
  const [, phone] = table("4-1");
  phone.correct(1, [5, 0]);
  const repeat_with = { confirm: "round_drawn", void: "a,b" };
  phone.isRefused(409, { code: "of_a_later_release", detail: "Sure?", repeat_with });
  assert.deepEqual([phone.hold.detail, phone.totals], ["Sure?", [4, 1]]);
  phone.answer("yes");
  const { path } = requestFor("M", nextToSend(phone.stored));
  assert.equal(path, "matches/M/deals/1?confirm=round_drawn&void=a%2Cb");
});

test("an entry that the rules refuse is mended in its place", () => {
  const [server, phone] = table();
  called("4-0 3-2").forEach((points) => phone.record(points));
  phone.isRefused(400, { code: "impossible_points", detail: "" });
  phone.answer("mended", { entry: { points: [4, 1] } });
  phone.sync();
  assert.deepEqual(server.points, called("4-1 3-2"));
});

test("a late answer does not take the sheet back", () => {
  const [server, phone] = table("4-1");
  const slow = phone.poll();
  server.play([3, 2]);
  phone.sync().dispatch(slow);
  assert.deepEqual([phone.totals, phone.ids], [[7, 3], []]);
});

test("what a restored server lacks is offered again, ahead of what was written since", () => {
  const [server, phone] = table("4-1");
  const restore = server.backUp();
  server.play(...called("5-0 0-5"));
  server.correct(1, [3, 2]);
  server.strike(3);
  phone.sync();
  restore();
  phone.record([1, 4]);
  assert.deepEqual([phone.sync().hold.tag, phone.totals, server.points], ["lost", [9, 6], [[4, 1]]]);
  phone.dispatch({ type: "retried", ids: phone.ids });
  assert.deepEqual([phone.sync().ids, server.points], [[], called("3-2 5-0 1-4")]);
});

test("the second phone has nothing to offer once the first has sent it", () => {
  const [server, first] = table("4-1");
  const restore = server.backUp();
  const second = new Phone(server.play([5, 0]));
  first.sync();
  restore();
  second.sync();
  first.sync().dispatch({ type: "retried", ids: first.ids });
  first.sync();
  assert.deepEqual([second.sync().ids, server.points], [[], called("4-1 5-0")]);
});

test("a match that the server has lost is offered whole, and stays on show", () => {
  const [, phone] = table("4-1 5-0");
  phone.dispatch({ type: "missing" });
  const kinds = phone.stored.queue.map(({ action }) => action.kind);
  assert.deepEqual([kinds, phone.hold.tag, phone.totals], [["start", "write", "write"], "lost", [9, 1]]);
});

test("a stop that has lapsed, and after which play went on, stays lapsed", () => {
  const [server, phone] = table("", { names: ["Anna", "Boris", "Vera"] });
  phone.record([3, 1, 1]);
  phone.record({ stop: true });
  phone.correct(1, [2, 2, 1]);
  phone.correct(1, [3, 1, 1]);
  assert.equal(phone.match.ending, "stop");
  phone.correct(1, [2, 2, 1]);
  phone.record([0, 5, 0]);
  phone.correct(1, [3, 1, 1]);
  assert.deepEqual([phone.match.status, phone.totals, server.points], ["playing", [3, 6, 1], []]);
});

test("another phone's correction of a deal that was no news is not taken for the next deal", () => {
  for (const isOurs of [true, false]) {
    const [server, phone] = table(isOurs ? "" : "4-1");
    if (isOurs) phone.record([4, 1]);
    phone.sync();
    server.correct(1, [3, 2]);
    phone.sync().record([3, 2]);
    assert.deepEqual([phone.sync().hold, server.points], [undefined, called("3-2 3-2")]);
  }
});

test("a deal that another phone has just written, and corrected, is still asked about", () => {
  const [server, phone] = table();
  server.handle({ kind: "write", number: 1, entry_id: "theirs", entry: { points: [4, 1] } });
  phone.sync();
  server.correct(1, [3, 2]);
  phone.sync().record([3, 2]);
  assert.equal(phone.hold.tag, "duplicate");
});

test("a line that one of our deals has followed is not asked about again, with or without a signal", () => {
  for (const hasSignal of [true, false]) {
    const [server, phone] = table("5-0 2-3");
    server.handle({ kind: "write", number: 3, entry_id: "theirs", entry: { points: [3, 0] } });
    phone.sync().record([1, 4]);
    phone.answer("another");
    if (hasSignal) phone.sync();
    phone.record([0, 5]);
    assert.equal(phone.hold, undefined);
    assert.deepEqual([phone.sync().hold, server.points], [undefined, called("5-0 2-3 3-0 1-4 0-5")]);
  }
});
