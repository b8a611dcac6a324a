// Every page that the server renders: small conveniences, and the outbox, which keeps on sending.
import "../common/taps.js";
import "../common/larger.js";
import { install } from "../common/app.js";
import { given, h, patch } from "../common/dom.js";
import { markMine } from "../common/me.js";
import { copy, dismissMessages, share, toast } from "../common/sharing.js";
import { newId } from "../matches/ids.js";
import { matchList, unsent } from "../matches/lists.js";
import { forget } from "../matches/outbox.js";
import { keepNote, note } from "../matches/storage.js";
import { keepInSync } from "../matches/sync.js";
import { offer } from "../posters/offer.js";
import { download, showProgress } from "./progress.js";

/** @param {string} selector */
const all = (selector) => /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(selector)]);

function showWaiting() {
  const list = matchList(unsent());
  for (const place of all("#waiting")) {
    patch(place, h("div", {}, list && [h("h2", {}, gettext("Not sent yet")), list]));
  }
}

/** @param {string} id */
function forgetClub(id) {
  forget(({ club }) => club === id);
  keepNote("clubs", note("clubs")?.filter((club) => club.id !== id) ?? null);
  if (note("club")?.id === id) keepNote("club", null);
}

addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (!button) return;
  if (button.dataset.share) share(button, button.dataset.share);
  if (button.dataset.copy) copy(button, button.dataset.copy);
  if (button.dataset.poster) offer(JSON.parse(button.dataset.poster));
  if ("print" in button.dataset) print();
});

addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || !link.hasAttribute("download") || link.protocol === "blob:") return;
  event.preventDefault();
  download(link);
});

// The form under a question still holds what was typed, which loading the page afresh would lose.
addEventListener("click", (event) => {
  const isNo = event.target instanceof Element && event.target.closest("[data-decline]");
  if (!isNo || !document.querySelector("main form[method=post]:not([data-question])")) return;
  event.preventDefault();
  for (const part of all("[data-question]")) part.remove();
});

/** A laptop with no network still reaches itself. */
const isCutOff = () => !navigator.onLine && !/^(localhost|127\.0\.0\.1)$/.test(location.hostname);

let submitted = -Infinity;
let hideProgress = () => {};
addEventListener("submit", (event) => {
  const { dataset, method } = /** @type {HTMLFormElement} */ (event.target);
  if (isCutOff()) {
    event.preventDefault(); // the browser's own error page would take the form with it
    return toast(gettext("No connection, so nothing was sent. Try again when it is back."), true);
  }
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) return event.preventDefault();
  if (dataset.forget) forgetClub(dataset.forget);
  // A second tap on a slow network must not do the thing twice.
  if (method === "post" && event.timeStamp - submitted < 3000) event.preventDefault();
  else submitted = event.timeStamp;
  if (event.defaultPrevented || event.submitter?.hasAttribute("formtarget")) return;
  hideProgress();
  hideProgress = showProgress();
});

// This also runs on coming Back to a form, which must not send its old id again.
addEventListener("pageshow", () => {
  submitted = -Infinity;
  hideProgress();
  for (const input of all("[data-new-id]")) input.value = newId();
  for (const input of all("[data-time-zone]")) input.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  for (const wrong of all("details [role=alert]")) wrong.closest("details")?.setAttribute("open", "");
  all("[role=alert]")[0]?.scrollIntoView({ block: "center" });
});

// Coming Back may show this very page again, after anything at all.
addEventListener("pagehide", dismissMessages);

// By then the page's other scripts have run too.
addEventListener("DOMContentLoaded", () => document.documentElement.toggleAttribute("data-ready", true));

if (given("own-club")) keepNote("club", given("own-club"));
markMine();
install();
showWaiting();
keepInSync(showWaiting);
