// Deals that waited while another phone finished the match. A sheet only grows at its foot, so the
// winning line is struck out, and written again after them. All pure.
import { nextId } from "./ids.js";
import { revisionOf } from "./duplicates.js";
import { apply, isNewLine, linesOf, replayed } from "./lines.js";

/** Whether totals from paper ended the match at the score that this phone has come to. @param {Stored} stored */
export function agreesWithPaper({ match, queue, known }) {
  const late = queue.map(({ action }) => action).filter(isNewLine);
  if (!match.result || match.result.struck || !late.length || late.length < queue.length) return false;
  // The paper struck out the earlier deals, which stood when this phone last heard.
  const earlier = match.deals.slice(0, late[0].number - 1).map((deal) => ({
    ...deal,
    counted: undefined,
    struck: deal.struck && known.includes(revisionOf(deal)),
  }));
  const own = replayed(match, late.reduce(apply, /** @type {Lines} */ ([undefined, ...earlier])));
  const paper = replayed(match, linesOf(match));
  const countsAll = late.every(({ number }) => own.deals[number - 1]?.counted);
  const isSame =
    `${own.score.totals}` === `${paper.score.totals}` && `${own.score.left}` === `${paper.score.left}`;
  return countsAll && isSame;
}

/**
 * What to do before and after the late actions. Each step is safe alone: should the strike fail,
 * the deals are late again and the copy is asked about as a duplicate.
 * @param {Match} match with all that came before them @param {Action[]} late
 */
export function makeRoom(match, late) {
  const lowestFirst = match.deals.filter(({ counted }) => counted).reverse();
  const playedAt = Date.parse(("played_at" in late[0] && late[0].played_at) || "");
  const wasEarlier = (/** @type {Deal} */ line) => Date.parse(line.changed_at) < playedAt;
  // Deals may have arrived in any order, so the one that was played last need not be the lowest.
  const plans = lowestFirst
    .filter((line) => line === lowestFirst[0] || !wasEarlier(line))
    .map((line) => planFor(line, match, late));
  return plans.find(({ countsAll }) => countsAll) ?? plans.at(0);
}

/** @param {Deal} line @param {Match} match @param {Action[]} late */
function planFor({ number, entry_id, entry }, match, late) {
  /** @type {Strike} */
  const strike = { kind: "strike", number, entry_id };
  const before = [strike, ...late].reduce(apply, linesOf(match));
  /** @type {Write} */
  const copy = { kind: "write", number: before.length, entry_id: nextId(entry_id), entry };
  const { deals, winner } = replayed(match, apply(before, copy));
  const copyCounts = deals[deals.length - 1].counted;
  return { strike, copy: copyCounts ? copy : undefined, countsAll: copyCounts && winner !== null };
}
