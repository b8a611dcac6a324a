// Setting a tournament up: ticking players, and what each format would take with them.
import { describeTerms } from "../matches/terms.js";
import { given, parse, patch } from "../common/dom.js";

const TYPING_MS = 250;
const form = /** @type {HTMLFormElement} */ (document.getElementById("setup"));
const list = /** @type {HTMLTextAreaElement} */ (form.querySelector("[data-list]"));
const lines = () =>
  list.value
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
/** @type {Record<string, string[]>} */
const offered = given("offered");
let timer = 0;
let asked = 0;

function update() {
  const listed = new Set(lines());
  for (const chip of form.querySelectorAll("[data-tick]"))
    chip.setAttribute("aria-pressed", `${listed.has(chip.getAttribute("data-tick") ?? "")}`);
  showOptions();
  describeTerms(form);
  clearTimeout(timer);
  timer = setTimeout(() => estimate().catch(() => {}), TYPING_MS); // the form works without them
}

/** Only those that the chosen format has. */
function showOptions() {
  const { format, table_size, playoff, playoff_table_size } = Object.fromEntries(new FormData(form));
  const shown = offered[[format, table_size, playoff_table_size, Number(Number(playoff) > 0)].join(" ")];
  for (const input of form.querySelectorAll("[data-options] [name]")) {
    const isShown = shown.includes(input.getAttribute("name") ?? "") || input.hasAttribute("aria-invalid");
    input.closest(".field")?.toggleAttribute("hidden", !isShown);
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
  const name = target instanceof HTMLElement && target.dataset.tick;
  if (!name) return;
  const others = lines().filter((line) => line !== name);
  list.value = (others.length < lines().length ? others : [...others, name])
    .map((line) => `${line}\n`)
    .join("");
  update();
});
form.addEventListener("input", update);
update();
