// Every page but the match: small conveniences, and the outbox, which keeps on sending.
import { install } from "../common/app.js";
import { h, patch } from "../common/dom.js";
import { forget, newId, outbox } from "../matches/storage.js";
import { storedMatches } from "../matches/stored.js";
import { keepInSync } from "../matches/sync.js";

/** @param {string} selector */
const all = (selector) => /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(selector)]);

function showWaiting() {
  const list = storedMatches(outbox().map(({ match }) => match));
  for (const place of all("#waiting")) {
    patch(place, h("div", {}, list && [h("h2", {}, gettext("Not sent yet")), list]));
  }
}

/** @param {string} name takes the first empty seat, or gets up again */
function toggleSeat(name) {
  const seats = all("[data-seat]");
  const seat = seats.find(({ value }) => value === name) ?? seats.find(({ value }) => !value.trim());
  if (seat) seat.value = seat.value === name ? "" : name;
  markSeated();
}

function markSeated() {
  const seated = all("[data-seat]").map(({ value }) => value);
  for (const chip of all("[data-name]"))
    chip.setAttribute("aria-pressed", `${seated.includes(chip.dataset.name ?? "")}`);
}

/** @param {HTMLElement} button @param {string} text */
function share(button, text) {
  if (navigator.share) return navigator.share({ text }).catch(() => {}); // dismissed
  // The only way to the clipboard that is left over plain http.
  const copy = /** @type {HTMLTextAreaElement} */ (h("textarea.spoken", { readonly: true }, text));
  button.after(copy);
  copy.select();
  button.textContent = document.execCommand("copy")
    ? gettext("✓ Copied")
    : gettext("Select the text and copy it");
  copy.remove();
  button.focus();
}

addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (!button) return;
  if (button.dataset.name) toggleSeat(button.dataset.name);
  if (button.dataset.share) share(button, button.dataset.share);
  if ("print" in button.dataset) print();
});

addEventListener("input", markSeated);

let submitted = -Infinity;
addEventListener("submit", (event) => {
  const { dataset, method } = /** @type {HTMLFormElement} */ (event.target);
  if (dataset.forget) forget(({ club }) => club === dataset.forget);
  // A second tap on a slow network must not do the thing twice.
  if (method === "post" && event.timeStamp - submitted < 3000) event.preventDefault();
  else submitted = event.timeStamp;
});

// This also runs on coming Back to a form, which must not send its old id again.
addEventListener("pageshow", () => {
  submitted = -Infinity;
  for (const input of all("[data-new-id]")) input.value = newId();
  for (const input of all("[data-time-zone]")) input.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  markSeated();
  all("[role=alert]")[0]?.scrollIntoView({ block: "center" });
});

install();
showWaiting();
keepInSync(showWaiting);
