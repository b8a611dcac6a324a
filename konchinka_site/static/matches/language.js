// Switching the language loads the page anew, and what follows its # must come along.
import { keepNote, note } from "./storage.js";

export function watchLanguage() {
  // The redirect that answers the form inherits the # of its address.
  const form = /** @type {HTMLFormElement | null} */ (document.querySelector("form.language"));
  form?.addEventListener("submit", () => (form.action = new URL(location.hash, form.action).href));
  // The pocket site has a page for each language, and no server to remember which was chosen.
  const other = /** @type {HTMLAnchorElement | null} */ (document.querySelector("[data-language]"));
  if (!other) return;
  other.addEventListener("click", () => {
    keepNote("language", other.lang);
    other.hash = location.hash;
  });
  if (note("language") === other.lang) location.replace(other.href + location.hash);
}
