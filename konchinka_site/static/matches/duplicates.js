// Two phones at one table. A deal of ours may be one that the other has already recorded, and only
// a person can say. So a waiting deal lists the lines that it is known to differ from. All pure.
import { apply, isWholeDeal, linesOf } from "./lines.js";
import { points } from "./rules.js";

/** No deal is played in less. */
const A_DEAL_MS = 60_000;

/** Tells a line as written from the same line struck out. @param {Pick<Line, "entry_id" | "struck">} line */
export const revisionOf = ({ entry_id, struck }) => (struck ? `-${entry_id}` : entry_id);

/** @param {Deal} deal @param {number} now */
export const isRecent = (deal, now) => now - Date.parse(deal.changed_at) < A_DEAL_MS;

/** The lines that other phones have just changed. @param {Stored} stored @param {number} now */
export const justChanged = ({ match, known }, now) =>
  match.deals.filter((deal) => isRecent(deal, now) && !known.includes(revisionOf(deal)));

/**
 * The corrections in a newer sheet that cannot be a new deal, since their line was no news before.
 * @param {Stored} stored @param {Match} newer
 */
export const mereCorrections = (stored, newer) =>
  newer.deals.filter((deal, at) => {
    const old = stored.match.deals[at];
    if (!old || old.struck || old.entry_id === deal.entry_id || deal.struck) return false;
    return !justChanged(stored, Date.parse(deal.changed_at)).includes(old);
  });

/** @param {Action} action @param {Line} line @param {Match} match */
export function scoresAlike(action, line, { rules, sides }) {
  const blank = { rules, totals: sides.map(() => 0), left: [] };
  return action.kind === "write" && `${points(action.entry, blank)}` === `${points(line.entry, blank)}`;
}

/** The number of the last line that stands, which may be one of ours that waits. @param {Stored} stored */
function lastOnShow({ match, queue }) {
  const lines = queue.map(({ action }) => action).reduce(apply, linesOf(match));
  return lines.map((line) => line?.struck).lastIndexOf(false);
}

/**
 * The lines that a deal, as it is recorded, cannot be a repeat of.
 * @param {Stored} stored @param {Write} deal
 * @param {{now: number, begun?: number}} when `begun` is the line that was next at its first tap
 */
export function distinctLines(stored, deal, { now, begun = Infinity }) {
  const { match } = stored;
  const last = lastOnShow(stored);
  const suspects = justChanged(stored, now)
    .filter(({ entry }) => isWholeDeal(entry) && isWholeDeal(deal.entry))
    .filter((line) => line.number === last || scoresAlike(deal, line, match));
  return match.deals
    .filter((line) => line.number < begun && !suspects.includes(line))
    .map(({ number }) => number);
}

/**
 * The server's line to compare a waiting deal with next: one with the same points, if any.
 * @param {Item} item @param {Match} match @param {Lines} lines with the earlier items applied
 */
export function possibleDuplicate({ action, differsFrom = [] }, match, lines) {
  const unsettled = match.deals
    .map(({ number }) => ({ .../** @type {Line} */ (lines[number]), number }))
    .filter(({ number, struck }) => !struck && !differsFrom.includes(number));
  return unsettled.find((line) => scoresAlike(action, line, match)) ?? unsettled[0];
}
