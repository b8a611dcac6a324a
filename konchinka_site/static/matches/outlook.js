// A match as this phone sees it: the server's last word, with what is still waiting written on top.
import { payouts, replay } from "./rules.js";
import { outbox, sheet } from "./storage.js";

/** @param {string} id @returns {Match | undefined} */
export function outlook(id) {
  const match = sheet(id)?.match;
  const waiting = outbox(id);
  if (!match || !waiting.length) return match;
  const lines = linesOf(match);
  let isVoid = match.status === "void";
  for (const item of waiting) {
    if (item.refusal || ("number" in item && !apply(item, lines))) break;
    if (item.kind === "void" || item.kind === "restore") isVoid = item.kind === "void";
  }
  return derive(match, lines, isVoid);
}

/** @param {Match} match @returns {(Line | undefined)[]} by number; totals from paper are line 0 */
export function linesOf({ result, deals }) {
  return [result ? { ...result, entry: { totals: result.totals } } : undefined, ...deals];
}

/**
 * False if the server is bound to refuse it.
 * @param {Waiting & {kind: "write" | "strike"}} item @param {(Line | undefined)[]} lines
 */
function apply(item, lines) {
  const line = lines[item.number];
  if (line && line.entry_id === item.entry_id) {
    if (item.kind === "strike") lines[item.number] = { ...line, struck: true };
    return true;
  }
  if (item.kind !== "write" || item.replaces !== line?.entry_id || item.number > lines.length) return false;
  lines[item.number] = { entry_id: item.entry_id, entry: item.entry, struck: false, corrected: !!line };
  return true;
}

/** @param {Match} match @param {(Line | undefined)[]} lines */
export function replayed({ rules, players, first_dealer }, [paper, ...deals]) {
  const totals = paper?.struck ? undefined : paper?.entry.totals;
  return replay(rules, players.length, /** @type {Line[]} */ (deals), totals, first_dealer);
}

/** @param {Match} match @param {(Line | undefined)[]} lines @param {boolean} isVoid @returns {Match} */
function derive(match, lines, isVoid) {
  const { score, deals, turn, leader, ...outcome } = replayed(match, lines);
  const winner = isVoid ? null : outcome.winner;
  const open = !isVoid && winner === null;
  const [paper] = lines;
  return {
    ...match,
    status: isVoid ? "void" : open ? "playing" : "finished",
    sides: score.totals.map((total, side) => ({
      players: match.players.filter((_, seat) => seat % score.totals.length === side).map(({ id }) => id),
      total,
      left: score.left.includes(side),
    })),
    dealer: open ? match.players[turn].id : null,
    leader: open ? match.players[leader].id : null,
    winner,
    deals,
    result: paper ? { ...paper, totals: paper.entry.totals ?? [] } : null,
    payouts: match.payouts && (winner === null ? [] : payouts(match, score.totals, winner)),
  };
}

/**
 * The same seats and terms on a clean sheet, with the deal going on round the table.
 * @param {Match} match @param {string} id
 */
export function rematch(match, id) {
  const { turn } = replayed(match, linesOf(match));
  const started_at = new Date().toISOString();
  return derive(
    {
      ...match,
      id,
      first_dealer: turn,
      started_at,
      version: 0,
      next_match: null,
      dues: null,
      table_key: null,
    },
    [undefined],
    false,
  );
}
