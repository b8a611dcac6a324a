// What the phone shows: the server's last word with the queue replayed on top. Computed, never stored.
import { possibleDuplicate } from "./duplicates.js";
import { apply, isNewLine, linesOf, replayed, withActions } from "./lines.js";

/** The match on show, and the first item that waits for a person. @param {Stored} stored */
export function project({ match, queue }) {
  const holds = holdsOf(match, queue);
  const hidden = holds.findIndex((hold) => hold && !staysOnShow(hold));
  const actions = queue.slice(0, hidden < 0 ? queue.length : hidden).map(({ action }) => action);
  let hold = holds.find(Boolean);
  // Late deals are dealt with together, so first each must be known not to be on the sheet already.
  if (hold?.tag === "late") hold = holds.find((each) => each?.tag === "duplicate") ?? hold;
  return { match: actions.length ? withActions(match, actions) : match, hold };
}

/** Items go in order, so one that waits for a person holds up the rest. @param {Stored} stored */
export function nextToSend({ match, queue }) {
  const [hold] = holdsOf(match, queue.slice(0, 1));
  return hold ? undefined : queue.at(0);
}

/** Nothing speaks against the score itself, and this phone has the only copy. @param {Hold} hold */
const staysOnShow = ({ tag, item }) => tag === "denied" || tag === "lost" || item.action.kind === "start";

/** @param {Match} match @param {Item[]} queue @returns {(Hold | undefined)[]} one for each item */
function holdsOf(match, queue) {
  let lines = linesOf(match);
  return queue.map((item) => {
    const hold = holdOf(item, match, lines);
    lines = apply(lines, item.action);
    return hold;
  });
}

/** @param {Item} item @param {Match} match @param {Lines} lines @returns {Hold | undefined} */
function holdOf(item, match, lines) {
  const { state, action } = item;
  if (state.tag !== "ready") return { ...state, item };
  if (!isNewLine(action) || match.status === "void") return undefined;
  const line = possibleDuplicate(item, match, lines);
  if (line) return { tag: "duplicate", item, line };
  if (replayed(match, lines).winner !== null) return { tag: "late", item };
}

/** The last word on each line that only this phone has. @param {Stored} stored */
export function unsentLines({ match, queue }) {
  const had = linesOf(match);
  const lines = queue.map(({ action }) => action).reduce(apply, had);
  return lines.flatMap((line, number) => (line && !line.struck && !had[number] ? { ...line, number } : []));
}
