// Asking after what is on show: held by the server until it changes, or else again and again.
const [WAIT_SECONDS, PATIENCE_MS, PAUSE_MS, LONGEST_PAUSE_MS] = [25, 8000, 1500, 6000];
const [CUTS_BORNE, POLL_FOR_MS] = [2, 300_000];
// Over plain http a browser has six connections to a host, and a deal must find one free.
const SLOTS = ["a", "b", "c"].map((name) => `konchinka-holding.${name}`);
const tab = `${Math.random()}`;

/** @typedef {{headers: Record<string, string>, signal: AbortSignal, isHeld: boolean}} How */
/** @typedef {"held" | "answered" | "unheard"} Heard */

export class Watcher {
  constructor() {
    this.turn = new AbortController();
    this.misses = 0;
    this.cuts = 0;
    this.pollUntil = 0;
    this.rest = PAUSE_MS;
    this.nudge = () => this.turn.abort();
    for (const event of ["online", "offline", "pageshow"]) addEventListener(event, this.nudge);
    document.addEventListener("visibilitychange", this.nudge);
    /** @type {any} */ (navigator).connection?.addEventListener?.("change", this.nudge);
  }

  /** Nudges until now are spent. A later one ends the look or the pause that follows. */
  begin() {
    if (this.turn.signal.aborted) this.turn = new AbortController();
    this.rest = PAUSE_MS;
  }

  /** @param {(how: How) => Promise<Heard>} ask */
  async look(ask) {
    if (document.hidden) return;
    const isHeld = !this.misses && performance.now() >= this.pollUntil && claimASlot();
    const request = new AbortController();
    const end = () => request.abort("nudged");
    const timer = setTimeout(() => request.abort(), PATIENCE_MS + Number(isHeld) * WAIT_SECONDS * 1000);
    this.turn.signal.addEventListener("abort", end);
    const heard = await ask({
      headers: isHeld ? { Prefer: `wait=${WAIT_SECONDS}` } : {},
      signal: request.signal,
      isHeld,
    });
    clearTimeout(timer);
    this.turn.signal.removeEventListener("abort", end);
    freeSlot();
    if (!this.turn.signal.aborted) this.learn(heard, isHeld);
  }

  /** @param {Heard} heard @param {boolean} wasHeld */
  learn(heard, wasHeld) {
    // A held request that fails where a plain one then works was cut off by a proxy.
    if (heard === "held" || (heard === "unheard" && !wasHeld)) this.cuts = 0;
    else if (heard === "unheard" && ++this.cuts >= CUTS_BORNE)
      this.pollUntil = performance.now() + POLL_FOR_MS;
    this.misses = heard === "unheard" ? this.misses + 1 : 0;
    // At random, so that a hall does not come back all at once.
    const afterMisses = Math.min(LONGEST_PAUSE_MS, PAUSE_MS * this.misses) * Math.random();
    this.rest = { held: 0, answered: PAUSE_MS, unheard: afterMisses }[heard];
  }

  pause() {
    const { signal } = this.turn;
    return new Promise((resolve) => {
      const end = () => (signal.removeEventListener("abort", end), resolve(null));
      signal.addEventListener("abort", end);
      setTimeout(end, signal.aborted ? 0 : this.rest);
    });
  }
}

function claimASlot() {
  try {
    const isFree = (/** @type {string} */ slot) =>
      Math.abs(Date.now() - parseInt(localStorage[slot] ?? "0")) > 40_000;
    const slot = SLOTS.find(isFree);
    if (slot) localStorage[slot] = `${Date.now()} ${tab}`;
    return Boolean(slot);
  } catch {
    return false; // a phone with no room polls
  }
}

function freeSlot() {
  for (const slot of SLOTS) if (localStorage[slot]?.endsWith(` ${tab}`)) localStorage.removeItem(slot);
}

addEventListener("pagehide", freeSlot);
