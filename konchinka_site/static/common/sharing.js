// Handing text or a file on. Over plain http there is no share sheet, and no async clipboard.
import { h } from "./dom.js";

/** @param {HTMLElement} button @param {string} text */
export function share(button, text) {
  if (!navigator.share) return copy(button, text);
  navigator.share({ text }).catch(({ name }) => name === "AbortError" || copy(button, text));
}

/** If the browser refuses, the text is shown to be copied by hand. @param {HTMLElement} button @param {string} text */
export function copy(button, text) {
  const field = /** @type {HTMLTextAreaElement} */ (
    h("textarea", { readonly: true, rows: 8, "aria-label": gettext("Select the text and copy it") }, text)
  );
  const dialog = showDialog("", h("p", {}, gettext("Select the text and copy it")), field);
  field.select();
  if (!document.execCommand("copy")) return;
  dialog.remove();
  button.focus();
  toast(gettext("✓ Copied"));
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
  const close = () => dialog.remove();
  const dialog = /** @type {HTMLDialogElement} */ (
    h(`dialog.${kind}`, { onclose: close }, ...content, h("button", { onclick: close }, gettext("Done")))
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
