// The pocket site has a page for each language, and no server to remember which was chosen.
import { keepNote, note } from "./storage.js";

export function rememberLanguage() {
  const other = /** @type {HTMLAnchorElement | null} */ (document.querySelector("[data-language]"));
  if (!other) return;
  other.addEventListener("click", () => keepNote("language", other.lang));
  if (note("language") === other.lang) location.replace(other.href + location.hash);
}
