// Setting a tournament up: whole sets of players, and what each format would take with them.
import { given, parse, patch } from "../common/dom.js";
import { fill } from "../common/words.js";
import { choose, chosen } from "../players/picker.js";
import { keepTyped } from "./typed.js";

const TYPING_MS = 250;

const form = /** @type {HTMLFormElement} */ (document.getElementById("setup"));
/** @type {Record<string, string[]>[]} */
const [offered, sets] = [given("offered"), given("sets")];
let [timer, asked] = [0, 0];

/** @param {string} selector @param {string} text */
const say = (selector, text) => document.querySelector(selector)?.replaceChildren(text);

function update() {
  const [names, values] = [chosen(), Object.fromEntries(new FormData(form))];
  for (const chip of form.querySelectorAll("[data-set]"))
    chip.setAttribute("aria-pressed", `${`${sets[chip.getAttribute("data-set") ?? ""]}` === `${names}`}`);
  const count = names.length;
  say("[data-count]", fill(ngettext("%(count)s player", "%(count)s players", count), { count }));
  say("[data-names]", names.slice(0, 9).join(", "));
  say("[data-name]", `${values.name}`);
  say("[name=start]", values.sign_up ? gettext("Open the sign-up") : gettext("Seat the first round"));
  form.querySelector("[data-later]")?.toggleAttribute("hidden", Boolean(values.sign_up));
  showOptions(values);
  clearTimeout(timer);
  timer = setTimeout(() => estimate().catch(() => {}), TYPING_MS); // the form works without them
}

/** Only those that the chosen format has. @param {Record<string, FormDataEntryValue>} values */
function showOptions({ format, table_size, playoff, playoff_table_size, partners }) {
  const sizes = partners ? [2, ""] : [table_size, playoff_table_size];
  const shown = offered[[format, ...sizes, Number(Number(playoff) > 0)].join(" ")];
  for (const input of form.querySelectorAll("[data-options] [name]")) {
    const name = input.getAttribute("name") ?? "";
    const isShown = shown.includes(name) && !(partners && name.endsWith("size"));
    input.closest(".field")?.toggleAttribute("hidden", !isShown && !input.hasAttribute("aria-invalid"));
  }
}

async function estimate() {
  const turn = ++asked;
  const answer = await fetch("", { method: "POST", body: new FormData(form), headers: { "X-Live": "1" } });
  const drawn = parse(await answer.text());
  for (const place of turn === asked ? form.querySelectorAll("[data-estimate]") : []) {
    const fresh = drawn.querySelector(`[data-estimate=${place.getAttribute("data-estimate")}]`);
    if (fresh) patch(place, fresh);
  }
}

form.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.set) choose(sets[target.dataset.set]);
});
form.addEventListener("input", ({ target }) => {
  // Last time's players have yet to come through the door.
  const isAsBefore = Object.values(sets).some((names) => `${names}` === `${chosen()}`);
  if (target === form.sign_up && form.sign_up.checked && isAsBefore) choose([]);
  update();
});
// Enter in a field must not save the tournament for later.
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
});
if (keepTyped(form)) choose(chosen());
update();
