// Adds a match to the screen, with the players of the one above: most tables play again.
import { parse } from "../common/dom.js";

/** @param {string} selector @returns {any} */
const find = (selector) => document.querySelector(selector);

/** @type {HTMLElement} */
const matches = find("[data-matches]");
/** @type {HTMLButtonElement} */
const another = find("[data-another]");
const most = Number(find("[name=form-MAX_NUM_FORMS]").value);

/** @param {Element | null} match */
const namesIn = (match) => /** @type {HTMLInputElement[]} */ ([...(match?.querySelectorAll("[list]") ?? [])]);

function count() {
  find("[name=form-TOTAL_FORMS]").value = matches.children.length;
  another.disabled = matches.children.length >= most;
}

another.addEventListener("click", () => {
  const above = namesIn(matches.lastElementChild);
  const position = matches.children.length;
  const blank = find("[data-blank]").innerHTML.replace(/__prefix__/g, position);
  matches.append(...parse(blank.replace("__number__", position + 1)).children);
  const names = namesIn(matches.lastElementChild);
  above.forEach((name, seat) => (names[seat].value = name.value));
  count();
  /** @type {HTMLElement} */ (names[0].value ? names[0].nextElementSibling : names[0]).focus();
});

addEventListener("pageshow", count);
count();
