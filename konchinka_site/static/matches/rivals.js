// Two phones at one table. A deal of ours may be one that the other has already recorded, so it
// waits at the foot of the sheet until a person has compared it with each of its rivals.
import { now } from "../common/server.js";
import { isAlike } from "./outlook.js";
import { behind, discard, foldInto, isNewLine, retry, vacate } from "./refused.js";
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

/**
 * Where our line has been filled, all our deals move below those that we had not seen. It must be
 * done before the sheet is shown, or the next deal would be numbered as if they were not waiting.
 */
export function makeWay() {
  try {
    for (let item = firstToMove(); item; item = firstToMove()) if (!foldInto(item)) moveBelow(item);
  } catch {
    // With no room on the phone it is tried again later.
  }
}

/** Whatever is behind another kind of refusal waits for that. */
function firstToMove() {
  const refused = new Set();
  for (const item of outbox()) {
    if (item.kind === "write" && !refused.has(item.match) && hasLostItsLine(item)) return item;
    if (item.refusal) refused.add(item.match);
  }
}

/** @param {Write} item */
function hasLostItsLine(item) {
  const match = (item.was || isNewLine(item)) && sheet(item.match)?.match;
  if (!match) return false;
  if (item.refusal) return item.refusal.code === "deal_conflict";
  const line = !item.was && match.status !== "void" && match.deals[item.number - 1];
  return Boolean(line && line.entry_id !== item.entry_id);
}

/** The numbers are given afresh, so that it is the same if two tabs do it. @param {Write} item */
function moveBelow(item) {
  for (const { key } of behind(item)) {
    const other = behind(item).find((each) => each.key === key);
    if (other && isNewLine(other)) foldInto(other);
  }
  const deals = sheet(item.match)?.match.deals ?? [];
  const unseen = deals.slice((item.was ?? item.number) - 1).map(({ number }) => number);
  const placed = (/** @type {number[]} */ rivals, /** @type {number} */ place) => ({
    number: deals.length + 1 + place,
    rivals: [...new Set([...rivals, ...unseen])],
  });
  behind(item)
    .filter(isNewLine)
    .forEach((other, place) => rewrite({ ...other, ...placed(other.rivals ?? [], place + 1) }));
  // If it was to correct a rival, that has changed meanwhile, and is asked about again.
  const rivals = item.was ? [item.number] : (item.rivals ?? []);
  retry(item, { ...placed(rivals, 0), replaces: undefined, revives: undefined, was: undefined });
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
  vacate(item);
  retry(item, {
    number: rival.number,
    replaces: rival.entry_id,
    revives: false,
    was: Math.min(item.number, ...(item.rivals ?? []).filter((number) => number !== rival.number)),
    rivals: undefined,
  });
}
