// Keeps the part of a page that the server draws up to date, and says when it cannot.
import { parse, patch } from "./dom.js";
import { markMine } from "./me.js";
import { tick } from "./clock.js";
import { setClock } from "./server.js";
import { fill } from "./words.js";

const PAUSE_MS = 1500;
const PATIENCE_MS = 6000;

export const live = /** @type {HTMLElement} */ (document.querySelector("[data-live]"));
const warning = /** @type {HTMLElement} */ (document.querySelector(".lost"));
let [asked, drawn] = [0, 0];

/** @param {() => void} redrawn puts back whatever the page adds to the server's drawing */
export async function keepLive(redrawn) {
  let heard = new Date();
  setClock(live.dataset.now);
  setInterval(tick, 500);
  tick();
  redrawn();
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    if (document.hidden) continue;
    const status = await refresh(redrawn).catch(() => 0);
    if ([200, 304].includes(status)) heard = new Date();
    warning.textContent = trouble(status, heard);
    warning.hidden = !warning.textContent;
  }
}

/** @param {() => void} redrawn */
export async function refresh(redrawn) {
  const turn = ++asked;
  const response = await fetch(location.pathname + location.search, {
    cache: "no-store",
    signal: AbortSignal.timeout?.(PATIENCE_MS),
    headers: { "X-Live": "1", "If-None-Match": live.dataset.live ?? "" },
  });
  if (response.headers.has("X-Live")) setClock(response.headers.get("Date"));
  if (response.status !== 200) return response.status;
  const etag = response.headers.get("X-Live");
  if (!etag) return 0; // a hotel's login page answers 200 too
  const fresh = parse(await response.text());
  if (turn < drawn) return 304; // a later answer has overtaken this one
  drawn = turn;
  patch(live, fresh);
  markMine();
  tick();
  live.dataset.live = etag;
  redrawn();
  return 200;
}

/** @param {number} status @param {Date} heard */
function trouble(status, heard) {
  if ([401, 404].includes(status))
    return gettext("This link no longer works. Ask the organiser for a new one.");
  if (Date.now() - heard.getTime() < 2 * PAUSE_MS) return "";
  const time = heard.toLocaleTimeString(document.documentElement.lang, {
    hour: "2-digit",
    minute: "2-digit",
  });
  return fill(gettext("No connection to the server. This is how things stood at %(time)s."), { time });
}
