// Who plays: one control, in which a name is typed or tapped. Seats go in the order of choosing.
import { h, patch } from "../../common/dom.js";
import { fill, nameKey, tidy } from "../../common/words.js";

const NAMES_ON_SHOW = 12;
const SEATS = 4;

const typed = /** @type {HTMLInputElement} */ (document.getElementById("typed"));
const seats = /** @type {HTMLInputElement} */ (typed.form?.elements.namedItem("seats"));

/** @type {OwnClub["players"]} */
let known = [];

const seated = () => seats.value.split("\n").filter(Boolean);
/** @param {string} name */
const knownAs = (name) => known.find((each) => nameKey(each.name) === nameKey(name));
/** @param {string} name */
const seatOf = (name) => seated().findIndex((each) => nameKey(each) === nameKey(name));

/** Several may be typed at once, with commas. */
function typedNames() {
  const names = knownAs(typed.value) ? [typed.value] : typed.value.split(/[,;]/);
  return names.map(tidy).filter(nameKey);
}

/** With whoever is still in the field. A new player has no id yet. */
export const players = () =>
  [...seated(), ...typedNames()].map((name) => knownAs(name) ?? { id: undefined, name });

/** @param {string[]} names */
function seat(names) {
  seats.value = names.join("\n");
  typed.value = "";
  seats.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {string} name */
function toggle(name) {
  if (seatOf(name) >= 0) seat(seated().filter((_, at) => at !== seatOf(name)));
  else if (seated().length < SEATS) seat([...seated(), name]);
}

/** @param {(names: string[]) => boolean} accepts and otherwise says why not */
export function takeTyped(accepts) {
  const take = () => {
    const names = players().map(({ name }) => name);
    if (accepts(names)) seat(names);
    typed.focus();
  };
  document.getElementById("seat")?.addEventListener("click", take);
  typed.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // on a phone's keyboard it says "next", and must not start a match of two
    if (typed.value.trim()) take();
    else typed.blur();
  });
}

/** @param {OwnClub["players"]} people the most recent first */
export function drawSeating(people) {
  known = people;
  const [next, label] = [seated().length + 1, /** @type {HTMLElement} */ (typed.labels?.[0])];
  if (next > SEATS) label.textContent = gettext("All four seats are taken. Tap a name to free one.");
  else if (next === 1) label.textContent = gettext("Player 1, deals first");
  else label.textContent = fill(gettext("Player %(seat)s"), { seat: next });
  const back = players().filter(({ name }) => knownAs(name)?.archived);
  const notice = gettext("“%(name)s” is in the archive, and will be brought back.");
  patch(
    /** @type {Element} */ (document.getElementById("names")),
    h(
      "div",
      {},
      h("div.chips", {}, offered().map(chip)),
      back.map(({ name }) => h("p.notice", { role: "status" }, fill(notice, { name }))),
    ),
  );
}

/** Narrowed by what is being typed, and in an order that a tap does not change. */
function offered() {
  const usual = known
    .filter(({ name, archived }) => !archived && nameKey(name).includes(nameKey(typed.value)))
    .slice(0, NAMES_ON_SHOW)
    .map(({ name }) => name)
    .sort((a, b) => a.localeCompare(b));
  return [...usual, ...seated().filter((name) => !usual.some((each) => nameKey(each) === nameKey(name)))];
}

/** @param {string} name */
function chip(name) {
  const at = seatOf(name);
  const props = { type: "button", "aria-pressed": at >= 0, onclick: () => toggle(name) };
  return h("button", props, h("b", {}, at < 0 ? "+" : at + 1), h("bdi", {}, name));
}
