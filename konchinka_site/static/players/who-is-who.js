// Asks for a namesake's name, and keeps the page's `[data-preview]` true to the answers.
import { parse, patch } from "../common/dom.js";

const preview = /** @type {HTMLElement} */ (document.querySelector("[data-preview]"));
let asking = new AbortController();

/** @param {Element} row */
function askForNameIfNew(row) {
  const newName = /** @type {HTMLElement} */ (row.querySelector("[data-new-name]"));
  newName.hidden = row.querySelector("select")?.value !== "namesake";
  // Or a long list would send more fields than the server takes.
  newName.querySelector("input")?.toggleAttribute("disabled", newName.hidden);
}

/** @param {HTMLSelectElement} select */
function isChanged(select) {
  const sent = select.querySelector("option[selected]") ?? select.options[0];
  return select.selectedOptions[0] !== sent;
}

/** Until the server answers, the old figures stay dimmed. @param {HTMLFormElement} form */
async function redrawPreview(form) {
  asking.abort();
  asking = new AbortController();
  preview.setAttribute("aria-busy", "true");
  const request = { method: "POST", body: new FormData(form), signal: asking.signal };
  const page = await fetch(location.href, request).then((answer) => answer.text());
  const fresh = parse(page).querySelector("[data-preview]");
  if (!fresh) return;
  patch(preview, fresh);
  preview.removeAttribute("aria-busy");
}

for (const row of document.querySelectorAll("[data-who]")) {
  askForNameIfNew(row);
  // Enter ends the name. It would otherwise add everything, before the money has been seen.
  row.querySelector("input")?.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    /** @type {HTMLElement} */ (event.target).blur();
  });
  const follow = () => {
    askForNameIfNew(row);
    redrawPreview(/** @type {HTMLFormElement} */ (row.closest("form"))).catch(() => {});
  };
  row.addEventListener("change", follow);
  // On bad Wi-Fi an answer can be given before this script has come.
  if (isChanged(/** @type {HTMLSelectElement} */ (row.querySelector("select")))) follow();
}
