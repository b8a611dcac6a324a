// Keeps the parts of a page that the server renders up to date, and says when it cannot.
import { keepTicking, setClock, tick, timedFetch } from "./clock.js";
import { parse, patch } from "./dom.js";
import { markMine } from "./me.js";
import { Watcher } from "./watching.js";
import { fill } from "./words.js";

const PATIENCE_MS = 6000;

export const live = /** @type {HTMLElement} */ (document.querySelector("[data-live]"));
const warning = /** @type {HTMLElement} */ (document.querySelector(".lost"));
let lastHeard = new Date();

/** An element whose content comes from a URL, and is asked for again by its ETag. */
export class LivePart {
  /** @param {HTMLElement} element @param {string} url */
  constructor(element, url = element.dataset.url ?? "") {
    this.element = element;
    this.url = url;
    this.etag = element.dataset.etag ?? "";
    this.watcher = new Watcher();
  }

  /** With no URL it is empty, and asks for nothing. @param {string} url */
  moveTo(url) {
    if (url === this.url) return;
    this.url = url;
    this.etag = "";
    this.element.replaceChildren();
    this.watcher.nudge();
  }

  /** @param {() => void} rendered puts back whatever the page adds to the server's content */
  async watch(rendered) {
    for (;;) {
      let seconds = 0;
      this.watcher.begin();
      if (this.url)
        await this.watcher.look(async (how) => {
          const response = await this.refresh(rendered, how).catch(() => null);
          warn(response, how);
          if (!response?.headers.has("X-Live")) return "unheard";
          const wasHeld = response.headers.has("Preference-Applied");
          if (response.ok || !wasHeld) seconds = Number(response.headers.get("X-Live-Pause"));
          return wasHeld ? "held" : "answered";
        });
      // At random, so that a hall does not come back all at once.
      await this.watcher.pause(1000 * seconds * (0.5 + Math.random() / 2));
    }
  }

  /** @param {() => void} rendered @param {Partial<import("./watching.js").How>} [how] */
  async refresh(rendered, { headers, signal = AbortSignal.timeout?.(PATIENCE_MS) } = {}) {
    const { url, etag: shown } = this;
    const response = await timedFetch(url, {
      cache: "no-store",
      signal,
      headers: { "X-Live": "1", "If-None-Match": shown, ...headers },
    });
    const etag = response.headers.get("X-Live"); // a hotel's login page answers 200 too
    if (!etag || response.status !== 200) return response;
    const fresh = parse(await response.text());
    if (this.etag !== shown || this.url !== url) return response; // it has been overtaken
    this.etag = etag;
    patch(this.element, fresh);
    markMine();
    tick();
    rendered();
    return response;
  }
}

const main = new LivePart(live, location.pathname + location.search);

/** @param {() => void} rendered */
export function keepLive(rendered) {
  setClock(live.dataset.now);
  keepTicking();
  rendered();
  main.watch(rendered);
}

/** @param {() => void} rendered */
export const refresh = (rendered) => main.refresh(rendered);

/** @param {Response | null} response @param {import("./watching.js").How} how */
function warn(response, { isHeld, signal }) {
  const isOurs = response?.headers.has("X-Live");
  if (isOurs || (isHeld && !signal.aborted)) lastHeard = new Date();
  // One that was held may only have been cut off, and a plain one follows at once.
  if (!response && (isHeld || signal.reason === "nudged")) return;
  warning.textContent = isOurs ? "" : failureInWords(response?.status);
  warning.hidden = !warning.textContent;
}

/** @param {number | undefined} status */
function failureInWords(status) {
  if (status === 401 || status === 404)
    return gettext(
      "This does not open now. If the club's data was lost, it will be back once a copy is restored. Otherwise it was deleted, or your link was revoked: ask the organiser.",
    );
  if (status === 503)
    return gettext("The server cannot read its data. Look at the computer that runs Konchinka.");
  // With its date, since a laptop may be shut for a week while a page stays open.
  const time = lastHeard.toLocaleString(document.documentElement.lang, {
    day: "numeric",
    month: "long",
    hour: "2-digit",
    minute: "2-digit",
  });
  return fill(gettext("No connection to the server. This is how things stood on %(time)s."), { time });
}
