// Handing text or a file on. Over plain http there is no share sheet, and no async clipboard.
import { h } from "./dom.js";

/** What became of a text: null if the person thought better of it. @typedef {"shared" | "copied" | null} Outcome */

/** @param {HTMLElement} button @param {string} text @returns {Promise<Outcome>} */
export async function share(button, text) {
  if (!navigator.share) return copy(button, text);
  try {
    await navigator.share({ text });
    return "shared";
  } catch (error) {
    const isCancelled = error instanceof DOMException && error.name === "AbortError";
    return isCancelled ? null : copy(button, text);
  }
}

/**
 * If the browser refuses, the text is shown to be copied by hand.
 * @param {HTMLElement} button @param {string} text @returns {Promise<Outcome>}
 */
export async function copy(button, text) {
  const field = /** @type {HTMLTextAreaElement} */ (
    h("textarea", { readonly: true, rows: 8, "aria-label": gettext("Select the text and copy it") }, text)
  );
  const dialog = showDialog("", h("p", {}, gettext("Select the text and copy it")), field);
  field.select();
  if (document.execCommand("copy")) {
    dialog.remove();
    button.focus();
    toast(gettext("✓ Copied"));
    return "copied";
  }
  return new Promise((resolve) => {
    field.addEventListener("copy", () => resolve("copied"));
    dialog.addEventListener("close", () => resolve(null));
  });
}

export const dismissToast = () => document.querySelector(".toast")?.remove();

/** @param {string} text @param {boolean} [isTrouble] */
export function toast(text, isTrouble) {
  const note = h("p.toast", { role: isTrouble ? "alert" : "status" }, text);
  dismissToast();
  (document.querySelector("dialog[open]") ?? document.body).append(note);
  setTimeout(() => note.remove(), isTrouble ? 8000 : 2500);
}

/** @param {File} file */
export function save(file) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} kind @param {import("./dom.js").Child[]} content */
export function showDialog(kind, ...content) {
  const done = h("button", { onclick: () => dialog.close() }, gettext("Done"));
  const dialog = /** @type {HTMLDialogElement} */ (
    h(`dialog.${kind}`, { onclose: () => dialog.remove() }, ...content, done)
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** What the server said of the action that led to this page, which a later one may have undone. */
export function dismissMessages() {
  for (const message of document.querySelectorAll("[data-message]")) message.remove();
}
