// The server keeps nothing of a file until it is brought in. So the page holds it, sends it again
// with each answer, and shows the preview that comes back.
import { h, parse, patch } from "../common/dom.js";
import { newId } from "../matches/ids.js";
import { follow } from "./following.js";

const TYPING_PAUSE_MS = 500;

/** @param {string} selector @param {ParentNode} within @returns {any} */
const find = (selector, within = document) => within.querySelector(selector);

/** @type {HTMLFormElement} */
const form = find("#upload");
/** @type {HTMLElement} */
const preview = find("[data-preview]");
/** @type {HTMLInputElement} */
const chooser = find("[data-choose] input");
/** @type {HTMLTextAreaElement} */
const pasted = find("#pasted");
/** @type {HTMLElement} */
const dock = find("[data-go]");

let file = new Blob();
let asking = new AbortController();
let isSaving = false;
let typingTimer = 0;

/** Only what a person has changed, or a long list would be more fields than the server takes. */
function answers() {
  const data = new FormData(form);
  for (const input of form.querySelectorAll("input")) {
    if (input.value === input.dataset.guess) data.delete(input.name);
  }
  data.set("file", file, "file");
  return data;
}

/** @param {FormData} body */
async function send(body) {
  asking.abort();
  asking = new AbortController();
  const { signal } = asking;
  preview.setAttribute("aria-busy", "true");
  try {
    const response = await fetch(location.href, { method: "POST", body, signal });
    if (response.redirected && response.headers.has("X-Konchinka")) return location.assign(response.url);
    showAnswer(parse(await response.text()));
  } catch {
    if (signal.aborted) return;
    showProblem(gettext("The server is not answering. Try again."));
  }
  preview.removeAttribute("aria-busy");
  isSaving = false;
  find("[data-progress]")?.remove();
}

/** @param {HTMLElement} page */
function showAnswer(page) {
  const fresh = find("[data-preview]", page);
  if (!fresh) return showProblem(find("main", page).textContent);
  const typing = document.activeElement instanceof HTMLInputElement ? document.activeElement : null;
  const typed = typing?.value ?? "";
  patch(preview, fresh);
  if (typing?.list) typing.value = typed;
  for (const question of preview.querySelectorAll("[data-asks]")) question.setAttribute("open", "");
  dock.hidden = find("[data-go]", page).hidden;
}

/** @param {string} text */
function showProblem(text) {
  const notice = h("p.notice.error", { role: "alert" }, text);
  const again = h("button.block", { type: "button", onclick: () => send(answers()) }, gettext("Try again"));
  find("[data-key=problem]", preview).replaceChildren(notice, again);
  notice.scrollIntoView({ block: "center" });
}

/** Answers about the last file do not hold for this one. @param {Blob} chosen */
function start(chosen) {
  file = chosen;
  find("[data-new-id]").value = newId();
  preview.replaceChildren(h("div", { key: "problem" }, h("progress")));
  dock.hidden = true;
  find("[data-about]").hidden = true;
  find("[data-choose]").classList.remove("primary");
  send(answers());
}

chooser.addEventListener("change", async () => {
  const [chosen] = chooser.files ?? [];
  if (!chosen || isSaving) return;
  find("[data-choose] span").textContent = gettext("Choose another file");
  find("[data-paste]").hidden = true;
  // A copy, so that what is saved is what was shown, even if the file is edited meanwhile.
  start(new Blob([await chosen.arrayBuffer()]));
  chooser.value = "";
});

pasted.addEventListener("input", () => {
  clearTimeout(typingTimer);
  if (isSaving) return;
  dock.hidden = true;
  typingTimer = setTimeout(() => start(new Blob([`\ufeff${pasted.value}`])), TYPING_PAUSE_MS);
});

preview.addEventListener("change", () => isSaving || send(answers()));

preview.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.dataset.same || isSaving) return;
  find("input", target.parentElement ?? preview).value = target.dataset.same;
  send(answers());
});

// Enter ends an answer, and only the button saves.
preview.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
  event.preventDefault();
  event.target.blur();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (isSaving) return;
  isSaving = true;
  const body = answers();
  body.set("go", "yes");
  const bar = /** @type {HTMLProgressElement} */ (h("progress"));
  document.body.append(
    h("p.toast", { role: "status", "data-progress": true }, gettext("Bringing it in…"), bar),
  );
  send(body);
  follow(`${body.get("row_id")}`, bar);
});

// Back may show the page as it was left, in the middle of saving.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

chooser.disabled = false;
if (pasted.value) start(new Blob([`\ufeff${pasted.value}`]));
