// Settle up and statements: buttons that call the API, on a page that holds still under the finger.
import { keepLive, refresh } from "../common/live.js";
import { DOUBLE_TAP_MS } from "../common/dom.js";
import { ask } from "../common/server.js";
import { share, toast } from "../common/sharing.js";
import { newId } from "../matches/storage.js";

let holds = 0;

/** Buttons are dead while a request is out, and just after a redraw, when one may have moved. @param {number} by */
function hold(by) {
  holds += by;
  for (const button of document.querySelectorAll("[data-post]"))
    button.toggleAttribute("disabled", holds > 0);
}

function redrawn() {
  hold(+1);
  setTimeout(() => hold(-1), DOUBLE_TAP_MS);
}

/** @param {HTMLElement} button */
async function press(button) {
  const { post = "", method = "POST", from, to, amount, seen } = button.dataset;
  hold(+1);
  const answer = await ask(method, post, amount ? { id: newId(), from, to, amount, seen_version: seen } : {});
  if (!answer)
    toast(gettext("No answer, so this may not be recorded. Check when the connection is back."), true);
  else if (!answer.ok) toast(answer.body.detail, true);
  else if ("sends" in button.dataset) share(button, answer.body.text);
  await refresh(() => {}).catch(() => {});
  redrawn();
  hold(-1);
}

addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (button && button.dataset.post && (!button.dataset.confirm || confirm(button.dataset.confirm)))
    press(button);
});

keepLive(redrawn);
