// What becomes of an entry that the server refused, and of those queued behind it.
import { dequeue, outbox, rewrite } from "./storage.js";

/** @param {Waiting} item */
const behind = (item) => outbox(item.match).filter(({ key }) => key > item.key);

/**
 * Keeps the entry, with the reason. If it has since been corrected or undone on this phone, only
 * the last word is worth asking about.
 * @param {Waiting} item @param {Waiting["refusal"]} refusal
 */
export function refuse(item, refusal) {
  const later = behind(item).filter(
    (other) => "number" in other && item.kind === "write" && other.number === item.number,
  );
  const last = later.at(-1);
  if (item.kind !== "write" || !last) return rewrite({ ...item, refusal });
  const { key, match, number, replaces } = item;
  if (last.kind === "write") rewrite({ ...last, key, replaces });
  else if (replaces) rewrite({ kind: "strike", key, match, number, entry_id: replaces });
  later.forEach(dequeue);
  if (last.kind === "strike" && !replaces) discard(item);
}

/** @param {Waiting} item @param {object} [changes] */
export function retry(item, changes = {}) {
  rewrite({ ...item, ...changes, refusal: undefined });
}

/**
 * Their entry stands, and our later deals keep their lines.
 * @param {Waiting} item
 */
export const giveWay = (item) => dequeue(item);

/**
 * Ours is the deal after theirs. If that line is filled too, the question is asked again.
 * @param {Waiting & {number: number}} item
 */
export function moveDown(item) {
  shift(item, +1);
  retry(item, { number: item.number + 1 });
}

/**
 * Ours replaces, or strikes out, what the line holds now.
 * @param {Waiting} item @param {string} theirs
 */
export function overrule(item, theirs) {
  retry(item, item.kind === "strike" ? { entry_id: theirs } : { replaces: theirs });
}

/** @param {Waiting} item */
export function discard(item) {
  if (item.kind === "start") behind(item).forEach(dequeue);
  if (item.kind === "write" && item.number && !item.replaces) shift(item, -1);
  dequeue(item);
}

/** @param {Waiting & {number: number}} item @param {number} lines */
function shift(item, lines) {
  for (const other of behind(item)) {
    if ("number" in other && other.number > item.number) rewrite({ ...other, number: other.number + lines });
  }
}
