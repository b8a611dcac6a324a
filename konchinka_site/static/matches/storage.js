// What the phone keeps: the outbox, the last sheet it saw of each match, and drafts.
// Everything has a key to itself, so that two tabs never overwrite each other's work.
import { isPocket } from "../common/app.js";

const OURS = isPocket ? "konchinka.pocket." : "konchinka.";
const [OUTBOX, SHEET, DRAFT] = ["outbox.", "sheet.", "draft."].map((kind) => OURS + kind);
const SHEETS_KEPT = isPocket ? Infinity : 60;

/** `crypto.randomUUID` is withheld over plain http. */
export function newId() {
  const digits = [...crypto.getRandomValues(new Uint8Array(32))];
  return "xxxxxxxx-xxxx-4xxx-axxx-xxxxxxxxxxxx".replace(/x/g, () => ((digits.pop() ?? 0) % 16).toString(16));
}

/** @param {string} key */
const read = (key) => JSON.parse(localStorage.getItem(key) ?? "null");

/** @param {string} prefix */
const keys = (prefix) =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(prefix))
    .sort();

/**
 * For what is only worth having: a full phone must not stop the page.
 * @param {string} key @param {unknown} value
 */
function keepIfRoom(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} [match] @returns {Waiting[]} oldest first */
export function outbox(match) {
  return keys(OUTBOX)
    .map(read)
    .filter((item) => item && (!match || item.match === match));
}

/**
 * Throws if the phone has no room. The order comes from a counter, as a clock can go back.
 * @param {string} match @param {Action & Pick<Waiting, "rivals" | "refusal">} action
 */
export function enqueue(match, action) {
  const last = parseInt(keys(OUTBOX).pop()?.slice(OUTBOX.length) ?? "0");
  rewrite({ ...action, match, key: `${OUTBOX}${`${last + 1}`.padStart(9, "0")}.${newId()}` });
}

/** @param {Waiting} item */
export const rewrite = (item) => localStorage.setItem(item.key, JSON.stringify(item));

/** @param {Waiting} item */
export const dequeue = (item) => localStorage.removeItem(item.key);

/** @param {Waiting} item whether another tab has left it as it was */
export const isUnchanged = (item) => localStorage.getItem(item.key) === JSON.stringify(item);

/** @type {Map<string, Kept>} */
const unstored = new Map();

/** @param {string} id @returns {Kept | null} */
export const sheet = (id) => unstored.get(id) ?? read(SHEET + id);

/** @returns {Match[]} the one seen last comes first */
export function sheets() {
  return keys(SHEET)
    .map(read)
    .sort((a, b) => b.seen - a.seen)
    .map((kept) => kept.match);
}

/**
 * A poll, which has an ETag, is believed even if its version is lower: the server may have been
 * restored from a backup. Any other copy may just be late.
 * @param {Match} match @param {string} [etag]
 */
export function keepSheet(match, etag) {
  const old = sheet(match.id);
  if (!etag && old && old.match.version > match.version) return;
  if (!old) forget((_, place) => place >= SHEETS_KEPT);
  const kept = { match, etag, history: old?.history, seen: Date.now() };
  if (keepIfRoom(SHEET + match.id, kept)) unstored.delete(match.id);
  else unstored.set(match.id, kept);
}

/**
 * For the pocket site, where this is the only copy. Throws if the phone has no room.
 * @param {Match} match @param {Action} action that brought it to this
 */
export function keepForGood(match, action) {
  const history = [...(sheet(match.id)?.history ?? []), action];
  localStorage.setItem(SHEET + match.id, JSON.stringify({ match, history, seen: Date.now() }));
  unstored.delete(match.id);
}

/** Throws if the phone has no room. @param {Match} match that no server has heard of */
export function keepNew(match) {
  forget((_, place) => place >= SHEETS_KEPT);
  localStorage.setItem(SHEET + match.id, JSON.stringify({ match, seen: Date.now() }));
}

/**
 * Drops sheets and their drafts, but never one with something waiting.
 * @param {(match: Match, place: number) => boolean} unwanted
 */
export function forget(unwanted) {
  const waiting = new Set(outbox().map(({ match }) => match));
  for (const { id } of sheets().filter(unwanted)) {
    if (!waiting.has(id)) [SHEET, DRAFT].forEach((prefix) => localStorage.removeItem(prefix + id));
  }
}

/** @param {string} id @returns {Drafts} */
export const drafts = (id) => read(DRAFT + id) ?? {};

/** @param {string} id @param {Drafts} value */
export const keepDrafts = (id, value) => keepIfRoom(DRAFT + id, value);

/** @typedef {{clubs: Home["clubs"], club: OwnClub | null, form: Record<string, string>, founding: Record<string, string>, language: string}} Notes */

/** @template {keyof Notes} Name @param {Name} name @returns {Notes[Name] | null} */
export const note = (name) => read(OURS + name);

/** @template {keyof Notes} Name @param {Name} name @param {Notes[Name] | null} value */
export const keepNote = (name, value) => keepIfRoom(OURS + name, value);

/** The key to a club that is yet to be made, so that asking twice makes one. @param {string} currency */
export function foundingKey(currency) {
  const keys = { [currency]: newId().replace(/-/g, ""), ...note("founding") };
  keepNote("founding", keys);
  return keys[currency];
}
