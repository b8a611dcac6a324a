// The server's time, since a phone's own may be wrong, and the tables' clocks that go by it.
import { h, patch } from "./dom.js";

const OFFSET_KEY = "konchinka-clock";
const TICK_MS = 200;

/** How far the server is ahead of this phone, in milliseconds. It is stored for offline pages. */
let offset = Number(localStorage.getItem(OFFSET_KEY)) || 0;

export const now = () => Date.now() + offset;

/**
 * A request cannot arrive before it was sent, nor can its answer, which bounds the offset both ways.
 * It moves only as far as it must, so that a slow answer makes no clock jump.
 * @param {number} least @param {number} most
 */
function keepOffsetWithin(least, most) {
  const corrected = Math.round(Math.min(Math.max(offset, least), most));
  if (Number.isNaN(corrected) || corrected === offset) return;
  offset = corrected;
  try {
    localStorage.setItem(OFFSET_KEY, `${offset}`);
  } catch {
    // With no room on the phone, it lasts as long as this page.
  }
}

/** `fetch`, which also sets the clock by the answer's `Server-Time`. @param {string} url @param {RequestInit} options */
export async function timedFetch(url, options) {
  const sent = Date.now();
  const response = await fetch(url, options);
  const [arrived, answered] = response.headers.get("Server-Time")?.split(",").map(Number) ?? [];
  keepOffsetWithin(answered - Date.now(), arrived - sent);
  return response;
}

/** @param {string | null | undefined} time when the server drew this page */
export function setClock(time) {
  const drawn = Date.parse(time ?? "");
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (load?.type === "back_forward") return; // it may have come from the cache, and be hours old
  const sent = Date.now() - performance.now();
  const received = sent + (load?.responseStart || performance.now());
  keepOffsetWithin(drawn - received, drawn - sent);
}

/** It has a label, or it would read as the time of day. @param {string} ends */
export function timeLeft(ends) {
  const seconds = Math.ceil((Date.parse(ends) - now()) / 1000);
  if (seconds <= 0) return gettext("Time is up");
  const figures = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
  return [h("small", {}, gettext("time left")), ` ${figures}`];
}

export function tick() {
  for (const clock of document.querySelectorAll("[data-ends]")) {
    patch(clock, h("span", {}, timeLeft(clock.getAttribute("data-ends") ?? "")));
  }
}

export function keepTicking() {
  tick();
  setInterval(tick, TICK_MS);
}
