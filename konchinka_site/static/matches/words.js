import { h } from "../common/dom.js";
import { fill, isolated, money } from "../common/words.js";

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
export function shortName(match, id) {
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
export const whoPaysWhom = (match, { from, to }) =>
  `${isolated(shortName(match, from))} → ${isolated(shortName(match, to))}`;

/**
 * A name in a narrow column: the longer its longest word, the smaller the type, so that it
 * never breaks in the middle.
 * @param {string} name @param {number} columns
 */
export function nameView(name, columns) {
  const longest = Math.max(...name.split(/[ -]/).map(({ length }) => length));
  return h(
    `span.name.${longest * columns > 30 ? "narrow" : ""}`,
    { style: `--letters: ${longest * columns}` },
    name,
  );
}

/** @param {Waiting[]} waiting */
export function waitingInWords(waiting) {
  const count = waiting.length;
  const sentence = waiting.every((item) => item.kind === "write" && item.number && !item.replaces)
    ? ngettext("%(count)s deal waiting", "%(count)s deals waiting", count)
    : ngettext("%(count)s entry waiting", "%(count)s entries waiting", count);
  return fill(sentence, { count });
}

/** @param {Match} match */
export const scoresInWords = (match) =>
  sideNames(match)
    .map((name, side) => `${isolated(name)}\u00a0${match.sides[side].total}`)
    .join(" · ");

/** Whatever was not the usual way to the target. @param {Match} match */
export function endingInWords(match) {
  const names = shortNames(match);
  return [
    ...names
      .filter((_, side) => match.sides[side].left)
      .map((name) => `${isolated(name)}: ${gettext("concedes")}`),
    match.ending === "claim" && gettext("finished early"),
    match.ending === "stop" && gettext("stopped at this score"),
    match.status === "void" && gettext("void"),
  ]
    .filter(Boolean)
    .join(" · ");
}
