// The reducer for one match on a phone: the server's last word, and the queue of what it has yet to
// accept. Everything that happens to either is an event here. It is pure, and `outbox.js` stores it.
import { distinctLines, mereCorrections, revisionOf, scoresAlike } from "./duplicates.js";
import { makeRoom } from "./late.js";
import { apply, blankMatch, isDone, isNewLine, linesOf, withActions } from "./lines.js";
import { nextToSend, project } from "./projection.js";
import { lostFrom, wholeOf } from "./restored.js";

const REVISIONS_KEPT = 40;

/** @type {State} */
const READY = { tag: "ready" };

/** @param {Stored} stored @param {QueueEvent} event @returns {Stored} */
export const reduce = (stored, event) => rebase(handle(stored, event));

/** @param {Stored} stored @param {QueueEvent} event @returns {Stored} */
function handle(stored, event) {
  switch (event.type) {
    case "recorded":
      return recorded(stored, event);
    case "heard":
      return heard(stored, event);
    case "accepted":
      return accepted(stored, event);
    case "refused":
      return refused(stored, event);
    case "missing":
      return offerAgain(
        { ...stored, match: blankMatch(stored.match), etag: undefined },
        wholeOf(stored.match),
      );
    case "admitted":
      return change(stored, (item) => (item.state.tag === "denied" ? { ...item, state: READY } : item));
    case "clubFound":
      return change(stored, (item) => inClub(item, event.club));
    case "rematched":
      return { ...stored, match: { ...stored.match, next_match: event.next } };
    case "discarded":
      return without(stored, event.ids);
    case "retried":
      return change(stored, (item) => (event.ids.includes(item.id) ? { ...item, state: READY } : item));
    case "answered":
      return answered(stored, event);
  }
}

/** @param {Stored} stored @param {EventOf<"recorded">} event */
function recorded(stored, { id, action, now, begun }) {
  /** @type {Item} */
  const item = { id, action, state: READY };
  if (isNewLine(action)) item.differsFrom = distinctLines(stored, action, { now, begun });
  const after = { ...stored, queue: [...stored.queue, item] };
  if (!("number" in action)) return after;
  return knowing(after, { entry_id: action.entry_id, struck: action.kind === "strike" });
}

/**
 * An older version may just be a late answer. But if nothing else has been heard since it was
 * asked for, the server has been restored from a copy.
 * @param {Stored} stored @param {Omit<EventOf<"heard">, "type">} event
 */
function heard(stored, { match, etag, askedAt }) {
  const old = stored.match;
  if (match.version < old.version && askedAt !== old.version) return stored;
  const aware = mereCorrections(stored, match).reduce(knowing, stored);
  return offerAgain({ ...aware, match, etag }, match.may_score ? lostFrom(old, match) : []);
}

/** Ahead of what was written since, which may have been refused for want of them. @param {Stored} stored @param {Action[]} lost */
function offerAgain(stored, lost) {
  if (!lost.length) return stored;
  const gone = lost.filter(isNewLine).map(({ number }) => number);
  const firstGone = Math.min(...gone);
  const intact = stored.match.deals.map(({ number }) => number).filter((number) => number < firstGone);
  /** @type {Item[]} */
  const items = lost.map((action) => ({
    id: `lost ${idOf(action)}`,
    action,
    state: { tag: "lost" },
    differsFrom: isNewLine(action) ? intact : undefined,
  }));
  const since = stored.queue.map((item) => ({
    ...item,
    state: item.state.tag === "lost" ? item.state : READY,
    differsFrom: item.differsFrom?.filter((number) => number < firstGone),
  }));
  return { ...stored, queue: [...items, ...since] };
}

/** @param {Stored} stored @param {EventOf<"accepted">} event */
function accepted(stored, { item, match }) {
  // Another tab, or the sheet itself, may have said so first.
  if (!stored.queue.some(({ id }) => id === item.id)) return heard(stored, { match });
  const after = heard(delivered(stored, item), { match });
  return after.history ? { ...after, history: [...after.history, item.action] } : after;
}

/** Our later deals are not the one that has just gone in. @param {Stored} stored @param {Item} item */
function delivered(stored, { id, action }) {
  const after = without(stored, [id]);
  return isNewLine(action) ? change(after, (item) => differing(item, action.number)) : after;
}

/** @param {Stored} stored @param {EventOf<"refused">} event */
function refused(stored, { item, status, problem }) {
  const after = problem.match ? rebase(heard(stored, { match: problem.match })) : stored;
  // The sheet that came with it may have moved the item to another line, or raised a question.
  if (JSON.stringify(nextToSend(after)) !== JSON.stringify(item)) return after;
  return replace(after, { ...item, state: stateAfter(status, problem) });
}

/** @param {number} status @param {Problem} problem @returns {State} */
function stateAfter(status, { code, detail, repeat_with, take_back }) {
  if (repeat_with) return { tag: "asked", code, detail, repeat_with, take_back };
  if ([401, 403, 404].includes(status)) return { tag: "denied", detail };
  return { tag: "refused", status, code, detail };
}

/** An answer to a question that no longer stands changes nothing. @param {Stored} stored @param {EventOf<"answered">} event */
function answered(stored, { id, line, answer }) {
  const { hold } = project(stored);
  if (hold?.item.id !== id) return stored;
  const { item } = hold;
  if (hold.tag === "asked" && answer.is === "yes")
    return replace(stored, { ...item, state: { tag: "ready", confirmed: hold.repeat_with } });
  if (hold.tag === "late" && answer.is === "before") return putBefore(stored, item);
  if (hold.tag === "duplicate" && hold.line.entry_id === line) return compared(stored, hold, answer);
  if (hold.tag === "refused" && answer.is === "mended")
    return replace(stored, rewritten(item, { entry: answer.entry }));
  const theirs = linesOf(stored.match).find((each) => each && each.entry_id === line);
  if (hold.tag === "refused" && answer.is === "mine" && theirs)
    return replace(stored, overruling(item, theirs));
  return stored;
}

/** @param {Stored} stored @param {Hold & {tag: "duplicate"}} hold @param {Answer} answer */
function compared(stored, { item, line }, answer) {
  if (answer.is === "another") {
    // Our later deals are still compared with it, if they scored the same.
    const isSettled = (/** @type {Item} */ each) =>
      each === item || !scoresAlike(each.action, line, stored.match);
    return change(stored, (each) => (isSettled(each) ? differing(each, line.number) : each));
  }
  const settled = change(stored, (each) => differing(each, line.number));
  if (answer.is === "same") return knowing(without(settled, [item.id]), line);
  return answer.is === "mine" ? replace(settled, overruling(item, line)) : stored;
}

/** Ours replaces, or strikes out, what that line holds now. @param {Item} item @param {Line} line */
function overruling(item, { entry_id, struck }) {
  return rewritten(
    item,
    item.action.kind === "strike" ? { entry_id } : { replaces: entry_id, revives: struck },
  );
}

/** @param {Stored} stored @param {Item} firstLate */
function putBefore(stored, firstLate) {
  const { match, queue } = stored;
  const at = queue.indexOf(firstLate);
  const [earlier, late] = [queue.slice(0, at), queue.slice(at)];
  const plan = makeRoom(withActions(match, earlier.map(actionOf)), late.map(actionOf));
  if (!plan) return stored;
  const { strike, copy } = plan;
  /** @type {Item[]} */
  const items = [...earlier, { id: idOf(strike), action: strike, state: READY }, ...late];
  const after = knowing({ ...stored, queue: items }, { entry_id: strike.entry_id, struck: true });
  if (!copy) return after;
  const differsFrom = match.deals.map(({ number }) => number).filter((number) => number !== strike.number);
  const moved = { id: idOf(copy), action: copy, state: READY, differsFrom };
  return knowing({ ...after, queue: [...items, moved] }, { entry_id: copy.entry_id, struck: false });
}

/** After every event, the queue is fitted to the sheet as it now is. @param {Stored} stored @returns {Stored} */
export function rebase(stored) {
  let lines = linesOf(stored.match);
  const unsent = stored.queue.reduce(withoutIfDone, stored);
  const placed = change(unsent, (item) => {
    const moved = place(item, lines);
    lines = apply(lines, moved.action);
    return moved;
  });
  const folded = fold(placed);
  return folded ? rebase(folded) : placed;
}

/** Its answer was lost, or another phone has done the same. @param {Stored} stored @param {Item} item */
function withoutIfDone(stored, item) {
  const { action } = item;
  if (action.kind === "start") return stored.match.version > 0 ? without(stored, [item.id]) : stored;
  const lines = linesOf(stored.match);
  if (!("number" in action) || !isDone(action, lines)) return stored;
  const number = lines.findIndex((line) => line?.entry_id === action.entry_id);
  return delivered(stored, { ...item, action: { ...action, number } });
}

/** A deal takes the first free line, and a change follows the entry that it changes. @param {Item} item @param {Lines} lines */
function place(item, lines) {
  const { action, differsFrom } = item;
  if (!("number" in action)) return item;
  const target = action.kind === "strike" ? action.entry_id : action.replaces;
  const number = lines.findIndex((line) => line && line.entry_id === target);
  const isTargetGone = number < 0 || lines[number]?.struck;
  // A deal that was to correct its duplicate is a deal again if that has changed meanwhile.
  if (differsFrom && isTargetGone && target)
    return rewritten(item, { number: lines.length, replaces: undefined });
  if (differsFrom && !target) return renumbered(item, lines.length);
  return number < 0 ? item : renumbered(item, number);
}

/** A refusal was of the old number, so it no longer stands. @param {Item} item @param {number} number */
function renumbered(item, number) {
  if ("number" in item.action && item.action.number === number) return item;
  const moved = rewritten(item, { number });
  return item.state.tag === "refused" ? moved : { ...moved, state: item.state };
}

/**
 * If the entry in question has since been corrected or undone on this phone, only the last word is
 * worth asking about. Gives nothing if there is no more to fold.
 * @param {Stored} stored
 */
function fold(stored) {
  const { hold } = project(stored);
  if (!hold || hold.tag === "lost" || hold.tag === "denied") return undefined;
  const { item } = hold;
  const first = item.action;
  if (first.kind !== "write") return undefined;
  const next = stored.queue.find(({ action }) => changes(action, first));
  if (!next || !("number" in next.action)) return undefined;
  const rest = without(stored, [next.id]);
  const { entry_id } = next.action;
  if (next.action.kind === "write")
    return replace(rest, rewritten(item, { entry_id, entry: next.action.entry }));
  // It was struck out. If it was then brought back, that takes its place.
  const revival = rest.queue.find(({ action }) => changes(action, first));
  if (revival) return rest;
  if (item.differsFrom || !first.replaces) return without(rest, [item.id]);
  const action = { ...next.action, entry_id: first.replaces };
  return replace(rest, { ...item, action, state: READY });
}

/** @param {Action} action @param {Write} write */
function changes(action, { entry_id }) {
  if (action.kind === "strike") return action.entry_id === entry_id;
  return action.kind === "write" && action.replaces === entry_id;
}

/** @param {Item} item @param {string} club @returns {Item} */
function inClub(item, club) {
  const { action } = item;
  return action.kind === "start" && !action.club ? { ...item, action: { ...action, club } } : item;
}

/** @param {Item} item @param {number} number @returns {Item} */
const differing = (item, number) =>
  item.differsFrom ? { ...item, differsFrom: [...item.differsFrom, number] } : item;

/** @param {Item} item @param {Partial<Omit<Write, "kind">>} fields @returns {Item} */
const rewritten = (item, fields) => ({ ...item, action: { ...item.action, ...fields }, state: READY });

/** That line is no news to this phone. @param {Stored} stored @param {Pick<Line, "entry_id" | "struck">} line */
const knowing = (stored, line) => ({
  ...stored,
  known: [...stored.known, revisionOf(line)].slice(-REVISIONS_KEPT),
});

/** @param {Stored} stored @param {(item: Item) => Item} each @returns {Stored} */
const change = (stored, each) => ({ ...stored, queue: stored.queue.map((item) => each(item)) });

/** @param {Stored} stored @param {Item} item */
const replace = (stored, item) => change(stored, (each) => (each.id === item.id ? item : each));

/** @param {Stored} stored @param {string[]} ids @returns {Stored} */
const without = (stored, ids) => ({ ...stored, queue: stored.queue.filter(({ id }) => !ids.includes(id)) });

/** @param {Item} item */
const actionOf = ({ action }) => action;

/** For an item that no person recorded. @param {Action} action */
const idOf = (action) => ("entry_id" in action ? `${action.kind} ${action.entry_id}` : action.kind);
