// One loop that sends each match's queue in order and, when there is nothing to send, asks after
// whatever is on show. It only reports to the outbox what the server said.
import { isPocket } from "../common/app.js";
import { ask, connection } from "../common/server.js";
import { Watcher } from "../common/watching.js";
import { fits, isDone, linesOf, withActions } from "./lines.js";
import * as outbox from "./outbox.js";
import { nextToSend } from "./projection.js";
import { requestFor } from "./requests.js";
import { isMember } from "./roles.js";
import { foundingKey, keepNote, note } from "./storage.js";

/** The server's reason for no longer showing us a match, by its id. @type {Map<string, string>} */
export const denials = new Map();

const watcher = new Watcher();

/** Something new is in the outbox, or on show. */
export const nudge = watcher.nudge;

/** @typedef {import("../common/watching.js").How} How */
/** @typedef {(how: How) => Promise<import("../common/watching.js").Heard>} Look */

/** Tabs have no lock between them, so a hidden one leaves the outbox to the one that is in use. */
let isAnotherTabInUse = false;

/** @param {() => void} render @param {Look} [look] */
export async function keepInSync(render, look) {
  document.addEventListener("visibilitychange", () => (isAnotherTabInUse = false));
  outbox.onChange(() => {
    isAnotherTabInUse = document.hidden;
    if (oldestToSend()) nudge();
    render();
  });
  // This page may have been opened by a new link.
  for (const { match } of outbox.allWaiting()) outbox.receive(match.id, { type: "admitted" });
  if (!isPocket) findLost().then(render);
  for (;;) {
    watcher.begin();
    const next = oldestToSend();
    if (next) await (isPocket ? keep(next) : send(next));
    else if (look && !isPocket) await watcher.look(look);
    render();
    const mayGoOn = next ? !connection.down : oldestToSend();
    if (!mayGoOn) await watcher.pause();
  }
}

/** @typedef {{match: Match, item: Item}} Outgoing */

/** An item that waits for a person holds up its own match, and no other. @returns {Outgoing | undefined} */
function oldestToSend() {
  if (isAnotherTabInUse) return undefined;
  for (const stored of outbox.allWaiting().reverse()) {
    const item = nextToSend(stored);
    if (item) return { match: stored.match, item };
  }
}

/** The pocket site is its own server. @param {Outgoing} next */
function keep({ match, item }) {
  const [{ action }, lines] = [item, linesOf(match)];
  if ("number" in action && !fits(action, lines) && !isDone(action, lines)) {
    const problem = {
      code: "deal_conflict",
      detail: gettext("Someone has changed this line in the meantime."),
    };
    return outbox.receive(match.id, { type: "refused", item, status: 409, problem });
  }
  const after = { ...withActions(match, [action]), version: match.version + 1 };
  outbox.receive(match.id, { type: "accepted", item, match: after });
}

/** @param {Outgoing} next */
async function send({ match, item }) {
  const { action } = item;
  const { method, path, body } = requestFor(match.id, item);
  const needsClub = action.kind === "start" && !action.club;
  const answer = await (needsClub ? findClub(match.currency.code) : ask(method, path, body));
  if (!answer || isAnotherTabInUse) return;
  if (!answer.ok)
    outbox.receive(match.id, { type: "refused", item, status: answer.status, problem: answer.body });
  else if (!needsClub) outbox.receive(match.id, { type: "accepted", item, match: answer.body });
}

/** @param {string} currency */
async function findClub(currency) {
  const time_zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const answer = await ask("POST", "my-games", { key: foundingKey(currency), currency, time_zone });
  if (!answer?.ok) return answer;
  for (const { match } of outbox.allWaiting()) {
    if (match.currency.code === currency)
      outbox.receive(match.id, { type: "clubFound", club: answer.body.id });
  }
  keepNote("founding", null); // the key is in a cookie now, out of any script's reach
  await fetchHome();
  return answer;
}

/** @param {string} id @param {Partial<How>} [how] @returns {ReturnType<Look>} */
export async function poll(id, how = {}) {
  const before = outbox.stored(id);
  const headers = { ...how.headers, ...(before?.etag && { "If-None-Match": before.etag }) };
  const answer = await ask("GET", `matches/${id}`, undefined, { ...how, headers });
  // If this was beside the loop, its held request must not keep it from seeing the server come back.
  if (!answer && !how.signal) nudge();
  if (!answer) return "unheard";
  const oldDenial = denials.get(id);
  if (answer.status >= 400) denials.set(id, answer.body.detail);
  else denials.delete(id);
  // A link that works again turns "no link" into "no such match", if its start is still to be sent.
  if (oldDenial && oldDenial !== denials.get(id)) outbox.receive(id, { type: "admitted" });
  if (answer.ok) outbox.hear(answer.body, { etag: answer.etag, askedAt: before?.match.version });
  if (answer.status === 404 && (await fetchHome()) && mayStartAgain(id))
    outbox.receive(id, { type: "missing" });
  return answer.wasHeld ? "held" : "answered";
}

/** Only a phone knows what a restored server lacks, and only by asking after each match. */
async function findLost() {
  const [club, checked] = [note("club"), note("restores")];
  const isNewlyRestored = club?.restored_at && club.restored_at !== checked?.[club.id];
  for (const { match, queue, known } of outbox.allStored()) {
    const isScoredHere = match.version > 0 && known.length > 0;
    const mayBeLost = isNewlyRestored && isScoredHere && match.club === club.id;
    // Another phone, or a later copy, may have brought it back.
    const mayBeBack = queue.some(({ state }) => state.tag === "lost");
    if (mayBeLost || mayBeBack) await poll(match.id);
    if (connection.down) return;
  }
  if (isNewlyRestored) keepNote("restores", { ...checked, [club.id]: `${club.restored_at}` });
}

/** Whether it is a friendly of one of our clubs, which the server once had. @param {string} id */
function mayStartAgain(id) {
  const match = outbox.stored(id)?.match;
  if (!match?.version || match.tournament || !isMember(match)) return false;
  return Boolean(note("clubs")?.some((club) => club.id === match.club));
}

/** What the server says there is to carry on with, once it has been asked. */
export const home = {
  matches: /** @type {string[] | undefined} */ (undefined),
  /** The tournaments where this browser is a guest. */
  venues: /** @type {Home["venues"]} */ ([]),
};

/** @param {number} [patience] */
export async function fetchHome(patience) {
  const answer = await ask("GET", "home", undefined, { patience });
  if (answer?.ok) keepHome(answer.body);
  return Boolean(answer?.ok);
}

/** @param {Home} shown */
export function keepHome({ clubs, club, matches, venues }) {
  keepNote("clubs", clubs);
  keepNote("club", club);
  for (const match of matches) outbox.hear(match);
  home.matches = matches.map(({ id }) => id);
  home.venues = venues;
}
