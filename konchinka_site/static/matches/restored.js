// A server that was restored from a copy may lack what this phone has seen it accept. All pure.
import { asActions, isDone, linesOf, startOf } from "./lines.js";

/**
 * What would bring `match` back to `old`. A line is never erased, and is replaced only by a correction.
 * @param {Match} old @param {Match} match @returns {Action[]}
 */
export function lostFrom(old, match) {
  const [then, now] = [linesOf(old), linesOf(match)];
  return asActions(old).flatMap((action) => {
    const [ours, theirs] = [then[action.number], now[action.number]];
    if (isDone(action, now)) return [];
    if (theirs?.entry_id === action.entry_id) return ours?.struck ? action : [];
    const isCorrection = theirs && ours?.corrected && (!theirs.corrected || match.version < old.version);
    if (!isCorrection) return theirs?.corrected ? [] : action;
    if (action.kind === "strike") return action;
    return { ...action, replaces: theirs.entry_id, revives: theirs.struck };
  });
}

/** For a server that has lost the match itself. @param {Match} match @returns {Action[]} */
export function wholeOf(match) {
  const actions = [startOf(match), ...asActions(match)];
  return match.status === "void" ? [...actions, { kind: "void" }] : actions;
}
