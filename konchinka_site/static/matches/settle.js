// The fewest transfers that settle a table of friends: `engine/settlement.py`, for small numbers.
import { sum } from "./rules.js";

/** With more people it is still a plan, though a shorter one may exist. */
const EXACT_UP_TO = 14;

/**
 * People have read who pays whom on each sheet. Those pairs stay, if that takes no more transfers or money.
 * @param {import("./evening.js").Tally[]} rows @returns {number[][]} payer, payee, amount
 */
export function settleEvening(rows) {
  const fewest = settle(rows.map(({ won }) => won));
  const asPlayed = rows.flatMap((one, payer) =>
    rows.flatMap((other, payee) => {
      const amount = (one.lostTo.get(other) ?? 0) - (other.lostTo.get(one) ?? 0);
      return amount > 0 ? [[payer, payee, amount]] : [];
    }),
  );
  asPlayed.sort(([, , one], [, , other]) => other - one);
  const moved = (/** @type {number[][]} */ transfers) => sum(transfers.map(([, , amount]) => amount));
  return asPlayed.length <= fewest.length && moved(asPlayed) <= moved(fewest) ? asPlayed : fewest;
}

/** @param {number[]} balances positive for those who are owed @returns {number[][]} payer, payee, amount */
export function settle(balances) {
  const open = [...balances.keys()].filter((person) => balances[person]);
  return (open.length > EXACT_UP_TO ? [open] : groups(open, balances)).flatMap((group) =>
    within(group, balances),
  );
}

/** The most groups that each add up to zero. A subset is a bit mask. @param {number[]} open @param {number[]} balances */
function groups(open, balances) {
  const members = (/** @type {number} */ mask) => open.filter((_, bit) => (mask >> bit) & 1);
  /** For each subset, its longest chain of subsets that add up to zero. @type {number[][]} */
  const chains = [[]];
  for (let mask = 1; mask < 1 << open.length; mask++) {
    const inner = open.flatMap((_, bit) => ((mask >> bit) & 1 ? [chains[mask ^ (1 << bit)]] : []));
    const longest = inner.reduce((a, b) => (b.length > a.length ? b : a));
    chains.push(sum(members(mask).map((person) => balances[person])) ? longest : [...longest, mask]);
  }
  return chains[chains.length - 1].map((mask, step, chain) => members(mask ^ (chain[step - 1] ?? 0)));
}

/** The largest debt goes to the largest credit. @param {number[]} group @param {number[]} balances */
function within(group, balances) {
  const left = [...balances];
  const transfers = [];
  const order = [...group].sort((a, b) => balances[a] - balances[b]);
  for (let [first, last] = [0, order.length - 1]; first < last;) {
    const [payer, payee] = [order[first], order[last]];
    const amount = Math.min(-left[payer], left[payee]);
    transfers.push([payer, payee, amount]);
    if (!(left[payer] += amount)) first++;
    if (!(left[payee] -= amount)) last--;
  }
  return transfers;
}
