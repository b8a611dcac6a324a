// The one owner of the matches on this phone. Each is stored whole, in one write, and is changed
// only by handing an event to the reducer in `queue.js`.
import { isPocket } from "../common/app.js";
import { now } from "../common/clock.js";
import { newId } from "./ids.js";
import { asActions, startOf } from "./lines.js";
import { project } from "./projection.js";
import { reduce } from "./queue.js";
import * as storage from "./storage.js";
import { upgrade } from "./upgrade.js";

const PREFIX = "match.";
const MATCHES_KEPT = isPocket ? Infinity : 60;

/** What the server said while the phone had no room. It can be asked again. @type {Map<string, Stored>} */
const unstored = new Map();

/** @param {string} id @returns {Stored | null} */
export const stored = (id) => unstored.get(id) ?? storage.read(PREFIX + id);

/** @returns {Stored[]} the latest match first */
export function allStored() {
  const ids = new Set([...storage.namesAfter(PREFIX), ...unstored.keys()]);
  return [...ids]
    .flatMap((id) => stored(id) ?? [])
    .sort((a, b) => Date.parse(b.match.started_at) - Date.parse(a.match.started_at));
}

/** Those that the server has not heard all of. */
export const allWaiting = () => allStored().filter(({ queue }) => queue.length);

/** With what is waiting written in, the latest first. */
export const allMatches = () => allStored().map((each) => project(each).match);

/** @param {() => void} listener for a change made in another tab */
export const onChange = (listener) => storage.onWrite(PREFIX, listener);

/** Says whether there was room. @param {Stored} value */
function save(value) {
  const isSaved = storage.write(PREFIX + value.match.id, value);
  if (isSaved) unstored.delete(value.match.id);
  return isSaved;
}

/** For what a person does. If there is no room it says so, and nothing changes. @param {string} id @param {QueueEvent} event */
export function dispatch(id, event) {
  const before = stored(id);
  if (!before) return false;
  const after = reduce(before, event);
  // With its start discarded, a match exists nowhere.
  if (!after.match.version && !after.queue.length) drop(id);
  else if (!save(after)) return false;
  return true;
}

/** For what the server says, which a full phone still shows. @param {string} id @param {QueueEvent} event */
export function receive(id, event) {
  const before = stored(id);
  if (before) keep(reduce(before, event));
}

/** @param {Match} match @param {{etag?: string, askedAt?: number}} [request] */
export function hear(match, request) {
  if (!stored(match.id)) dropOldest();
  const before = stored(match.id) ?? { match, queue: [], known: [] };
  keep(reduce({ ...before, seen: Date.now() }, { type: "heard", match, ...request }));
}

/** What has not changed is not written, so that it cannot cross another tab's write. @param {Stored} value */
function keep(value) {
  if (JSON.stringify(value) === JSON.stringify(stored(value.match.id))) return;
  if (!save(value)) unstored.set(value.match.id, value);
}

/** The event for an action that is done now. @param {Action} action @param {number} [begun] @returns {QueueEvent} */
export function recording(action, begun) {
  const dated = "number" in action ? { played_at: new Date(now()).toISOString(), ...action } : action;
  return { type: "recorded", id: newId(), action: dated, now: now(), begun };
}

/** Says whether there was room. @param {Match} match that no server has heard of @param {string} [follows] */
export function add(match, follows) {
  dropOldest();
  const blank = { match, queue: [], known: [], seen: Date.now(), history: isPocket ? [] : undefined };
  return save(reduce(blank, recording(startOf(match, follows))));
}

/** All that would write a match on another server, oldest first. @param {string} id @returns {Action[]} */
export function actionsOf(id) {
  const { match, history, queue } = /** @type {Stored} */ (stored(id));
  return [...(history ?? asActions(match)), ...queue.map(({ action }) => action)];
}

/** Never one with something waiting. @param {(match: Match) => boolean} isUnwanted */
export function forget(isUnwanted) {
  for (const { match, queue } of allStored()) if (!queue.length && isUnwanted(match)) drop(match.id);
}

function dropOldest() {
  const latestSeenFirst = allStored().sort((a, b) => b.seen - a.seen);
  const oldest = latestSeenFirst.slice(MATCHES_KEPT).map(({ match }) => match.id);
  forget(({ id }) => oldest.includes(id));
}

/** @param {string} id */
function drop(id) {
  unstored.delete(id);
  storage.remove(PREFIX + id);
  storage.forgetDrafts(id);
}

upgrade({ stored, save });
