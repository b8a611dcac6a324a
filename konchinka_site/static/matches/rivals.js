// Two phones at one table. A deal of ours may be one that the other has already recorded, so it
// waits at the foot of the sheet until a person has compared it with each of its rivals.
import { now } from "../common/server.js";
import { isAlike } from "./outlook.js";
import { behind, discard, foldInto, isNewLine, retry, shiftBehind } from "./refused.js";
import { outbox, rewrite, sheet } from "./storage.js";

/** @typedef {import("./refused.js").Write} Write */

/** No deal is played in less. */
const A_DEAL_MS = 60_000;

/** @param {Pick<Line, "entry_id" | "struck">} line tells a line as it was written from the same line struck out */
export const markOf = ({ entry_id, struck }) => (struck ? `-${entry_id}` : entry_id);

/** @param {Match} match @param {string[]} known @returns {Deal[]} changed by others just now */
export const justChanged = ({ deals }, known) =>
  deals.filter((deal) => now() - Date.parse(deal.changed_at) < A_DEAL_MS && !known.includes(markOf(deal)));

/** @param {Match} match @param {number} [number] whether that line was filled a whole deal ago */
export const isLongFilled = ({ deals }, number) =>
  deals.some((deal) => deal.number === number && now() - Date.parse(deal.changed_at) >= A_DEAL_MS);

/** @param {Entry} entry */
const isPlayed = ({ awards, counts, points }) => Boolean(awards ?? counts ?? points);

/**
 * The lines that a deal, about to be recorded, may repeat.
 * @param {Action & {kind: "write"}} action @param {Match} match @param {string[]} known
 * @param {number} [begun] the line that was next when it was first tapped
 */
export function rivalsOf(action, match, known, begun = Infinity) {
  const last = match.deals.filter(({ struck }) => !struck).at(-1);
  const recent = isPlayed(action.entry)
    ? justChanged(match, known).filter(({ entry }) => isPlayed(entry))
    : [];
  return match.deals
    .filter(
      (deal) =>
        deal.number >= begun || (recent.includes(deal) && (deal === last || isAlike(action, deal, match))),
    )
    .map(({ number }) => number);
}

/** Where the server has found our line filled, all our deals move below those that we had not seen. */
export function makeWay() {
  for (const item of outbox()) {
    const deals = item.refusal?.code === "deal_conflict" && sheet(item.match)?.match.deals;
    if (!deals || item.kind !== "write") continue;
    if (item.was) askAgain(item, item.was);
    else if (isNewLine(item))
      moveBelow(
        item,
        deals.slice(item.number - 1).map(({ number }) => number),
      );
  }
}

/** @param {Write} item @param {number[]} unseen */
function moveBelow(item, unseen) {
  for (const { key } of behind(item)) {
    const other = behind(item).find((each) => each.key === key);
    if (other && isNewLine(other)) foldInto(other);
  }
  shiftBehind(item, item.number, unseen.length);
  for (const other of behind(item).filter(isNewLine))
    rewrite({ ...other, rivals: [...(other.rivals ?? []), ...unseen] });
  retry(item, { number: item.number + unseen.length, rivals: unseen });
}

/** The rival that it was to correct has changed meanwhile. @param {Write} item @param {number} number */
function askAgain(item, number) {
  shiftBehind(item, number - 1, +1);
  retry(item, { number, rivals: [item.number], replaces: undefined, revives: undefined, was: undefined });
}

/** @param {Write} item @param {Deal} rival @param {(other: Waiting) => boolean} isSettled */
function dismiss(item, rival, isSettled) {
  for (const other of behind(item).filter(isSettled))
    rewrite({ ...other, rivals: other.rivals?.filter((number) => number !== rival.number) });
}

/** @param {Write} item @param {Deal} rival */
export function isTheSame(item, rival) {
  dismiss(item, rival, () => true);
  discard(item);
}

/** Our later deals are still compared with it, if they scored the same. @param {Write} item @param {Deal} rival @param {Match} match */
export function isAnother(item, rival, match) {
  dismiss(item, rival, (other) => !isAlike(other, rival, match));
  retry(item, { rivals: item.rivals?.filter((number) => number !== rival.number) });
}

/** @param {Write} item @param {Deal} rival */
export function corrects(item, rival) {
  dismiss(item, rival, () => true);
  shiftBehind(item, item.number, -1);
  retry(item, {
    number: rival.number,
    replaces: rival.entry_id,
    revives: false,
    was: item.number,
    rivals: undefined,
  });
}
