// One loop that sends the outbox in order and, when it is empty, asks after whatever is on show.
import { isPocket } from "../common/app.js";
import { ask, connection } from "../common/server.js";
import { Watcher } from "../common/watching.js";
import { after, apply, isHeld, linesOf } from "./outlook.js";
import { refuse, retry } from "./refused.js";
import { accept, offerWhole } from "./restored.js";
import { makeWay } from "./rivals.js";
import * as storage from "./storage.js";

/** The server's reason for no longer showing us a match, by its id. @type {Map<string, string>} */
export const denials = new Map();

const watcher = new Watcher();

/** Something new is in the outbox, or on show. */
export const nudge = watcher.nudge;

/** @typedef {import("../common/watching.js").How} How */
/** @typedef {(how: How) => Promise<import("../common/watching.js").Heard>} Look */

/** @param {() => void} redraw @param {Look} [look] */
export async function keepInSync(redraw, look) {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith("konchinka-holding")) return;
    if (nextToSend()) nudge();
    redraw();
  });
  for (;;) {
    watcher.begin();
    const item = nextToSend();
    // With no room on the phone nothing can be rewritten, and it is all tried again later.
    const isDone = await step(item, look).then(
      () => (item ? !connection.down : nextToSend()),
      () => false,
    );
    redraw();
    if (!isDone) await watcher.pause();
  }
}

/** @param {Waiting | undefined} item @param {Look} [look] */
async function step(item, look) {
  if (item) await (isPocket ? keep(item) : send(item));
  else if (look && !isPocket) await watcher.look(look);
  makeWay();
}

/** An entry that waits for a person holds up the rest of its own match, and no other. */
function nextToSend() {
  const held = new Set();
  return storage.outbox().find((item) => (isHeld(item) ? !held.add(item.match) : !held.has(item.match)));
}

/** The pocket site is its own server. @param {Waiting} item */
function keep(item) {
  const match = storage.sheet(item.match)?.match;
  if (match && "number" in item && !apply(item, linesOf(match))) {
    const detail = gettext("Someone has changed this line in the meantime.");
    return refuse(item, { status: 409, code: "deal_conflict", detail });
  }
  if (match) storage.keepForGood({ ...after(match, [item]), version: match.version + 1 }, item);
  storage.dequeue(item);
}

/** @param {Waiting} item */
async function send(item) {
  const isHomeless = item.kind === "start" && !item.club;
  const answer = await (isHomeless ? findClub(item.currency ?? "RUB") : ask(...requestFor(item)));
  if (!answer || !storage.isUnchanged(item) || (isHomeless && answer.ok)) return;
  if (answer.ok) {
    accept(answer.body);
    storage.dequeue(item);
  } else {
    const { match, ...reason } = answer.body;
    refuse(item, { ...reason, status: answer.status });
    if (match) accept(match);
  }
}

/** @param {string} currency */
async function findClub(currency) {
  const time_zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const answer = await ask("POST", "my-games", { key: storage.foundingKey(currency), currency, time_zone });
  if (!answer?.ok) return answer;
  for (const item of storage.outbox()) {
    if (item.kind === "start" && !item.club && item.currency === currency)
      storage.rewrite({ ...item, club: answer.body.id });
  }
  storage.keepNote("founding", null); // the key is in a cookie now, out of any script's reach
  await fetchHome();
  return answer;
}

/** @param {Waiting} item @returns {[string, string, object?]} */
function requestFor(item) {
  const match = `matches/${item.match}`;
  if (item.kind === "start") return ["POST", `clubs/${item.club}/matches`, item.body];
  if (!("number" in item)) return [item.kind === "void" ? "PUT" : "DELETE", `${match}/void`];
  const { number, entry_id, played_at, revives } = item;
  const line = `${match}/${number ? `deals/${number}` : "result"}`;
  // Only a change can reseat another table, and then its writer is asked first.
  const agreed = { ...(item.void && { void: `${item.void}` }), ask: "true" };
  if (item.kind === "strike")
    return [
      "DELETE",
      `${line}?${new URLSearchParams({ entry_id, ...(played_at && { played_at }), ...agreed })}`,
    ];
  const query = item.replaces || item.void ? `?${new URLSearchParams(agreed)}` : "";
  return ["PUT", line + query, { entry_id, replaces: item.replaces, revives, played_at, ...item.entry }];
}

/** @param {string} id @param {Partial<How>} [how] @returns {ReturnType<Look>} */
export async function poll(id, how = {}) {
  const before = storage.sheet(id);
  const headers = { ...how.headers, ...(before?.etag && { "If-None-Match": before.etag }) };
  const answer = await ask("GET", `matches/${id}`, undefined, { ...how, headers });
  if (!answer) return "unheard";
  const wasDenied = denials.get(id);
  denials.set(id, answer.status >= 400 ? answer.body.detail : "");
  if (answer.status === 404 && (await fetchHome())) offerWhole(id);
  if (answer.status < 400 && wasDenied) sendAgainIfLetIn(id);
  // If another tab has heard something meanwhile, this answer may be the older.
  const isLatest = storage.sheet(id)?.match.version === before?.match.version;
  if (answer.ok && (isLatest || answer.body.version >= (storage.sheet(id)?.match.version ?? 0)))
    accept(answer.body, answer.etag);
  return answer.wasHeld ? "held" : "answered";
}

/** A link that was revoked has been replaced, or a lost club restored. @param {string} id */
export function sendAgainIfLetIn(id) {
  for (const item of storage.outbox(id)) if ([401, 403, 404].includes(item.refusal?.status ?? 0)) retry(item);
}

/** The matches that the server says are there to carry on with, once it has been asked. */
export const home = { matches: /** @type {string[] | undefined} */ (undefined) };

/** @param {number} [patience] */
export async function fetchHome(patience) {
  const answer = await ask("GET", "home", undefined, { patience });
  if (answer?.ok) keepHome(answer.body);
  return Boolean(answer?.ok);
}

/** @param {Home} shown */
export function keepHome({ clubs, club, matches }) {
  storage.keepNote("clubs", clubs);
  storage.keepNote("club", club);
  for (const match of matches) accept(match);
  home.matches = matches.map(({ id }) => id);
}
