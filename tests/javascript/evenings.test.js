// Each deal is recorded on one phone or both. Answers come late or never, people slip and put it
// right, and they answer every question truthfully. The sheet must end as the deals were played.
import assert from "node:assert/strict";
import { test } from "node:test";

import fc from "fast-check";

import { nextId } from "../../konchinka_site/static/matches/ids.js";
import { Phone, Server } from "./table.js";

const EVENINGS = Number(process.env.EVENINGS ?? 300);

const phone = fc.constantFrom(0, 1);
const traffic = fc.array(
  fc.record({
    phone,
    step: fc.constantFrom(
      "send",
      "send",
      "sendUnheard",
      "sendSlowly",
      "poll",
      "pollSlowly",
      "arrive",
      "answer",
    ),
  }),
  { maxLength: 6 },
);
const recording = fc.record({ phone, slip: fc.constantFrom("", "", "", "undone", "corrected"), traffic });
const deal = fc.record({
  points: fc.constantFrom([3, 2], [3, 2], [4, 1], [0, 5], [2, 3]),
  recordings: fc.uniqueArray(recording, { minLength: 1, selector: ({ phone }) => phone }),
  trustsOwn: fc.boolean(),
});

class Evening {
  constructor(target, asked) {
    this.server = new Server({ target });
    this.phones = [new Phone(this.server), new Phone(this.server)];
    this.onTheirWay = [[], []];
    /** Which deal each entry stands for. */
    this.dealOf = new Map();
    this.asked = asked;
  }

  remember(id, deal) {
    for (let moves = 0; moves < 20; moves++, id = nextId(id)) this.dealOf.set(id, deal);
  }

  step({ phone: at, step }) {
    const [phone, slow] = [this.phones[at], this.onTheirWay[at]];
    if (step === "answer") return this.answer(phone);
    if (step === "arrive") return slow.length && phone.dispatch(slow.pop());
    const event = step.startsWith("send") ? phone.send() : phone.poll();
    if (!event || step === "sendUnheard") return;
    if (step.endsWith("Slowly")) slow.push(event);
    else phone.dispatch(event);
  }

  answer(phone) {
    const { hold } = phone;
    if (!hold) return;
    this.asked[hold.tag] = (this.asked[hold.tag] ?? 0) + 1;
    if (hold.tag === "late") return phone.answer("before");
    if (hold.code === "deal_conflict") return phone.answer("mine");
    if (hold.code === "entry_id_reused") return phone.dispatch({ type: "discarded", ids: [hold.item.id] });
    assert.equal(hold.tag, "duplicate", JSON.stringify(hold));
    const mine = this.dealOf.get(hold.item.action.entry_id);
    if (mine !== this.dealOf.get(hold.line.entry_id)) return phone.answer("another");
    phone.answer(mine.trustsOwn ? "mine" : "same");
  }

  play(deal) {
    this.server.now += 180_000;
    for (const { phone: at, slip, traffic } of deal.recordings) {
      const phone = this.phones[at];
      while (phone.hold) this.answer(phone);
      if (phone.match.status === "playing") this.record(phone, deal, slip);
      traffic.forEach((each) => this.step(each));
    }
  }

  record(phone, deal, slip) {
    const number = phone.match.deals.length + 1;
    this.remember(phone.record(deal.points), deal);
    if (phone.hold || !slip) return;
    if (slip === "undone") phone.strike(number);
    this.remember(slip === "undone" ? phone.record(deal.points) : phone.correct(number, deal.points), deal);
  }

  /** The signal comes back. */
  finish() {
    for (let turn = 0; turn < 300; turn++) {
      for (const phone of this.phones) this.answer(phone.sync());
      if (this.phones.every(({ ids }) => !ids.length)) return this.phones.forEach((phone) => phone.sync());
    }
    assert.fail("The questions never end.");
  }
}

/** As far as the one that wins. With these targets two sides cannot get there together. */
function untilWon(deals, target) {
  const totals = [0, 0];
  return deals.filter(({ points }) => {
    if (Math.max(...totals) >= target) return false;
    points.forEach((gained, side) => (totals[side] += gained));
    return true;
  });
}

test("two phones end with the deals that were played, each counted once", () => {
  const asked = {};
  const property = fc.property(
    fc.constantFrom(13, 23, 101),
    fc.array(deal, { minLength: 5, maxLength: 9 }),
    (target, deals) => {
      const [evening, played] = [new Evening(target, asked), untilWon(deals, target)];
      played.forEach((each) => evening.play(each));
      evening.finish();
      const { match } = evening.server;
      const counted = match.deals.filter(({ counted }) => counted);
      const found = counted.map(({ entry_id }) => played.indexOf(evening.dealOf.get(entry_id)));
      assert.deepEqual(found.sort(), [...played.keys()]);
      for (const phone of evening.phones) assert.deepEqual(phone.match, JSON.parse(JSON.stringify(match)));
    },
  );
  fc.assert(property, { seed: 1, numRuns: EVENINGS });
  for (const tag of ["duplicate", "late", "refused"]) assert.ok(asked[tag] > 0, `no evening met "${tag}"`);
});
