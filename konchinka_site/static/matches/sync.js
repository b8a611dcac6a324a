// One loop that sends the outbox in order and, when it is empty, polls the match on show.
// Only the server's own answer counts: `navigator.onLine` stays true when the laptop is off.
import { refuse } from "./refused.js";
import { dequeue, isUnchanged, keepSheet, outbox, sheet } from "./storage.js";

const PAUSE_MS = 1500;
const PATIENCE_MS = 8000;

/** `denied` holds the server's reason for no longer showing us the match. */
export const connection = { down: false, denied: "" };

let wake = () => {};

/** Something new is in the outbox. */
export const nudge = () => wake();

/**
 * @param {() => void} redraw
 * @param {() => string | undefined} watched the id of the match to poll
 */
export async function keepInSync(redraw, watched = () => undefined) {
  addEventListener("online", nudge);
  addEventListener("storage", redraw);
  document.addEventListener("visibilitychange", nudge);
  for (;;) {
    const item = nextToSend();
    const id = watched();
    if (item) await send(item);
    else if (id && !document.hidden) await poll(id);
    redraw();
    if (!nextToSend() || (item && connection.down)) await pause();
  }
}

function pause() {
  return new Promise((resolve) => {
    wake = () => resolve(null);
    setTimeout(resolve, PAUSE_MS);
  });
}

/** A refused entry holds up the rest of its own match, and no other. */
function nextToSend() {
  const all = outbox();
  return all.find((item) => !item.refusal && all.find(({ match }) => match === item.match) === item);
}

/** @param {Waiting} item */
async function send(item) {
  const answer = await ask(...requestFor(item));
  if (!answer || !isUnchanged(item)) return;
  if (answer.ok) {
    keepSheet(answer.body);
    dequeue(item);
  } else {
    const { match, ...reason } = answer.body;
    if (match) keepSheet(match);
    refuse(item, { ...reason, status: answer.status });
  }
}

/** @param {Waiting} item @returns {[string, string, object?]} */
function requestFor(item) {
  const match = `matches/${item.match}`;
  if (item.kind === "start") return ["POST", `clubs/${item.club}/matches`, item.body];
  if (!("number" in item)) return [item.kind === "void" ? "PUT" : "DELETE", `${match}/void`];
  const line = `${match}/${item.number ? `deals/${item.number}` : "result"}`;
  const agreed = item.void ? `void=${item.void}` : "";
  if (item.kind === "strike") return ["DELETE", `${line}?entry_id=${item.entry_id}${agreed && "&"}${agreed}`];
  return [
    "PUT",
    `${line}${agreed && "?"}${agreed}`,
    { entry_id: item.entry_id, replaces: item.replaces, ...item.entry },
  ];
}

/** @param {string} id */
export async function poll(id) {
  const etag = sheet(id)?.etag;
  const answer = await ask("GET", `matches/${id}`, undefined, etag ? { "If-None-Match": etag } : {});
  if (!answer) return;
  connection.denied = answer.status >= 400 ? answer.body.detail : "";
  if (answer.ok) keepSheet(answer.body, answer.etag);
}

/**
 * The API's answer, or null if there is none to trust and the same should be sent again:
 * a hotel's login page answers 200 too.
 * @param {string} method @param {string} path @param {object} [body] @param {object} [headers]
 */
export async function ask(method, path, body, headers = {}) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const response = await fetch(`/api/v1/${path}`, {
      method,
      body: body && JSON.stringify(body),
      cache: "no-store",
      signal: patience.signal,
      headers: {
        "Content-Type": "application/json",
        "X-CSRFToken": document.cookie.match(/\bcsrftoken=(\w+)/)?.[1] ?? "",
        ...headers,
      },
    });
    const { ok, status } = response;
    const answer = status === 304 ? {} : await response.json();
    connection.down = status >= 500 || status === 429 || !(status === 304 || (ok ? answer.id : answer.code));
    return connection.down
      ? null
      : { ok, status, body: answer, etag: response.headers.get("ETag") ?? undefined };
  } catch {
    connection.down = true;
    return null;
  } finally {
    clearTimeout(timer);
  }
}
