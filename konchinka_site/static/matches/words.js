import { h } from "../common/dom.js";

/**
 * Fills the `%(name)s` gaps of a translated sentence.
 * @param {string} sentence @param {Record<string, string | number>} values
 */
export const fill = (sentence, values) => sentence.replace(/%\((\w+)\)s/g, (_, name) => `${values[name]}`);

/** @param {string | number} amount @param {Match} match */
export function money(amount, { currency }) {
  const digits = Number.isInteger(Number(amount)) ? 0 : currency.decimals;
  const format = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return `${Number(amount).toLocaleString(document.documentElement.lang, format)}\u00a0${currency.sign}`;
}

/** @param {Match} match */
export function stakeInWords(match) {
  if (!match.stake?.amount) return "";
  const sentence =
    match.stake.kind === "flat" ? gettext("%(amount)s a match") : gettext("%(amount)s a point");
  return fill(sentence, { amount: money(match.stake.amount, match) });
}

/** @param {Match} match @param {string} id */
export const nameOf = (match, id) => match.players.find((player) => player.id === id)?.name ?? "";

/** @param {Match} match */
export const sideNames = (match) =>
  match.sides.map(({ players }) => players.map((id) => nameOf(match, id)).join(" + "));

/**
 * For narrow columns: the first word of a name, and as little more as tells two players apart.
 * @param {Match} match @param {string} id
 */
function shortName(match, id) {
  const names = match.players.map(({ name }) => name);
  /** @type {((words: string[]) => string)[]} */
  const ways = [
    (words) => words[0],
    (words) => (words.length > 1 ? `${words[0]} ${[...words[1]][0]}.` : words[0]),
    (words) => words.at(-1) ?? "",
  ];
  const name = nameOf(match, id);
  const way = ways.find(
    (cut) => names.filter((other) => cut(other.split(" ")) === cut(name.split(" "))).length === 1,
  );
  return name.length > 10 && way ? way(name.split(" ")) : name;
}

/** @param {Match} match */
export const shortNames = (match) =>
  match.sides.map(({ players }) => players.map((id) => shortName(match, id)).join(" + "));

/** @param {Match} match @param {{from: string, to: string}} debt */
export const whoPaysWhom = (match, { from, to }) => `${shortName(match, from)} → ${shortName(match, to)}`;

/**
 * A name in a narrow column: the longer its longest word, the smaller the type, so that it
 * does not break in the middle.
 * @param {string} name @param {number} columns
 */
export function nameView(name, columns) {
  const longest = Math.max(...name.split(/[ -]/).map(({ length }) => length));
  const width = longest * columns;
  return h(`span.name.${width > 30 ? "tiny" : width > 26 ? "narrow" : ""}`, {}, name);
}

/** @param {Waiting[]} waiting */
export function waitingInWords(waiting) {
  const count = waiting.length;
  const sentence = waiting.every((item) => item.kind === "write" && item.number && !item.replaces)
    ? ngettext("%(count)s deal waiting", "%(count)s deals waiting", count)
    : ngettext("%(count)s entry waiting", "%(count)s entries waiting", count);
  return fill(sentence, { count });
}
