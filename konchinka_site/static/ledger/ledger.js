// Settle up and statements: buttons that call the API, on a page that holds still under the finger.
// The server draws them disabled, since until this has come they would do nothing.
import { keepLive, live, refresh } from "../common/live.js";
import { DOUBLE_TAP_MS } from "../common/dom.js";
import { ask } from "../common/server.js";
import { dismissToast, share, toast } from "../common/sharing.js";
import { newId } from "../matches/storage.js";

/** The parts of the page whose buttons are dead, once for each reason. @type {HTMLElement[]} */
const held = [];

function showHolds() {
  for (const button of document.querySelectorAll("[data-post]")) {
    const isHeld = held.some((part) => part.contains(button));
    button.toggleAttribute("disabled", isHeld);
  }
}

/** Until the work is done, and a second tap would have landed. @param {HTMLElement} part @param {Promise<void>} [work] */
async function hold(part, work) {
  held.push(part);
  showHolds();
  await work;
  await new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
  held.splice(held.indexOf(part), 1);
  showHolds();
}

/** @param {HTMLElement} button */
async function press(button) {
  const { post = "", method = "POST", from, to, amount, seen } = button.dataset;
  dismissToast(); // it speaks of an earlier try
  const answer = await ask(method, post, amount ? { id: newId(), from, to, amount, seen_version: seen } : {});
  if (!answer)
    toast(gettext("No answer, so this may not be recorded. Check when the connection is back."), true);
  else if (!answer.ok) toast(answer.body.detail, true);
  else if ("sends" in button.dataset) share(button, answer.body.text);
  await refresh(showHolds).catch(() => {});
}

addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (button && button.dataset.post && (!button.dataset.confirm || confirm(button.dataset.confirm)))
    hold(document.body, press(button));
});

hold(document.body); // the tap that opened the page may have been a double one
keepLive(() => hold(live)); // only what is redrawn can have moved
