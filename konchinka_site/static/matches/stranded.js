// Deals that were waiting when their table was reseated, and carrying them to its new sheet.
import { dequeue, enqueue, newId, outbox, sheet } from "./storage.js";
import { poll } from "./sync.js";

/** The last word on each line that the server never had. @param {Match} match */
export function stranded(match) {
  /** @type {Map<number, Waiting>} */
  const last = new Map();
  for (const item of outbox(match.id)) if ("number" in item) last.set(item.number, item);
  return [...last.values()].flatMap((item) =>
    item.kind === "write" && !match.deals[item.number - 1] ? [item] : [],
  );
}

/** Gives the new match's id, or nothing if it cannot be reached. @param {Match} match */
export async function carryOver(match) {
  await poll(match.next_match ?? "");
  const next = sheet(match.next_match ?? "")?.match;
  if (!next) return;
  const moved = match.sides.map(({ players }) =>
    next.sides.findIndex((side) => side.players.includes(players[0])),
  );
  // From line 1, so that a person is asked if another phone has carried the same deals.
  stranded(match).forEach(({ number, entry, played_at }, at) =>
    enqueue(next.id, {
      kind: "write",
      number: number && at + 1,
      entry_id: newId(),
      entry: reseated(entry, moved),
      played_at,
      rivals: next.deals.map((deal) => deal.number),
    }),
  );
  outbox(match.id).forEach(dequeue);
  return next.id;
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
