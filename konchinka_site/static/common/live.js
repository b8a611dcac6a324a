// Keeps the part of a page that the server draws up to date, and says when it cannot.
import { parse, patch } from "./dom.js";
import { markMine } from "./me.js";
import { tick } from "./clock.js";
import { setClock } from "./server.js";
import { Watcher } from "./watching.js";
import { fill } from "./words.js";

const PATIENCE_MS = 6000;

export const live = /** @type {HTMLElement} */ (document.querySelector("[data-live]"));
const warning = /** @type {HTMLElement} */ (document.querySelector(".lost"));

/** @param {() => void} redrawn puts back whatever the page adds to the server's drawing */
export async function keepLive(redrawn) {
  let heard = new Date();
  setClock(live.dataset.now);
  setInterval(tick, 500);
  tick();
  redrawn();
  const watcher = new Watcher();
  for (;;) {
    watcher.begin();
    await watcher.look(async (how) => {
      const response = await refresh(redrawn, how).catch(() => null);
      const isOurs = response?.headers.has("X-Live");
      if (isOurs || (how.isHeld && !how.signal.aborted)) heard = new Date();
      // One that was held may only have been cut off, and a plain one follows at once.
      if (response || (!how.isHeld && how.signal.reason !== "nudged"))
        warning.textContent = isOurs ? "" : trouble(response?.status, heard);
      warning.hidden = !warning.textContent;
      return !isOurs ? "unheard" : response?.headers.has("Preference-Applied") ? "held" : "answered";
    });
    await watcher.pause();
  }
}

/** @param {() => void} redrawn @param {Partial<import("./watching.js").How>} [how] */
export async function refresh(redrawn, { headers, signal = AbortSignal.timeout?.(PATIENCE_MS) } = {}) {
  const shown = live.dataset.live ?? "";
  const response = await fetch(location.pathname + location.search, {
    cache: "no-store",
    signal,
    headers: { "X-Live": "1", "If-None-Match": shown, ...headers },
  });
  const etag = response.headers.get("X-Live"); // a hotel's login page answers 200 too
  if (etag) setClock(response.headers.get("Date"));
  if (!etag || response.status !== 200) return response;
  const fresh = parse(await response.text());
  if (live.dataset.live !== shown) return response; // another answer has overtaken this one
  patch(live, fresh);
  markMine();
  tick();
  live.dataset.live = etag;
  redrawn();
  return response;
}

/** @param {number | undefined} status @param {Date} heard */
function trouble(status, heard) {
  if (status === 401 || status === 404)
    return gettext("This link no longer works. Ask the organiser for a new one.");
  if (status === 503)
    return gettext("The server cannot read its data. Look at the computer that runs Konchinka.");
  const time = heard.toLocaleTimeString(document.documentElement.lang, {
    hour: "2-digit",
    minute: "2-digit",
  });
  return fill(gettext("No connection to the server. This is how things stood at %(time)s."), { time });
}
