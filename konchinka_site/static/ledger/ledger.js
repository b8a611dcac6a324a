// Settle up and statements: buttons that call the API, on a page that holds still under the finger.
// The server draws them disabled, since until this has come they would do nothing.
import { keepLive, live, refresh } from "../common/live.js";
import { DOUBLE_TAP_MS } from "../common/dom.js";
import { ask } from "../common/server.js";
import { dismissMessages, dismissToast, share, toast } from "../common/sharing.js";
import { newId } from "../matches/ids.js";

/** The parts of the page whose buttons are dead, once for each reason. @type {HTMLElement[]} */
const held = [];

function showHolds() {
  for (const button of document.querySelectorAll("[data-post], [data-announce]")) {
    // A slip onto Send does no harm, so a redraw does not hold it.
    const spot = button.matches("[data-announce]") ? document.body : button;
    const isHeld = held.some((part) => part.contains(spot));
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

/**
 * Gives the server's answer if it is yes. A question is put to the person, and a refusal is shown.
 * @param {string} method @param {string} path @param {object} [body]
 */
async function send(method, path, body) {
  let answer = await ask(method, path, body);
  while (answer?.body.repeat_with) {
    if (!confirm(answer.body.detail)) return null;
    answer = await ask(method, `${path}?${new URLSearchParams(answer.body.repeat_with)}`, body);
  }
  if (answer?.ok) return answer.body;
  const unheard = gettext("No answer, so this may not be recorded. Check when the connection is back.");
  toast(answer?.body.detail ?? unheard, true);
  return null;
}

/** @param {HTMLElement} button */
async function post({ dataset }) {
  const { post: path = "", method = "POST", from, to, amount, seen } = dataset;
  if (dataset.confirm && !confirm(dataset.confirm)) return;
  await send(method, path, amount ? { id: newId(), from, to, amount, seen_version: seen } : {});
}

/** The plan is announced only once its text has left this page. @param {HTMLElement} button */
async function announce(button) {
  const path = `clubs/${button.dataset.announce}/settlement`;
  const simplifies = "simplify" in button.dataset;
  const settlement = await (simplifies ? send("DELETE", `${path}/announcement`, {}) : send("GET", path));
  const outcome = settlement && (await share(button, settlement.text));
  if (!outcome) return;
  const body = { seen_version: settlement.version, copied: outcome === "copied" };
  await send("POST", `${path}/announcement`, body);
}

/** @param {HTMLElement} button */
async function press(button) {
  dismissToast(); // it speaks of an earlier try
  await (button.dataset.announce ? announce(button) : post(button));
  dismissMessages();
  await refresh(showHolds).catch(() => {});
}

addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-post], [data-announce]");
  if (button instanceof HTMLElement) hold(document.body, press(button));
});

keepLive(() => hold(live)); // only what is redrawn can have moved
