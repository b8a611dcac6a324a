// Setting a tournament up: whole sets of players, and what each format would take with them.
import { given, parse, patch } from "../common/dom.js";
import { fill } from "../common/words.js";
import { eveningOf } from "../matches/evening.js";
import { choose, chosen, markAsSuggestion } from "../players/picker.js";
import { keepTyped } from "./typed.js";

const TYPING_MS = 250;
const MOST_NAMED = 9;

const form = /** @type {HTMLFormElement} */ (document.getElementById("setup"));
/** @type {Record<string, string[]>[]} */
const [offered, sets] = [given("offered"), given("sets")];
let timer = 0;
let asked = 0;

/** @param {string} selector @param {string} text */
const say = (selector, text) => document.querySelector(selector)?.replaceChildren(text);

function update() {
  const [names, values] = [chosen(), Object.fromEntries(new FormData(form))];
  for (const chip of form.querySelectorAll("[data-set]"))
    chip.setAttribute("aria-pressed", `${`${sets[chip.getAttribute("data-set") ?? ""]}` === `${names}`}`);
  const count = names.length;
  say("[data-count]", fill(ngettext("%(count)s player", "%(count)s players", count), { count }));
  say("[data-names]", inShort(names));
  say("[data-name]", `${values.name}`);
  say("[name=start]", mainAction(values));
  form.querySelector("[data-later]")?.toggleAttribute("hidden", Boolean(values.sign_up || values.starts_at));
  showOptions(values);
  clearTimeout(timer);
  timer = setTimeout(() => estimate().catch(() => {}), TYPING_MS); // the form works without them
}

/** @param {string[]} names */
function inShort(names) {
  const named = names.slice(0, MOST_NAMED).join(", ");
  const count = names.length - MOST_NAMED;
  return count > 0 ? `${named} ${fill(gettext("and %(count)s more"), { count })}` : named;
}

/** @param {Record<string, FormDataEntryValue>} values */
function mainAction({ sign_up, starts_at }) {
  if (sign_up) return gettext("Open the sign-up");
  return starts_at ? gettext("Schedule the tournament") : gettext("Seat the first round");
}

/** Only those that the chosen format has. @param {Record<string, FormDataEntryValue>} values */
function showOptions({ format, table_size, playoff, playoff_table_size, partners }) {
  const sizes = partners ? [2, ""] : [table_size, playoff_table_size];
  const shown = offered[[format, ...sizes, Number(playoff) > 0 ? 1 : 0].join(" ")];
  for (const input of form.querySelectorAll("[data-options] [name]")) {
    const name = input.getAttribute("name") ?? "";
    const isShown = shown.includes(name) && !(partners && name.endsWith("size"));
    input.closest(".field")?.toggleAttribute("hidden", !isShown && !input.hasAttribute("aria-invalid"));
  }
}

/** The name that is offered has today's date, which is not that of a tournament planned ahead. */
function redateName() {
  const name = /** @type {HTMLInputElement} */ (form.elements.namedItem("name"));
  if (!/^[1-9]\d{3}-/.test(form.starts_at.value)) return; // its year is still being typed
  const [year, month, day] = eveningOf(form.starts_at.value, null).split("-");
  name.value = name.value.replace(/\d\d\.\d\d\.\d{4}/, `${day}.${month}.${year}`);
}

async function estimate() {
  const turn = ++asked;
  const answer = await fetch("", { method: "POST", body: new FormData(form), headers: { "X-Live": "1" } });
  const rendered = parse(await answer.text());
  for (const place of turn === asked ? form.querySelectorAll("[data-estimate]") : []) {
    const fresh = rendered.querySelector(`[data-estimate=${place.getAttribute("data-estimate")}]`);
    if (fresh) patch(place, fresh);
  }
}

form.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement && target.dataset.set)) return;
  choose(sets[target.dataset.set]);
  if (!chosen().length) form.querySelector("[data-picker]")?.closest("details")?.setAttribute("open", "");
});
form.addEventListener("input", ({ target }) => {
  // Last time's players have yet to come through the door.
  const isAsBefore = Object.values(sets).some((names) => `${names}` === `${chosen()}`);
  if (target === form.sign_up && form.sign_up.checked && isAsBefore) choose([]);
  if (target === form.starts_at) redateName();
  update();
});
// Enter in a field must not save the tournament for later.
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
});
const suggested = form.querySelector("[data-suggested]") && `${chosen()}`;
if (keepTyped(form)) choose(chosen());
if (suggested === `${chosen()}`) markAsSuggestion();
update();
