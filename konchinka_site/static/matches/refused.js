// What becomes of an entry that the server refused, and of those queued behind it.
import { dequeue, outbox, rewrite } from "./storage.js";

/** @typedef {Waiting & {kind: "write"}} Write */

/** @param {Waiting} item */
export const behind = (item) => outbox(item.match).filter(({ key }) => key > item.key);

/** Whether it adds a line to the sheet. @param {Waiting} item @returns {item is Write} */
export const isNewLine = (item) => item.kind === "write" && item.number > 0 && !item.replaces;

/** Keeps the entry, with the reason. @param {Waiting} item @param {Waiting["refusal"]} refusal */
export function refuse(item, refusal) {
  if (!foldInto(item)) rewrite({ ...item, refusal });
}

/**
 * If an entry has since been corrected or undone on this phone, only the last word is worth
 * asking about. Says whether there was one.
 * @param {Waiting} item
 */
export function foldInto(item) {
  if (item.kind !== "write") return false;
  const later = behind(item).filter((other) => "number" in other && other.number === item.number);
  const last = later.at(-1);
  const { key, match, number, replaces, rivals } = item;
  if (last?.kind === "write") rewrite({ ...last, key, replaces, rivals });
  else if (last && replaces) rewrite({ kind: "strike", key, match, number, entry_id: replaces });
  later.forEach(dequeue);
  if (last?.kind === "strike" && !replaces) discard(item);
  return Boolean(last);
}

/** @param {Waiting} item @param {object} [changes] */
export function retry(item, changes = {}) {
  rewrite({ ...item, ...changes, refusal: undefined });
}

/**
 * Ours replaces, or strikes out, what the line holds now.
 * @param {Waiting} item @param {Line} theirs
 */
export function overrule(item, { entry_id, struck }) {
  retry(item, item.kind === "strike" ? { entry_id } : { replaces: entry_id, revives: struck });
}

/** @param {Waiting} item */
export function discard(item) {
  if (item.kind === "start") behind(item).forEach(dequeue);
  if (isNewLine(item)) vacate(item);
  dequeue(item);
}

/** It gives up its line, so our later ones move up. @param {Write} item */
export function vacate(item) {
  for (const other of behind(item)) {
    if ("number" in other && other.number > item.number) rewrite({ ...other, number: other.number - 1 });
  }
}
