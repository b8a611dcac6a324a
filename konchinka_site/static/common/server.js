// Only the server's own answer counts: `navigator.onLine` stays true when the laptop is off.
const PATIENCE_MS = 8000;
const CLOSE_ENOUGH_MS = 3000;

/** `why` is the server's own word, when it is there but cannot record. */
export const connection = { down: false, why: "" };

export const csrfToken = () => document.cookie.match(/\bcsrftoken=(\w+)/)?.[1] ?? "";

let clockError = 0;

/** By the server's clock, once it has been heard from: a phone's own may be wrong. */
export const now = () => Date.now() + clockError;

/** @param {string | null | undefined} time */
export function setClock(time) {
  const error = Date.parse(time ?? "") - Date.now();
  if (!Number.isNaN(error)) clockError = Math.abs(error) > CLOSE_ENOUGH_MS ? error : 0;
}

/**
 * The API's answer, or null if there is none to trust and the same should be sent again:
 * a hotel's login page answers 200 too.
 * @param {string} method @param {string} path @param {object} [body]
 * @param {Partial<import("./watching.js").How> & {patience?: number}} [how]
 */
export async function ask(method, path, body, { headers, signal, isHeld, patience = PATIENCE_MS } = {}) {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), patience);
  try {
    const response = await fetch(`/api/v1/${path}`, {
      method,
      body: body instanceof Blob ? body : body && JSON.stringify(body),
      cache: "no-store",
      signal: signal ?? request.signal,
      headers: {
        "Content-Type": "application/json",
        "X-CSRFToken": csrfToken(),
        ...headers,
      },
    });
    const { ok, status } = response;
    const answer = status === 304 ? {} : await response.json();
    const isOurs =
      status === 304 ||
      (ok ? (answer.id ?? answer.clubs ?? answer.transfers ?? answer.skipped) : answer.code);
    connection.down = status >= 500 || status === 429 || !isOurs;
    connection.why = ["disk_full", "data_lost"].includes(answer.code) ? answer.detail : "";
    if (connection.down) return null;
    setClock(response.headers.get("Date"));
    const etag = response.headers.get("ETag") ?? undefined;
    return { ok, status, body: answer, etag, wasHeld: response.headers.has("Preference-Applied") };
  } catch {
    // One that was held, or that we ended ourselves, says nothing of the connection.
    if (!isHeld && signal?.reason !== "nudged") connection.down = true;
    return null;
  } finally {
    clearTimeout(timer);
  }
}
