// How a player is known at a glance: a colour, an initial, and a name that fits a column.
// `scoring/players/avatars.py` does the same on the server.
import { h } from "./dom.js";
import { nameKey } from "./words.js";

/** @typedef {{name: string, colour?: number}} Person */

const COLOURS = 24;
const LONGEST_WORD = 12;
const LAST_VOWELS = /[аеёиоуыэюяьъйaeiouy]+$/;
const ALL_COLOURS = [...Array(COLOURS).keys()];

/** A newcomer's colour, so that a small club has none twice. @param {number[]} taken */
export function leastUsed(taken) {
  const uses = ALL_COLOURS.map((colour) => taken.filter((each) => each === colour).length);
  return uses.indexOf(Math.min(...uses));
}

/** At one table. If two have one colour, the later borrows another. @param {number[]} colours */
export function apart(colours) {
  const spare = ALL_COLOURS.filter((colour) => !colours.includes(colour));
  return colours.map((colour, at) => (colours.indexOf(colour) < at ? (spare.shift() ?? colour) : colour));
}

/** @param {string} name */
export function initial(name) {
  const letter = name.match(/[\p{L}\p{N}]/u)?.[0].toUpperCase() ?? name;
  return [...letter][0] ?? "";
}

/** As `{% avatar %}`. With no colour, it is grey. @param {Person} person */
export const avatar = ({ name, colour }) =>
  h("span.avatar", { "data-colour": colour, "data-initial": initial(name), "aria-hidden": true });

/** As `{% person %}`: their avatar and their whole name. @param {Person} person */
export const personView = (person) => h("span.person", {}, avatar(person), h("bdi", {}, person.name));

/**
 * Makes a person's name as short as tells it from the others.
 * @param {{name: string}[]} everyone whom the page names @returns {(person: {name: string}) => string}
 */
export function shortener(everyone) {
  const names = new Set(everyone.map(({ name }) => name));
  const uses = new Map();
  for (const form of [...names].flatMap(answersTo)) uses.set(form, (uses.get(form) ?? 0) + 1);
  return ({ name }) => bestFirst(name.split(" ")).find((form) => uses.get(folded(form)) === 1) ?? name;
}

/** Whether one name is the other with words added, or in another order. @param {string} one @param {string} other */
export function mayBeOne(one, other) {
  const [fewer, more] = [wordsOf(one), wordsOf(other)].sort((a, b) => a.length - b.length);
  return fewer.length > 0 && fewer.every((word) => more.includes(word));
}

/** @param {string} name @returns {string[]} */
const wordsOf = (name) => nameKey(name).match(/[\p{L}\p{N}]+/gu) ?? [];

/** @param {string} form */
const folded = (form) => form.toLowerCase().replace(/ё/g, "е");

/** All that could be taken for this name, whichever of its words comes first. @param {string} name */
function answersTo(name) {
  const words = name.split(" ");
  const forms = words.flatMap((_, at) => bestFirst([...words.slice(at), ...words.slice(0, at)]));
  return [...new Set(forms.map(folded))];
}

/** @param {string[]} words */
function bestFirst(words) {
  const [first, second] = words;
  const short = abbreviated(first);
  const forms = [short];
  if (second) {
    const letters = [...second];
    for (let length = 1; length < Math.min(letters.length, 5) - 1; length++) {
      forms.push(`${short} ${letters.slice(0, length).join("")}.`);
    }
    forms.push(`${short} ${abbreviated(second)}`);
  }
  // A surname alone, which is mostly last. Not a number, nor initials.
  const alone = words.filter((word) => /^[^0-9.]{3,}$/u.test(word)).reverse();
  return [...forms, ...alone.flatMap((word) => [abbreviated(word), contracted(word), word]), words.join(" ")];
}

/** A word that no column has room for ends at a consonant, as abbreviations do. @param {string} word */
function abbreviated(word) {
  const letters = [...word];
  if (letters.length <= LONGEST_WORD || word.includes("-")) return word;
  const start = letters.slice(0, LONGEST_WORD - 3).join("");
  return `${start.replace(LAST_VOWELS, "")}.`;
}

/** For long surnames that differ only in their endings. @param {string} word */
const contracted = (word) => (abbreviated(word) === word ? word : word.replace(/^(.{6}).*(.{4})$/u, "$1-$2"));
