// Who plays: one control, in which a name is typed or tapped. Seats go in the order of choosing.
import { h, patch } from "../../common/dom.js";
import { apart, avatar, leastUsed, mayBeOne } from "../../common/people.js";
import { fill, isolated, nameKey, tidy } from "../../common/words.js";
import { playingAmong } from "../../evening/tonight.js";
import { newId } from "../ids.js";
import { render } from "./moving.js";
import { namesakesView } from "./namesakes.js";

/** @typedef {{id: string, name: string, colour: number, archived?: boolean}} Known */

const NAMES_ON_SHOW = 12;
const SEATS = 4;

const typed = /** @type {HTMLInputElement} */ (document.getElementById("typed"));
const seats = /** @type {HTMLInputElement} */ (typed.form?.elements.namedItem("seats"));

/** @type {Known[]} */
let known = [];
let showsEveryone = false;
/** What the field held when a name in it was found to be in doubt. */
let askedAbout = "";
/** Names that a person has said are new players, though like a known one. */
const saidToBeNew = new Set();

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

/**
 * With whoever is still in the field. A new player has a colour at once, and no id yet.
 * @returns {{id?: string, name: string, colour: number}[]}
 */
export function players() {
  const taken = known.map(({ colour }) => colour);
  return [...seated(), ...typedNames()].map((name) => {
    const player = knownAs(name) ?? { name, colour: leastUsed(taken) };
    taken.push(player.colour);
    return player;
  });
}

/** As a match has them. A new player's id lasts until the server gives its own. */
export function seatedPlayers() {
  const colours = apart(players().map(({ colour }) => colour));
  return players().map(({ id = newId(), name }, seat) => ({ id, name, colour: colours[seat] }));
}

/** @param {string[]} names */
function seat(names) {
  seats.value = names.join("\n");
  typed.value = "";
  askedAbout = "";
  seats.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {string} name */
function toggle(name) {
  if (seatOf(name) >= 0) seat(seated().filter((_, at) => at !== seatOf(name)));
  else seat([...seated(), name]);
}

/** Whom else a typed name may mean. Nobody who is at this table already. @param {string} name */
function namesakesOf(name) {
  if (knownAs(name) || saidToBeNew.has(name)) return [];
  const chosen = players();
  return known.filter((each) => !chosen.includes(each) && mayBeOne(name, each.name));
}

const nameInDoubt = () => typedNames().find((name) => namesakesOf(name).length);

/** Says whether there was anything to ask. */
export function askWhoIsMeant() {
  if (!nameInDoubt()) return false;
  askedAbout = typed.value;
  render();
  document.querySelector(".namesakes")?.scrollIntoView({ block: "nearest" });
  return true;
}

function questionView() {
  const name = askedAbout === typed.value && nameInDoubt();
  if (!name) return null;
  return namesakesView(name, namesakesOf(name), (meant) => {
    if (meant === name) saidToBeNew.add(name);
    typed.value = typedNames()
      .map((each) => (each === name ? meant : each))
      .join(", ");
    document.getElementById("seat")?.click();
  });
}

/** @param {(names: string[]) => boolean} accepts and otherwise says why not */
export function takeTyped(accepts) {
  const take = () => {
    if (askWhoIsMeant()) return;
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

/** @param {Known[]} people the likeliest first @param {number} present how many of them are here tonight */
export function renderSeating(people, present) {
  known = people;
  const [next, label] = [seated().length + 1, /** @type {HTMLElement} */ (typed.labels?.[0])];
  if (next > SEATS) label.textContent = gettext("The table is full. Anyone else waits for a turn.");
  else if (next === 1) label.textContent = gettext("Player 1, deals first");
  else label.textContent = fill(gettext("Player %(seat)s"), { seat: next });
  const back = players().filter(({ name }) => knownAs(name)?.archived);
  const notice = gettext("“%(name)s” is in the archive, and will be brought back.");
  patch(
    /** @type {Element} */ (document.getElementById("names")),
    h(
      "div",
      {},
      questionView() ?? chipsView(Math.max(present, NAMES_ON_SHOW)),
      back.map(({ name }) => h("p.notice", { role: "status" }, fill(notice, { name: isolated(name) }))),
    ),
  );
}

/** Narrowed by what is being typed, and in an order that a tap does not change. @param {number} most */
function chipsView(most) {
  const fitting = known.filter(
    ({ name, archived }) => !archived && nameKey(name).includes(nameKey(typed.value)),
  );
  const shown = showsEveryone ? fitting : fitting.slice(0, most);
  const others = players()
    .slice(0, seated().length)
    .filter(({ id }) => !shown.some((each) => each.id === id));
  const playing = playingAmong(known).map(({ name }) => name);
  const showEveryone = () => {
    showsEveryone = true;
    render();
  };
  const label = fill(gettext("Show all %(count)s"), { count: fitting.length });
  return h(
    "div.chips",
    {},
    [...shown, ...others].map((person) => chip(person, { isPlaying: playing.includes(person.name) })),
    shown.length < fitting.length && h("button.quiet", { type: "button", onclick: showEveryone }, label),
  );
}

/** @param {{name: string, colour: number}} person @param {{isPlaying: boolean}} state */
function chip(person, { isPlaying }) {
  const { name } = person;
  const at = seatOf(name);
  const props = { key: name, type: "button", "aria-pressed": at >= 0, onclick: () => toggle(name) };
  // The seat takes the avatar's place, so that no chip moves under the next tap.
  const face = at < 0 ? avatar(person) : h("b.avatar", { "data-colour": person.colour }, at + 1);
  const state = at >= SEATS ? gettext("waiting") : isPlaying && gettext("in a match");
  return h(
    "button",
    props,
    h("span.person", {}, face, h("span", {}, h("bdi", {}, name), state && h("small", {}, state))),
  );
}
