// A match as this phone sees it: the server's last word, with what is still waiting written on top.
import { payouts, points, replay } from "./rules.js";
import { outbox, sheet } from "./storage.js";

/** @param {string} id @returns {Match | undefined} */
export function outlook(id, waiting = outbox(id)) {
  const match = sheet(id)?.match;
  if (!match || !waiting.length) return match;
  const held = waiting.findIndex((item) => item.refusal || rivalOf(item, match));
  return after(match, held < 0 ? waiting : waiting.slice(0, held));
}

/** @param {Match} match @param {Action[]} actions of which those that the server would refuse are passed over */
export function after(match, actions) {
  const lines = linesOf(match);
  let isVoid = match.status === "void";
  for (const action of actions) {
    if ("number" in action) apply(action, lines);
    if (action.kind === "void" || action.kind === "restore") isVoid = action.kind === "void";
  }
  return derive(match, lines, isVoid);
}

/** @param {Match} match @returns {(Line | undefined)[]} by number; totals from paper are line 0 */
export function linesOf({ result, deals }) {
  if (!result) return [undefined, ...deals];
  const { totals, stopped, left, entry_id, struck, corrected } = result;
  return [{ entry_id, struck, corrected, entry: { totals, stopped, left } }, ...deals];
}

/**
 * The line that a person must compare a waiting deal with: one with the same points, if any.
 * @param {Waiting} item @param {Match} match
 */
export function rivalOf(item, match) {
  const standing = match.deals.filter(({ number, struck }) => !struck && item.rivals?.includes(number));
  return standing.find((deal) => isAlike(item, deal, match)) ?? standing[0];
}

/** @param {Action} action @param {Deal} deal @param {Match} match */
export function isAlike(action, deal, { rules, sides }) {
  const blank = { rules, totals: sides.map(() => 0), left: [] };
  return action.kind === "write" && `${points(action.entry, blank)}` === `${deal.points}`;
}

/** Whether it waits for a person. @param {Waiting} item */
export function isHeld(item) {
  const match = item.rivals && sheet(item.match)?.match;
  return Boolean(item.refusal || (match && rivalOf(item, match)));
}

/**
 * False if the server is bound to refuse it.
 * @param {Action & {kind: "write" | "strike"}} action @param {(Line | undefined)[]} lines
 */
export function apply(action, lines) {
  const { number, entry_id, played_at: changed_at } = action;
  const line = lines[number];
  if (line && line.entry_id === entry_id) {
    if (action.kind === "strike") lines[number] = { ...line, struck: true, counted: undefined, changed_at };
    return true;
  }
  if (action.kind !== "write" || action.replaces !== line?.entry_id || number > lines.length) return false;
  lines[number] = { entry_id, entry: action.entry, struck: false, corrected: !!line, changed_at };
  return true;
}

/** @param {Match} match @param {(Line | undefined)[]} lines */
export function replayed({ rules, players, first_dealer }, [paper, ...deals]) {
  const totals = paper?.struck ? undefined : paper?.entry;
  return replay(rules, players.length, /** @type {Line[]} */ (deals), totals, first_dealer);
}

/** @param {Match} match @param {(Line | undefined)[]} lines @param {boolean} isVoid @returns {Match} */
export function derive(match, lines, isVoid) {
  const { score, deals, turn, leader, par, ...outcome } = replayed(match, lines);
  const { winner, ending } = isVoid ? { winner: null, ending: null } : outcome;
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
    ending,
    par,
    deals,
    result: paper ? { totals: [], stopped: false, left: [], ...paper, ...paper.entry } : null,
    payouts: match.payouts && (winner === null ? [] : payouts(match, score.totals, winner, par)),
  };
}
