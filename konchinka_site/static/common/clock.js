// A table's clock. It goes by the server's time, since a phone's own may be wrong.
import { now } from "./server.js";

/** @param {string} ends */
export function timeLeft(ends) {
  const seconds = Math.ceil((Date.parse(ends) - now()) / 1000);
  if (seconds <= 0) return gettext("Time is up");
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}

export function tick() {
  for (const clock of document.querySelectorAll("[data-ends]"))
    clock.textContent = timeLeft(clock.getAttribute("data-ends") ?? "");
}
