// A server that was restored from a copy may lack what this phone has seen it accept.
// That goes back into the outbox, held until a person says whether to send it.
import { asActions } from "../carrying/parcel.js";
import { linesOf } from "./outlook.js";
import { discard, retry } from "./refused.js";
import { startOf } from "./starting.js";
import * as storage from "./storage.js";

/** Keeps the server's sheet, and what it has lost. @param {Match} match @param {string} [etag] */
export function accept(match, etag) {
  const old = storage.sheet(match.id)?.match;
  const isBelieved = old && old.version > 0 && (etag || old.version <= match.version);
  if (isBelieved && match.may_score) hold(match.id, lacking(old, match));
  storage.keepSheet(match, etag);
}

/** A line is never erased, and is replaced only by a correction. @param {Match} old @param {Match} match */
function lacking(old, match) {
  const [then, now] = [linesOf(old), linesOf(match)];
  return asActions(old).flatMap((action) => {
    if (!("number" in action)) return [];
    const [ours, theirs] = [then[action.number], now[action.number]];
    if (theirs?.entry_id === action.entry_id) return action.kind === "strike" && !theirs.struck ? action : [];
    const isCorrection = theirs && ours?.corrected && (!theirs.corrected || match.version < old.version);
    if (isCorrection) return action.kind === "write" ? { ...action, replaces: theirs.entry_id } : action;
    return theirs?.corrected ? [] : action;
  });
}

/** The server has its club, but not the match. @param {string} id */
export function offerWhole(id) {
  const match = storage.sheet(id)?.match;
  const isOurs = match && storage.note("clubs")?.some((club) => club.id === match.club);
  if (!isOurs || !match.version || match.tournament || !["organiser", "member"].includes(match.role)) return;
  hold(id, [
    startOf(match),
    ...asActions(match),
    ...(match.status === "void" ? [{ kind: /** @type {const} */ ("void") }] : []),
  ]);
  storage.keepSheet({ ...match, version: 0 }, '""');
}

/** Ahead of whatever was written since, which may have been refused for want of them. @param {string} id @param {Action[]} actions */
function hold(id, actions) {
  if (!actions.length) return;
  const [since, refusal] = [storage.outbox(id), { status: 409, code: "restored", detail: "" }];
  for (const action of actions) storage.enqueue(id, { ...action, refusal });
  for (const item of since) {
    storage.enqueue(id, { ...item, refusal: undefined });
    storage.dequeue(item);
  }
}

/** @param {string} id */
export const lostBy = (id) => storage.outbox(id).filter(({ refusal }) => refusal?.code === "restored");

/** @param {string} id */
export const sendAgain = (id) => lostBy(id).forEach((item) => retry(item));

/** @param {string} id */
export function letGo(id) {
  for (let [item] = lostBy(id); item; [item] = lostBy(id)) discard(item);
}
