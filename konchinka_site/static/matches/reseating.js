// Deals that were waiting when their table was reseated, and carrying them to its new sheet.
import { nextId } from "./ids.js";
import * as outbox from "./outbox.js";
import { unsentLines } from "./projection.js";
import { poll } from "./sync.js";

/** Says whether it could: the new match must be reached first. @param {string} id @param {string} nextMatch */
export async function carryOver(id, nextMatch) {
  await poll(nextMatch);
  const [old, next] = [outbox.stored(id), outbox.stored(nextMatch)];
  if (!old || !next) return false;
  const moved = old.match.sides.map(({ players }) =>
    next.match.sides.findIndex((side) => side.players.includes(players[0])),
  );
  for (const { number, entry_id, entry, changed_at: played_at } of unsentLines(old)) {
    /** @type {Write} */
    const write = {
      kind: "write",
      number,
      entry_id: nextId(entry_id),
      entry: reseated(entry, moved),
      played_at,
    };
    // From line 1, so that a person is asked if another phone has carried the same deals.
    if (!outbox.dispatch(nextMatch, outbox.recording(write, 1))) return false;
  }
  return outbox.dispatch(id, { type: "discarded", ids: old.queue.map((item) => item.id) });
}

/** @param {any} part of an entry @param {number[]} moved each side's new number @returns {any} */
function reseated(part, moved, name = "") {
  if (["points", "totals", "clubs", "cards"].includes(name))
    return moved.map((_, side) => part[moved.indexOf(side)]);
  if (Array.isArray(part)) return part.map((side) => moved[side]).sort();
  if (typeof part === "number") return moved[part];
  if (!part || typeof part !== "object") return part;
  return Object.fromEntries(Object.entries(part).map(([key, inner]) => [key, reseated(inner, moved, key)]));
}
