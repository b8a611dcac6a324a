// Asking after what is on show: held by the server until it changes, or else again and again.
const WAIT_SECONDS = 25;
const PATIENCE_MS = 8000;
const PAUSE_MS = 1500;
const LONGEST_PAUSE_MS = 6000;
const MOST_CUTS = 2;
const POLL_FOR_MS = 300_000;
// Over plain http a browser has six connections to a host, and a deal must find one free.
const SLOTS = ["a", "b", "c", "d"].map((name) => `konchinka-holding.${name}`);
const SLOT_ABANDONED_MS = 40_000;

/** @typedef {{headers: Record<string, string>, signal: AbortSignal, isHeld: boolean}} How */
/** @typedef {"held" | "answered" | "unheard"} Heard */

export class Watcher {
  constructor() {
    this.id = `${Math.random()}`;
    this.nudged = new AbortController();
    this.misses = 0;
    this.cuts = 0;
    this.pollUntil = 0;
    this.pauseMs = PAUSE_MS;
    this.nudge = () => this.nudged.abort();
    for (const event of ["online", "offline"]) addEventListener(event, this.nudge);
    addEventListener("pageshow", ({ persisted }) => persisted && this.nudge());
    addEventListener("pagehide", () => freeSlot(this.id));
    document.addEventListener("visibilitychange", this.nudge);
    /** @type {any} */ (navigator).connection?.addEventListener?.("change", this.nudge);
  }

  /** Nudges until now are spent. A later one ends the look or the pause that follows. */
  begin() {
    if (this.nudged.signal.aborted) this.nudged = new AbortController();
    this.pauseMs = PAUSE_MS;
  }

  /** @param {(how: How) => Promise<Heard>} ask */
  async look(ask) {
    if (document.hidden) return;
    const isHeld = !this.misses && performance.now() >= this.pollUntil && claimSlot(this.id);
    const request = new AbortController();
    const end = () => request.abort("nudged");
    const patience = isHeld ? PATIENCE_MS + 1000 * WAIT_SECONDS : PATIENCE_MS;
    const timer = setTimeout(() => request.abort(), patience);
    this.nudged.signal.addEventListener("abort", end);
    const heard = await ask({
      headers: isHeld ? { Prefer: `wait=${WAIT_SECONDS}` } : {},
      signal: request.signal,
      isHeld,
    });
    clearTimeout(timer);
    this.nudged.signal.removeEventListener("abort", end);
    freeSlot(this.id);
    if (!this.nudged.signal.aborted) this.learn(heard, isHeld);
  }

  /** @param {Heard} heard @param {boolean} wasHeld */
  learn(heard, wasHeld) {
    // A held request that fails where a plain one then works was cut off by a proxy.
    if (heard === "held" || (heard === "unheard" && !wasHeld)) this.cuts = 0;
    else if (heard === "unheard" && ++this.cuts >= MOST_CUTS)
      this.pollUntil = performance.now() + POLL_FOR_MS;
    this.misses = heard === "unheard" ? this.misses + 1 : 0;
    // At random, so that a hall does not come back all at once.
    const afterMisses = Math.min(LONGEST_PAUSE_MS, PAUSE_MS * this.misses) * Math.random();
    this.pauseMs = { held: 0, answered: PAUSE_MS, unheard: afterMisses }[heard];
  }

  pause(atLeastMs = 0) {
    const { signal } = this.nudged;
    return new Promise((resolve) => {
      const end = () => {
        signal.removeEventListener("abort", end);
        resolve(null);
      };
      signal.addEventListener("abort", end);
      setTimeout(end, signal.aborted ? 0 : Math.max(atLeastMs, this.pauseMs));
    });
  }
}

/** @param {string} owner */
function claimSlot(owner) {
  try {
    const isFree = (/** @type {string} */ slot) =>
      Math.abs(Date.now() - parseInt(localStorage[slot] ?? "0")) > SLOT_ABANDONED_MS;
    const slot = SLOTS.find(isFree);
    if (slot) localStorage[slot] = `${Date.now()} ${owner}`;
    return Boolean(slot);
  } catch {
    return false; // a phone with no room polls
  }
}

/** @param {string} owner */
function freeSlot(owner) {
  for (const slot of SLOTS) if (localStorage[slot]?.endsWith(` ${owner}`)) localStorage.removeItem(slot);
}
