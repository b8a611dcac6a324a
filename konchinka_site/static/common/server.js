// Only the server's own answer counts: `navigator.onLine` stays true when the laptop is off.
import { timedFetch } from "./clock.js";

const PATIENCE_MS = 8000;

/** `why` is the server's own word, when it is there but cannot record. */
export const connection = { down: false, why: "" };

const csrfToken = () => document.cookie.match(/\bcsrftoken=(\w+)/)?.[1] ?? "";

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
    const response = await timedFetch(`/api/v1/${path}`, {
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
    const answer = [204, 304].includes(status) ? {} : await response.json();
    // Only our server can match an ETag of ours, and a proxy may trim the headers of a 304.
    const isOurs = response.headers.has("X-Konchinka") || status === 304;
    connection.down = !isOurs || status >= 500 || status === 429;
    connection.why = ["disk_full", "data_lost"].includes(answer.code) ? answer.detail : "";
    if (connection.down) return null;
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
